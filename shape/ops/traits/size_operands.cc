#include "shape/ops/traits/size_operands.h"

#include <cstdint>

#include "absl/strings/string_view.h"
#include "shape/graph/graph.h"
#include "shape/graph/size_traits.h"
#include "shape/ops/traits/find_row.h"

namespace tshape {
namespace {

struct Row {
  SizeTraits traits;
  absl::string_view names;
};

template <int... kPositions>
constexpr uint32_t kAt = ((uint32_t{1} << kPositions) | ...);

template <int kFirst>
constexpr uint32_t kFrom = (uint32_t{1} << SizeTraits::kLast) - kAt<kFirst>;

using enum SizeTraits::Prepare;

constexpr Row kTfLiteRows[] = {
    {{kAt<0>},
     "FILL RANDOM_STANDARD_NORMAL RANDOM_UNIFORM SPLIT WHERE "
     "CONV_3D_TRANSPOSE"},
    {{kAt<1>},
     "ARG_MAX ARG_MIN BROADCAST_TO EXPAND_DIMS MEAN MIRROR_PAD ONE_HOT PAD "
     "PADV2 REDUCE_ALL REDUCE_ANY REDUCE_MAX REDUCE_MIN RESIZE_BILINEAR "
     "RESIZE_NEAREST_NEIGHBOR RFFT2D SPARSE_TO_DENSE SUM TRANSPOSE"},
    {{kAt<2>}, "NON_MAX_SUPPRESSION_V4 NON_MAX_SUPPRESSION_V5 SCATTER_ND"},
    {{kAt<0, 1>}, "MULTINOMIAL SEGMENT_SUM"},
    {{kAt<1, 2>},
     "BATCH_TO_SPACE_ND SPACE_TO_BATCH_ND SPLIT_V UNSORTED_SEGMENT_MAX "
     "UNSORTED_SEGMENT_MIN UNSORTED_SEGMENT_PROD UNSORTED_SEGMENT_SUM"},
    {{kAt<0>, kLiteral}, "TRANSPOSE_CONV"},
    {{kAt<1>, kLiteral}, "DILATE"},
    {{kAt<1>, kDeclared}, "TOPK_V2"},
    {{kAt<1, 2>, kDeclared}, "SLICE"},
    {{0, kFolds}, "BROADCAST_ARGS CONCATENATION GATHER MUL"},
    {{kAt<1>, kFolds}, "REDUCE_PROD RESHAPE TILE"},
    {{kAt<0, 1, 2>, kFolds}, "RANGE"},
    {{kAt<1, 2, 3>, kFolds, "offset"}, "STRIDED_SLICE"},
    {{0, kMeasures}, "RANK SHAPE"},
    {{0, kStored}, "READ_VARIABLE"},
    {{0, kNothing}, "EMBEDDING_LOOKUP_SPARSE UNIQUE"},
};

constexpr Row kTensorFlowRows[] = {
    {{kAt<0>},
     "Concat Conv2DBackpropInput Conv3DBackpropInputV2 AvgPoolGrad "
     "AvgPool3DGrad DepthwiseConv2dNativeBackpropInput Empty Fill "
     "ParameterizedTruncatedNormal RandomGamma RandomPoissonV2 "
     "RandomStandardNormal RandomUniform RandomUniformInt Split "
     "StatelessRandomNormal StatelessRandomNormalV2 StatelessRandomUniform "
     "StatelessRandomUniformInt StatelessRandomUniformIntV2 "
     "StatelessRandomUniformV2 StatelessTruncatedNormal "
     "StatelessTruncatedNormalV2 TruncatedNormal"},
    {{kAt<1>},
     "All Any ArgMax ArgMin BatchToSpace Bincount BroadcastTo "
     "ConjugateTranspose Conv2DBackpropFilter Conv3DBackpropFilterV2 "
     "DenseBincount DepthwiseConv2dNativeBackpropFilter EmptyTensorList "
     "EuclideanNorm ExpandDims IRFFT IRFFT2D IRFFT3D Max Mean Min MirrorPad "
     "MirrorPadGrad Multinomial OneHot Pad PadV2 Prod RFFT RFFT2D RFFT3D "
     "Reshape ResizeArea ResizeBicubic ResizeBilinear ResizeNearestNeighbor "
     "SpaceToBatch SparseToDense StatelessMultinomial Sum TensorListReserve "
     "Tile TopKV2 Transpose"},
    {{kAt<2>},
     "GatherV2 LinSpace NonMaxSuppressionV2 NonMaxSuppressionV3 "
     "NonMaxSuppressionV4 NonMaxSuppressionV5 ScatterNd UnsortedSegmentMax "
     "UnsortedSegmentMin UnsortedSegmentProd UnsortedSegmentSum "
     "XlaDynamicSlice"},
    {{kAt<3>}, "CropAndResize"},
    {{kAt<SizeTraits::kLast>}, "ConcatV2"},
    {{kAt<0, 1>}, "BroadcastGradientArgs"},
    {{kAt<1, 2>}, "BatchToSpaceND MaxPoolV2 Slice SpaceToBatchND SplitV"},
    {{kAt<0, 1, 2>}, "Range"},
    {{kAt<1, 2, 3>}, "StridedSlice"},
    {{kAt<0, 1, 2, 3>}, "StridedSliceGrad"},
};

constexpr Row kHloRows[] = {
    {{kAt<0>}, "dynamic_iota"},
    {{kAt<1>}, "dynamic_broadcast_in_dim dynamic_reshape set_dimension_size"},
    {{kAt<2>}, "dynamic_conv dynamic_gather rng"},
    {{kAt<1, 2, 3>}, "real_dynamic_slice"},
    {{kAt<2, 3, 4>}, "dynamic_pad"},
};

constexpr Row kMlirRows[] = {
    {{kAt<1>},
     "stablehlo.dynamic_rng_bit_generator stablehlo.dynamic_top_k "
     "shape.split_at tensor.reshape"},
    {{kFrom<0>}, "tensor.empty tensor.generate"},
    {{kFrom<1>},
     "tensor.expand_shape tensor.extract_slice tensor.pad tensor.splat"},
    {{kAt<SizeTraits::kLast>}, "stablehlo.dynamic_approx_top_k"},
    {{kAt<2, 3, 4, 5, 6>}, "stablehlo.dynamic_reduce_window"},
};

}  // namespace

SizeTraits BuiltinSizeTraits(const Operator& op) {
  const Row* row = FindRow<Row>(op, {{Dialect::kTfLite, kTfLiteRows},
                                     {Dialect::kTensorFlow, kTensorFlowRows},
                                     {Dialect::kHlo, kHloRows},
                                     {Dialect::kMlir, kMlirRows}});
  return row == nullptr ? SizeTraits() : row->traits;
}

}  // namespace tshape
