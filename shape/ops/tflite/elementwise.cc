// Arithmetic, comparisons, logic, activations, casts and choices.

#include "shape/rules/elementwise.h"

#include <algorithm>
#include <cstdint>
#include <iterator>

#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/core/data_type.h"
#include "shape/formats/tflite/dialect.h"
#include "shape/graph/op_traits.h"
#include "shape/infer/context.h"
#include "shape/infer/registry.h"
#include "shape/infer/shape.h"
#include "shape/infer/value.h"
#include "shape/ops/resizing.h"
#include "shape/ops/tflite/quantized.h"
#include "shape/rules/broadcast.h"
#include "shape/rules/operation.h"
#include "shape/rules/predicates.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"

namespace tshape::tflite_ops {
namespace {

using enum rules::Operation;

Value Activate(Context& c, absl::string_view activation, const Value& x) {
  if (activation == "NONE") return x;
  if (activation == "RELU") return rules::WithNumber(c, kMax, x, 0);
  if (activation == "RELU6") return rules::Clamp(c, x, 0, 6);
  if (activation == "RELU_N1_TO_1") return rules::Clamp(c, x, -1, 1);
  if (activation == "RELU_0_TO_1") return rules::Clamp(c, x, 0, 1);
  return x.WithoutElements();
}

void Activation(Context& c) {
  c.Set(0, Activate(c, c.op_name(), AsNumbers(c.input(0))));
}

template <rules::Operation kOperation>
void Unary(Context& c) {
  c.Set(0, rules::Unary(c, kOperation, AsNumbers(c.input(0))));
}

// A kernel may abort where it must broadcast more axes than it was built for.
void ExpectFewAxes(Context& c, int most) {
  const Value& a = c.input(0);
  const Value& b = c.input(1);
  if (std::max(a.rank, b.rank) > most &&
      !c.Proves(rules::AreEqual(a.shape(), b.shape())))
    c.MarkIncomplete();
}

template <rules::Operation kOperation, int kMostAxes = 4>
void Binary(Context& c) {
  ExpectFewAxes(c, kMostAxes);
  const Value a = AsNumbers(c.input(0));
  const Value result = rules::Binary(c, kOperation, a, AsNumbers(c.input(1)));
  c.Set(0, result.elements == nullptr && result.extremes == nullptr
               ? result
               : Activate(c, c.String("fused_activation_function", "NONE"),
                          result));
}

// Models with float16 weights widen their small constants with this too.
void Dequantize(Context& c) {
  IsFloat(c.input(0).dtype) ? rules::CastToOutputType(c) : rules::SameShape(c);
}

void Prelu(Context& c) {
  const Shape input = c.input(0).shape();
  const Shape slopes = c.input(1).shape();
  c.Set(0, rules::BroadcastTo(c, slopes, input));
  ExpectFewAxes(c, 4);
  rules::Expect(c, !rules::IsEmpty(slopes), "the slopes $0 are empty", slopes);
}

// The kernel compares the ranks alone.
void Atan2(Context& c) {
  const Shape y = c.In(0);
  const Shape x = c.In(1, y.rank());
  rules::RequireSource(c, 1, y);
  rules::Expect(c, rules::AreEqual(y, x),
                "the shapes $0 and $1 differ, and ATAN2 does not broadcast", y,
                x);
  c.Set(0, y);
}

void AddN(Context& c) {
  c.Require(c.input_count() >= 2, "needs two inputs or more");
  c.Set(0, AsNumbers(rules::AddInputs(c)));
}

void Bucketize(Context& c) {
  c.Require(!c.has_attribute("boundaries") ||
                std::ranges::is_sorted(c.List<double>("boundaries")),
            "the boundaries must be sorted");
  rules::SameShape(c);
}

// Where all four tensors have one element, the kernel checks nothing and leaves
// the output's stored shape as it is.
template <bool kBroadcasts>
void Select(Context& c) {
  const Value& condition = c.input(0);
  const Value& a = c.input(1);
  const Value& b = c.input(2);
  const absl::Span<const int64_t> stored = c.OutputTensor(0).stored;
  Condition all_single =
      std::ranges::all_of(stored, [](int64_t size) { return size == 1; });
  for (const Value* operand : {&condition, &a, &b}) {
    for (const Dim size : operand->dims())
      all_single = all_single && Eq(size, 1);
    if (!operand->ranked()) all_single = all_single && Condition::Unknown();
  }
  all_single = c.Simplify(all_single);
  if (!all_single.is_true()) {
    // Then it is of no account whether that case arises.
    const bool ranks_agree =
        std::max({condition.rank, a.rank, b.rank}) == std::ssize(stored) &&
        (kBroadcasts || (a.rank == b.rank &&
                         (condition.rank <= 1 || condition.rank == a.rank)));
    if (!all_single.is_false() && !ranks_agree) return c.GiveUp();
    return c.Set(0, (kBroadcasts ? rules::Choose : rules::ChooseRows)(
                        c, condition, a, b));
  }
  c.Set(0, c.Reshaped(rules::Choose(c, condition, a, b),
                      Shape::Filled(static_cast<int>(stored.size()), 1)));
}

constexpr OpRow kOps[] = {
    {"NEG", Unary<kNeg>, Checks::kAll, kHoldsNoSize},
    {"ABS", Unary<kAbs>, Checks::kAll, kHoldsNoSize},
    {"SIGN", Unary<kSign>, Checks::kAll, kHoldsNoSize},
    {"SQUARE", Unary<kSquare>, Checks::kAll, kHoldsNoSize},
    {"SQRT", Unary<kSqrt>, Checks::kAll, kHoldsNoSize},
    {"FLOOR", Unary<kFloor>, Checks::kAll, kHoldsNoSize},
    {"CEIL", Unary<kCeil>, Checks::kAll, kHoldsNoSize},
    {"ROUND", Unary<kRound>, Checks::kAll, kHoldsNoSize},
    {"LOGICAL_NOT", Unary<kNot>, Checks::kAll, kHoldsNoSize},
    {"RELU RELU6 RELU_N1_TO_1 RELU_0_TO_1", Activation, Checks::kAll,
     kHoldsNoSize},
    {"RSQRT EXP LOG SIN COS TANH LOGISTIC ELU GELU HARD_SWISH LEAKY_RELU "
     "REAL IMAG COMPLEX_ABS FAKE_QUANT",
     rules::SameShape, Checks::kAll, kHoldsNoSize},
    {"QUANTIZE", rules::SameShape, Checks::kAll, &kResizing<Role::kConvert>},
    {"DENSIFY", rules::SameShape, Checks::kAll, Storage::kKept},
    {"BUCKETIZE", Bucketize, Checks::kAll, kHoldsNoSize},
    {"CAST", rules::CastToOutputType, Checks::kAll, &kResizing<Role::kConvert>},
    {"DEQUANTIZE", Dequantize, Checks::kAll, &kResizing<Role::kConvert>,
     Storage::kKept},

    {"ADD", Binary<kAdd, 6>, Checks::kAll, Storage::kInPlace,
     &kResizing<Role::kBroadcast>},
    {"SUB", Binary<kSub, 6>, Checks::kAll, Storage::kInPlace,
     &kResizing<Role::kSubtract>},
    {"MUL", Binary<kMul, 6>, Checks::kAll, Storage::kInPlace, Prepare::kFolds,
     &kResizing<Role::kScale>},
    {"DIV", Binary<kDiv, 5>, Checks::kAll, Storage::kInPlace,
     &kResizing<Role::kScale>},
    {"FLOOR_DIV", Binary<kFloorDiv>, Checks::kAll, &kResizing<Role::kScale>},
    {"FLOOR_MOD", Binary<kFloorMod>, Checks::kAll, &kResizing<Role::kScale>},
    {"SQUARED_DIFFERENCE", Binary<kSquaredDifference>, Checks::kAll,
     &kResizing<Role::kSubtract>},
    {"POW", Binary<kPow>, Checks::kAll, &kResizing<Role::kBroadcast>},
    {"MINIMUM", Binary<kMin, 5>, Checks::kAll, &kResizing<Role::kBroadcast>},
    {"MAXIMUM", Binary<kMax, 5>, Checks::kAll, &kResizing<Role::kBroadcast>},
    {"LOGICAL_AND", Binary<kAnd>, Checks::kAll, &kResizing<Role::kBroadcast>},
    {"LOGICAL_OR", Binary<kOr>, Checks::kAll, &kResizing<Role::kBroadcast>},
    {"BITWISE_XOR", Binary<kXor>, Checks::kAll, &kResizing<Role::kBroadcast>},
    {"RIGHT_SHIFT", Binary<kShiftRight>, Checks::kAll,
     &kResizing<Role::kBroadcast>},
    {"EQUAL", Binary<kEqual>, Checks::kAll, &kResizing<Role::kCompare>},
    {"NOT_EQUAL", Binary<kNotEqual>, Checks::kAll, &kResizing<Role::kCompare>},
    {"LESS", Binary<kLess>, Checks::kAll, &kResizing<Role::kCompare>},
    {"LESS_EQUAL", Binary<kLessEqual>, Checks::kAll,
     &kResizing<Role::kCompare>},
    {"GREATER", Binary<kGreater>, Checks::kAll, &kResizing<Role::kCompare>},
    {"GREATER_EQUAL", Binary<kGreaterEqual>, Checks::kAll,
     &kResizing<Role::kCompare>},
    {"PRELU", Prelu, Checks::kAll, &kResizing<Role::kBroadcast>},
    {"ATAN2", Atan2, Checks::kAll, &kResizing<Role::kBroadcast>},
    {"ADD_N", AddN, Checks::kAll, &kResizing<Role::kJoin>},
    {"SELECT", Select<false>, Checks::kAll, &kResizing<Role::kBroadcast>},
    {"SELECT_V2", Select<true>, Checks::kAll, &kResizing<Role::kBroadcast>},
};

}  // namespace

void ElementwiseOps(TableSink add) { add(kTfLiteDialect, kOps); }

}  // namespace tshape::tflite_ops
