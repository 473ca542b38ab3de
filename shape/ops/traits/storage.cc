#include "shape/ops/traits/storage.h"

#include "absl/strings/string_view.h"
#include "shape/ops/traits/find_row.h"

namespace tshape {
namespace {

struct Row {
  Storage storage;
  absl::string_view names;
};

using enum Storage;

constexpr Row kTfLiteRows[] = {
    {kView, "RESHAPE SQUEEZE EXPAND_DIMS BITCAST"},
    {kInPlace, "ADD SUB MUL DIV SOFTMAX DYNAMIC_UPDATE_SLICE"},
    {kVariable, "VAR_HANDLE"},
};

constexpr Row kTensorFlowRows[] = {
    {kView,
     "Identity RefIdentity StopGradient PreventGradient GuaranteeConst "
     "PlaceholderWithDefault EnsureShape CheckNumerics CheckNumericsV2 Print "
     "Reshape Squeeze ExpandDims Bitcast ReadVariableOp Assign AssignAdd "
     "AssignSub"},
    {kViewEach, "IdentityN _ReadVariablesOp"},
    {kInPlace,
     "Abs Acos Acosh Add AddN AddV2 Asin Asinh Atan Atan2 Atanh BiasAdd "
     "BiasAddV1 BitwiseAnd BitwiseOr BitwiseXor Ceil Cos Cosh Digamma Div "
     "DivNoNan Elu Erf Erfc Exp Expm1 Floor FloorDiv FloorMod FusedBatchNorm "
     "FusedBatchNormV2 FusedBatchNormV3 Inv Invert LeakyRelu LeftShift Lgamma "
     "Log Log1p LogSoftmax LogicalAnd LogicalNot LogicalOr Maximum Minimum Mod "
     "Mul MulNoNan Neg OnesLike Pow RealDiv Reciprocal Relu Relu6 RightShift "
     "Rint Round Rsqrt Select Selu Sigmoid Sign Sin Sinh Snapshot Softmax "
     "Softplus Softsign Sqrt Square SquaredDifference Sub Tan Tanh "
     "TensorScatterAdd TensorScatterMax TensorScatterMin TensorScatterSub "
     "TensorScatterUpdate TruncateDiv TruncateMod Xdivy Xlog1py Xlogy "
     "ZerosLike"},
    {kVariable, "VarHandleOp _VarHandlesOp Variable VariableV2"},
};

constexpr Row kHloRows[] = {
    {kView,
     "add_dependency bitcast bitcast_convert domain dynamic_reshape reshape"},
    {kViewEach, "optimization_barrier"},
    {kInPlace,
     "abs add and atan2 cbrt ceil clamp cosine count_leading_zeros divide "
     "dynamic_update_slice exponential exponential_minus_one floor log "
     "log_plus_one logistic maximum minimum multiply negate not or popcnt "
     "power reduce_precision remainder round_nearest_afz round_nearest_even "
     "rsqrt scatter select shift_left shift_right_arithmetic "
     "shift_right_logical sign sine sqrt subtract tan tanh xor"},
};

constexpr Row kMlirRows[] = {
    {kView,
     "Sharding builtin.unrealized_conversion_cast sdy.propagation_barrier "
     "sdy.sharding_constraint shape.value_of shape.with_shape tensor.bitcast "
     "tensor.cast tensor.collapse_shape tensor.expand_shape tensor.reshape "
     "tfr.cast"},
};

}  // namespace

Storage BuiltinStorage(const Operator& op) {
  const Row* row = FindRow<Row>(op, {{Dialect::kTfLite, kTfLiteRows},
                                     {Dialect::kTensorFlow, kTensorFlowRows},
                                     {Dialect::kHlo, kHloRows},
                                     {Dialect::kMlir, kMlirRows}});
  return row == nullptr ? kOwn : row->storage;
}

}  // namespace tshape
