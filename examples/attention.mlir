// Splits 64 features into 4 heads and scores each step against each other.
func.func @main(%x: tensor<?x?x64xf32> loc("tokens")) -> tensor<?x4x?x?xf32> {
  %shape = shape.shape_of %x : tensor<?x?x64xf32> -> tensor<3xindex>
  %two = arith.constant 2 : index
  %outer, %inner = "shape.split_at"(%shape, %two)
      : (tensor<3xindex>, index) -> (tensor<2xindex>, tensor<1xindex>)
  %per_head = shape.const_shape [4, 16] : tensor<2xindex>
  %split = shape.concat %outer, %per_head : tensor<2xindex>, tensor<2xindex> -> tensor<4xindex>
  %heads = stablehlo.dynamic_reshape %x, %split : (tensor<?x?x64xf32>, tensor<4xindex>) -> tensor<?x?x4x16xf32>
  %scores = stablehlo.dot_general %heads, %heads, batching_dims = [0, 2] x [0, 2], contracting_dims = [3] x [3]
      : (tensor<?x?x4x16xf32>, tensor<?x?x4x16xf32>) -> tensor<?x4x?x?xf32>
  return %scores : tensor<?x4x?x?xf32>
}
