#include "shape/ops/traits/resize.h"

#include "shape/graph/graph.h"
#include "shape/graph/traits.h"
#include "shape/ops/traits/find_row.h"

namespace tshape {
namespace {

using enum Traits::Role;
using Along = Traits::Along;

constexpr Traits kBuiltins[] = {
    {"ABS BITCAST BUCKETIZE CAST CEIL COMPLEX_ABS COS DEQUANTIZE ELU EXP "
     "FAKE_QUANT FLOOR GELU HARD_SWISH IMAG LEAKY_RELU LOG LOGICAL_NOT "
     "LOGISTIC NEG QUANTIZE REAL RELU RELU6 RELU_0_TO_1 RELU_N1_TO_1 ROUND "
     "RSQRT SIGN SIN SQRT SQUARE TANH ZEROS_LIKE"},
    {"BROADCAST_ARGS EXPAND_DIMS MATRIX_DIAG MIRROR_PAD ONE_HOT PAD PADV2 "
     "RANGE SQUEEZE TRANSPOSE UNPACK"},
    {.names = "SPLIT", .data = 1},
    {"RANK SHAPE", kMeasure},
    {"L2_NORMALIZATION LOCAL_RESPONSE_NORMALIZATION LOG_SOFTMAX SOFTMAX",
     kPlain, Along::kLast},
    {"CUMSUM REVERSE_V2", kPlain, Along::kListed},
    {"DEPTH_TO_SPACE SPACE_TO_DEPTH", kPlain, Along::kAllButFirst},
    {.names = "CONV_2D DEPTHWISE_CONV_2D",
     .along = Along::kAllButFirst,
     .has_weights = true,
     // Of the window that input 1 is, in the order that paddings.cc reads.
     .options = {"stride_h", "stride_w", "dilation_h_factor",
                 "dilation_w_factor"}},
    {"CONV_3D RFFT2D", kPlain, Along::kAllButFirst, true},

    {"ADD ATAN2 BITWISE_XOR LOGICAL_AND LOGICAL_OR MAXIMUM MINIMUM POW PRELU "
     "RIGHT_SHIFT SELECT SELECT_V2 SQUARED_DIFFERENCE SUB",
     kBroadcast},
    {"DIV FLOOR_DIV FLOOR_MOD MUL", kScale},
    {"EQUAL GREATER GREATER_EQUAL LESS LESS_EQUAL NOT_EQUAL", kCompare},
    {.names = "BATCH_MATMUL", .role = kProduct, .options = {"adj_x", "adj_y"}},
    {"ADD_N PACK", kJoin},
    {.names = "CONCATENATION", .role = kJoin, .options = {"axis"}},
    {"DYNAMIC_UPDATE_SLICE", kUpdate},

    {.names = "RESHAPE",
     .role = kReshape,
     .sizes = 1,
     .options = {"new_shape"}},
    {.names = "BROADCAST_TO", .role = kFill, .sizes = 1},
    {.names = "FILL RANDOM_STANDARD_NORMAL RANDOM_UNIFORM",
     .role = kFill,
     .data = Traits::kNone,
     .sizes = 0},
    {.names = "TILE", .role = kTile, .sizes = 1},
    {.names = "RESIZE_BILINEAR RESIZE_NEAREST_NEIGHBOR",
     .role = kResample,
     .along = Along::kAllButFirst,
     .sizes = 1},
    {.names = "TRANSPOSE_CONV",
     .role = kUpsample,
     .along = Along::kAllButFirst,
     .has_weights = true,
     .data = 2,
     .sizes = 0,
     .options = {"stride_h", "stride_w"}},
    {.names = "CONV_3D_TRANSPOSE",
     .role = kUpsample,
     .along = Along::kAllButFirst,
     .has_weights = true,
     .data = 2,
     .sizes = 0,
     .options = {"stride_d", "stride_h", "stride_w"}},
    {.names = "SLICE", .role = kSlice, .sizes = 1},
    {.names = "STRIDED_SLICE",
     .role = kStridedSlice,
     .sizes = 1,
     .options = {"begin_mask", "end_mask", "ellipsis_mask", "new_axis_mask",
                 "shrink_axis_mask", "offset"}},
    {.names = "SPLIT_V", .role = kSplit, .sizes = 1},
    {.names = "SPACE_TO_BATCH_ND",
     .role = kToBatch,
     .along = Along::kAllButFirst,
     .sizes = 1},
    {.names = "BATCH_TO_SPACE_ND",
     .role = kFromBatch,
     .along = Along::kAllButFirst,
     .sizes = 1},
    {.names = "GATHER",
     .role = kLookup,
     .along = Along::kOption,
     .sizes = 1,
     .options = {"axis"}},
    {.names = "GATHER_ND",
     .role = kLookup,
     .along = Along::kIndexed,
     .sizes = 1},
    {.names = "EMBEDDING_LOOKUP",
     .role = kLookup,
     .along = Along::kFirst,
     .data = 1,
     .sizes = 0},

    {.names = "FULLY_CONNECTED", .role = kRows, .options = {"keep_num_dims"}},
    {.names = "AVERAGE_POOL_2D L2_POOL_2D MAX_POOL_2D",
     .role = kPool,
     .along = Along::kAllButFirst,
     .options = {"filter_height", "filter_width", "stride_h", "stride_w"}},
    {.names = "LSTM UNIDIRECTIONAL_SEQUENCE_LSTM",
     .role = kRecurrent,
     .has_weights = true,
     .state = {18, 19},
     .options = {"time_major"}},
    {.names = "BIDIRECTIONAL_SEQUENCE_LSTM",
     .role = kRecurrent,
     .has_weights = true,
     .state = {35, 36, 37, 38},
     .options = {"time_major"}},
    {.names = "RNN SVDF UNIDIRECTIONAL_SEQUENCE_RNN",
     .role = kRecurrent,
     .has_weights = true,
     .state = {4},
     .options = {"time_major"}},
    {.names = "BIDIRECTIONAL_SEQUENCE_RNN",
     .role = kRecurrent,
     .has_weights = true,
     .state = {4, 8},
     .options = {"time_major"}},
    {"MEAN REDUCE_ALL REDUCE_ANY REDUCE_MAX REDUCE_MIN REDUCE_PROD", kReduce,
     Along::kListed},
    {"SUM", kSum, Along::kListed},
    {"ARG_MAX ARG_MIN", kLocate, Along::kListed},
    {"TOPK_V2", kLocate, Along::kLast},
};

constexpr Traits kCustom[] = {
    {"Convolution2DTransposeBias", kPlain, Along::kAllButFirst, true},
    {"MaxPoolingWithArgmax2D", kPlain, Along::kAllButFirst},
    {"MaxUnpooling2D", kJoin, Along::kAllButFirst},
    {"AudioSpectrogram", kPlain, Along::kFirst},
    {"Mfcc", kPlain, Along::kLast},
    {.names = "TFLite_Detection_PostProcess",
     .role = kFixed,
     .options = {"it takes a batch of 1, and its anchors are for one size"}},
};

const Traits* Find(const Operator& op) {
  return FindRow<Traits>(
      op, {{Dialect::kTfLite, kBuiltins}, {Dialect::kTfLiteCustom, kCustom}});
}

}  // namespace

TraitsTable TfLiteResizeTraits() {
  return {.find = Find,
          .reshape = {Dialect::kTfLite, "RESHAPE"},
          .transpose = {Dialect::kTfLite, "TRANSPOSE"},
          .pad = {Dialect::kTfLite, "PAD"}};
}

}  // namespace tshape
