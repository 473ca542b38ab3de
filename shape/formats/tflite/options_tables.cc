#include "shape/formats/tflite/options_tables.h"

#include "shape/schema/tflite_generated.h"

namespace tshape::tflite {

fb::BuiltinOptions OptionsTable(fb::BuiltinOperator builtin) {
  using enum fb::BuiltinOperator;
  using enum fb::BuiltinOptions;
  // clang-format off
  switch (builtin) {
    case ADD: return AddOptions;
    case ARG_MAX: return ArgMaxOptions;
    case ARG_MIN: return ArgMinOptions;
    case AVERAGE_POOL_2D:
    case L2_POOL_2D:
    case MAX_POOL_2D: return Pool2DOptions;
    case BATCH_MATMUL: return BatchMatMulOptions;
    case BIDIRECTIONAL_SEQUENCE_LSTM: return BidirectionalSequenceLSTMOptions;
    case BIDIRECTIONAL_SEQUENCE_RNN: return BidirectionalSequenceRNNOptions;
    case BUCKETIZE: return BucketizeOptions;
    case CALL: return CallOptions;
    case CALL_ONCE: return CallOnceOptions;
    case CAST: return CastOptions;
    case CONCATENATION: return ConcatenationOptions;
    case CONCAT_EMBEDDINGS: return ConcatEmbeddingsOptions;
    case CONV_2D: return Conv2DOptions;
    case CONV_3D:
    case CONV_3D_TRANSPOSE: return Conv3DOptions;
    case CUMSUM: return CumsumOptions;
    case DEPTHWISE_CONV_2D: return DepthwiseConv2DOptions;
    case DEPTH_TO_SPACE: return DepthToSpaceOptions;
    case DIV: return DivOptions;
    case EMBEDDING_LOOKUP_SPARSE: return EmbeddingLookupSparseOptions;
    case FAKE_QUANT: return FakeQuantOptions;
    case FULLY_CONNECTED: return FullyConnectedOptions;
    case GATHER: return GatherOptions;
    case GELU: return GeluOptions;
    case HASHTABLE: return HashtableOptions;
    case IF: return IfOptions;
    case L2_NORMALIZATION: return L2NormOptions;
    case LEAKY_RELU: return LeakyReluOptions;
    case LOCAL_RESPONSE_NORMALIZATION: return LocalResponseNormalizationOptions;
    case LSH_PROJECTION: return LSHProjectionOptions;
    case LSTM: return LSTMOptions;
    case MEAN:
    case REDUCE_ALL:
    case REDUCE_ANY:
    case REDUCE_MAX:
    case REDUCE_MIN:
    case REDUCE_PROD:
    case SUM: return ReducerOptions;
    case MIRROR_PAD: return MirrorPadOptions;
    case MUL: return MulOptions;
    case MULTINOMIAL:
    case RANDOM_STANDARD_NORMAL:
    case RANDOM_UNIFORM: return RandomOptions;
    case ONE_HOT: return OneHotOptions;
    case PACK: return PackOptions;
    case RESHAPE: return ReshapeOptions;
    case RESIZE_BILINEAR: return ResizeBilinearOptions;
    case RESIZE_NEAREST_NEIGHBOR: return ResizeNearestNeighborOptions;
    case REVERSE_SEQUENCE: return ReverseSequenceOptions;
    case RNN: return RNNOptions;
    case SHAPE: return ShapeOptions;
    case SKIP_GRAM: return SkipGramOptions;
    case SOFTMAX: return SoftmaxOptions;
    case SPACE_TO_DEPTH: return SpaceToDepthOptions;
    case SPARSE_TO_DENSE: return SparseToDenseOptions;
    case SPLIT: return SplitOptions;
    case SPLIT_V: return SplitVOptions;
    case SQUEEZE: return SqueezeOptions;
    case STRIDED_SLICE: return StridedSliceOptions;
    case SUB: return SubOptions;
    case SVDF: return SVDFOptions;
    case TRANSPOSE_CONV: return TransposeConvOptions;
    case UNIDIRECTIONAL_SEQUENCE_LSTM: return UnidirectionalSequenceLSTMOptions;
    case UNIDIRECTIONAL_SEQUENCE_RNN: return SequenceRNNOptions;
    case UNIQUE: return UniqueOptions;
    case UNPACK: return UnpackOptions;
    case VAR_HANDLE: return VarHandleOptions;
    case WHILE: return WhileOptions;
    default: return NONE;
  }
  // clang-format on
}

fb::BuiltinOptions2 OptionsTable2(fb::BuiltinOperator builtin) {
  using enum fb::BuiltinOperator;
  using enum fb::BuiltinOptions2;
  // clang-format off
  switch (builtin) {
    case REDUCE_WINDOW: return ReduceWindowOptions;
    case STABLEHLO_BROADCAST_IN_DIM: return StablehloBroadcastInDimOptions;
    case STABLEHLO_CASE: return StablehloCaseOptions;
    case STABLEHLO_COMPARE: return StablehloCompareOptions;
    case STABLEHLO_COMPOSITE: return StableHLOCompositeOptions;
    case STABLEHLO_CONCATENATE: return StablehloConcatenateOptions;
    case STABLEHLO_CONVOLUTION: return StablehloConvolutionOptions;
    case STABLEHLO_CUSTOM_CALL: return StablehloCustomCallOptions;
    case STABLEHLO_DOT_GENERAL: return StablehloDotGeneralOptions;
    case STABLEHLO_DYNAMIC_SLICE: return StablehloDynamicSliceOptions;
    case STABLEHLO_GATHER: return StablehloGatherOptions;
    case STABLEHLO_IOTA: return StablehloIotaOptions;
    case STABLEHLO_PAD: return StablehloPadOptions;
    case STABLEHLO_REDUCE: return StablehloReduceOptions;
    case STABLEHLO_REDUCE_WINDOW: return StablehloReduceWindowOptions;
    case STABLEHLO_RNG_BIT_GENERATOR: return StablehloRngBitGeneratorOptions;
    case STABLEHLO_SCATTER: return StablehloScatterOptions;
    case STABLEHLO_SLICE: return StablehloSliceOptions;
    case STABLEHLO_SORT: return StablehloSortOptions;
    case STABLEHLO_TRANSPOSE: return StablehloTransposeOptions;
    case STABLEHLO_WHILE: return StablehloWhileOptions;
    default: return NONE;
  }
  // clang-format on
}

}  // namespace tshape::tflite
