// Arithmetic, comparisons, logic, activations, casts and choices.

#include "shape/rules/elementwise.h"

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <optional>
#include <string>
#include <utility>
#include <variant>

#include "absl/strings/ascii.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/core/data_type.h"
#include "shape/formats/onnx/dialect.h"
#include "shape/formats/onnx/element_type.h"
#include "shape/graph/attribute.h"
#include "shape/graph/cost_traits.h"
#include "shape/graph/op_traits.h"
#include "shape/graph/resize_traits.h"
#include "shape/infer/context.h"
#include "shape/infer/element.h"
#include "shape/infer/findings.h"
#include "shape/infer/registry.h"
#include "shape/infer/shape.h"
#include "shape/infer/value.h"
#include "shape/ops/onnx/arguments.h"
#include "shape/ops/resizing.h"
#include "shape/rules/broadcast.h"
#include "shape/rules/extremes.h"
#include "shape/rules/forward.h"
#include "shape/rules/operation.h"
#include "shape/rules/predicates.h"
#include "shape/rules/repeat.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"

namespace tshape::onnx_ops {
namespace {

using enum rules::Operation;
using rules::Unary;

// Operands have one type, so one whose type was lost takes the other's.
Value TypedLike(Value value, const Value& other) {
  if (value.dtype == DataType::kUnknown) value.dtype = other.dtype;
  return value;
}

// Before opset 7 only input 1 broadcasts, only if asked to, and from `axis` on.
Value RightOperand(Context& c) {
  const Value& b = c.input(1);
  if (c.op_version() >= 7) return b;
  // ONNX Runtime has no kernel of these versions to compare with.
  c.MarkIncomplete();
  const Shape left = c.input(0).shape();
  Shape right = b.shape();
  if (!c.Bool("broadcast", false))
    return c.Reshaped(b, c.Merge(left, right, "the inputs' shapes"));
  if (!left.ranked() || !right.ranked() || right.NumElements() == 1)
    return c.Reshaped(right.NumElements() == 1 ? b : b.WithoutElements(), {});
  if (c.has_attribute("axis")) {
    const int axis = c.Axis(c.Int("axis"), left.rank());
    while (axis + right.rank() < left.rank()) right.Append(1);
  }
  rules::BroadcastTo(c, right, left);
  return c.Reshaped(b, right);
}

template <rules::Operation kOperation>
void Binary(Context& c) {
  const Value b = RightOperand(c);
  c.Set(0, rules::Binary(c, kOperation, TypedLike(c.input(0), b), b));
}

void Remainder(Context& c) {
  if (!c.Bool("fmod", false)) {
    rules::Expect(c, !IsFloat(c.input(0).dtype),
                  "ONNX Runtime takes floats only with fmod=1");
    return Binary<kFloorMod>(c);
  }
  // The kernel then divides integers as floats, and so survives a 0.
  const Value& divisor = c.input(1);
  const Dims divisors = c.Elements(divisor).value_or(Dims());
  if (IsInteger(divisor.dtype) &&
      !std::ranges::all_of(divisors, [&](Dim d) { return c.Proves(Ne(d, 0)); }))
    return c.Set(0, rules::Broadcast(c, c.input(0).shape(), divisor.shape()));
  Binary<kTruncateMod>(c);
}

void BitShift(Context& c) {
  const absl::string_view direction = c.String("direction");
  c.Require(direction == "LEFT" || direction == "RIGHT",
            "the direction must be LEFT or RIGHT, but is $0", direction);
  direction == "LEFT" ? Binary<kShiftLeft>(c) : Binary<kShiftRight>(c);
}

void Reciprocal(Context& c) {
  const Value& x = c.input(0);
  c.Set(0, rules::Binary(c, kDiv, rules::Number(c, x.dtype, 1), x));
}

// Only squares and whole square roots, as pow() rounds other results its own
// way.
Value FloatPower(Context& c, const Value& base, const Value& exponent) {
  const std::optional<Dims> power =
      c.Elements(rules::Cast(c, exponent, DataType::kFloat64));
  if (power == Dims{FloatElement(2)}) return Unary(c, kSquare, base);
  if (power != Dims{FloatElement(0.5)}) return base.WithoutElements();
  const Value root = Unary(c, kRound, Unary(c, kSqrt, base));
  return c.Elements(Unary(c, kSquare, root)) == c.Elements(base)
             ? root
             : base.WithoutElements();
}

// The exponent may have another type, and may be negative for an integer.
void Pow(Context& c) {
  const Value exponent = RightOperand(c);
  const Value& base = c.input(0);
  if (IsInteger(base.dtype) && IsInteger(exponent.dtype) &&
      c.Proves(Ge(rules::BoundsOf(c, exponent).least, 0))) {
    return c.Set(
        0, rules::Binary(c, kPow, base, rules::Cast(c, exponent, base.dtype)));
  }
  const Shape shape = rules::Broadcast(c, base.shape(), exponent.shape());
  if (IsFloat(base.dtype) && base.SmallCount() && exponent.SmallCount() == 1)
    return c.Set(0, c.Reshaped(FloatPower(c, base, exponent), shape));
  c.Set(0, shape);
}

template <rules::Operation kOperation>
Value Folded(Context& c) {
  Value result = c.input(0);
  for (int i = 1; i < c.input_count(); ++i) {
    const Value& next = c.input(i);
    if (c.op_version() < 8)
      c.Merge(result.shape(), next.shape(), "the inputs' shapes");
    result = rules::Binary(c, kOperation, TypedLike(result, next), next);
  }
  return result;
}

template <rules::Operation kOperation>
void Variadic(Context& c) {
  c.Set(0, Folded<kOperation>(c));
}

void Mean(Context& c) { c.Set(0, Folded<kAdd>(c).WithoutElements()); }

void PRelu(Context& c) {
  const Shape x = c.input(0).shape();
  const Shape shape = rules::Broadcast(c, x, c.input(1).shape());
  if (c.Proves(!rules::AreEqual(x, shape))) {
    c.Warn(
        "ONNX Runtime broadcasts the input to $0; by the specification only "
        "the slope broadcasts",
        shape);
  }
  c.Set(0, shape);
}

void Clip(Context& c) {
  Value x = c.input(0);
  for (const int index : {1, 2}) {
    if (!c.has_input(index)) continue;
    RequireScalarLike(c, index);
    x = rules::Binary(c, index == 1 ? kMax : kMin, x,
                      c.Reshaped(c.input(index), {}));
  }
  c.Set(0, x);
}

void ClipByAttributes(Context& c) {
  Value x = c.input(0);
  for (const auto& [name, operation] :
       {std::pair("min", kMax), std::pair("max", kMin)}) {
    if (!c.has_attribute(name)) continue;
    const Value bound =
        c.Make(DataType::kFloat32, {}, {FloatElement(c.Float(name))});
    x = rules::Binary(c, operation, x, rules::Cast(c, bound, x.dtype));
  }
  c.Set(0, x);
}

void Where(Context& c) {
  const Value& condition = c.input(0);
  const Value& a = c.input(1);
  const Value& b = c.input(2);
  c.Set(0, rules::Choose(c, condition, TypedLike(a, b), b));
}

void Cast(Context& c) {
  const DataType to = onnx::ToDataType(c.Int("to"));
  c.Set(0, rules::Cast(c, c.input(0), to));
}

// Before opset 6 the type has a name, and not a number.
void CastByName(Context& c) {
  if (!std::holds_alternative<absl::Span<const absl::string_view>>(
          c.has_attribute("to") ? c.FindAttribute("to")->values
                                : Attribute::Values())) {
    return Cast(c);
  }
  const std::string name = absl::AsciiStrToLower(c.String("to"));
  const DataType to = name == "float" ? DataType::kFloat32
                      : name == "double"
                          ? DataType::kFloat64
                          : ParseDataType(name).value_or(DataType::kUnknown);
  c.Set(0, rules::Cast(c, c.input(0), to));
}

void CastLike(Context& c) {
  const DataType to = c.input(1).dtype;
  c.Set(0, rules::Cast(c, c.input(0), to));
}

void BitCast(Context& c) {
  const DataType to = onnx::ToDataType(c.Int("to"));
  const Value& x = c.input(0);
  c.Require(BitWidth(to) == BitWidth(x.dtype) || BitWidth(to) == 0 ||
                BitWidth(x.dtype) == 0,
            "$0 and $1 differ in width", DataTypeName(x.dtype),
            DataTypeName(to));
  c.Set(0, c.Make(to, x.shape()));
}

void Predicate(Context& c) {
  c.Set(0, c.Make(DataType::kBool, c.input(0).shape()));
}

void Dropout(Context& c) {
  for (const int index : {1, 2}) {
    if (!c.has_input(index)) continue;
    c.Require(Eq(c.input(index).shape().NumElements(), 1),
              "input $0 must have one element", index);
    ExpectRank(c, index, 0, 0);
  }
  const Value& x = c.input(0);
  c.Set(0, x.shape());
  c.Set(1, c.Make(c.op_version() < 10 ? x.dtype : DataType::kBool, x.shape()));
}

void Softmax(Context& c) {
  const Shape shape = c.input(0).shape();
  const int64_t axis = c.Int("axis", c.op_version() < 13 ? 1 : -1);
  if (!shape.ranked()) {
    c.MarkIncomplete(Gap::Reason::kLostRank);
  } else if (c.Proves(rules::IsEmpty(shape))) {
    rules::Expect(c, axis >= -shape.rank() && axis < shape.rank(),
                  "axis $0 is out of range for rank $1", axis, shape.rank());
  } else {
    c.Axis(axis, shape.rank());
  }
  c.Set(0, shape);
}

void ImageScaler(Context& c) {
  Shape shape = c.WithRankAtLeast(c.input(0).shape(), 4).Slice(0, 4);
  if (const Dim biases = std::ssize(c.List<double>("bias")); biases != 0)
    shape.Set(
        1, c.Merge(shape[1], biases, "the numbers of channels and of biases"));
  c.Set(0, shape);
}

// Below opset 7, the option `broadcast` aligns the operands in another way.
// NOLINTBEGIN(google-readability-casting): it takes the argument for a cast.
template <Role kRole>
constexpr ResizeTraits kBinary = {.role = kRole, .voided_by = {"broadcast"}};
// NOLINTEND(google-readability-casting)

constexpr ResizeTraits kSoftmaxFrom = {.role = Role::kSoftmax,
                                       .along = Along::kFromListed,
                                       .axes = InOptionOr("axis", 1)};
constexpr ResizeTraits kSoftmaxAlong = {.role = Role::kSoftmax,
                                        .along = Along::kListed,
                                        .axes = InOptionOr("axis", -1)};
constexpr ResizeTraits kCastLike = {.role = Role::kConvert, .type_source = 1};
constexpr ResizeTraits kClip = {.numbers = {"min", "max"}};

constexpr CostTraits kCastLikeCost = CostTraits{}.WithSettings(1);

constexpr OpRow kOps[] = {
    {"Identity", rules::Forward, Checks::kAll, Storage::kView,
     &kResizing<Role::kConvert>},
    {"Dropout", Dropout, Checks::kAll, Storage::kView, kHoldsNoSize},
    {"Neg", Unary<kNeg>, Checks::kAll, Storage::kInPlace, kHoldsNoSize},
    {"Abs", Unary<kAbs>, Checks::kAll, Storage::kInPlace, kHoldsNoSize},
    {"Sign", Unary<kSign>, Checks::kAll, Storage::kInPlace, kHoldsNoSize},
    {"Sqrt", Unary<kSqrt>, Checks::kAll, Storage::kInPlace, kHoldsNoSize},
    {"Reciprocal", Reciprocal, Checks::kAll, Storage::kInPlace, kHoldsNoSize},
    {"Floor", Unary<kFloor>, Checks::kAll, Storage::kInPlace, kHoldsNoSize},
    {"Ceil", Unary<kCeil>, Checks::kAll, Storage::kInPlace, kHoldsNoSize},
    {"Round", Unary<kRound>, Checks::kAll, Storage::kInPlace, kHoldsNoSize},
    {"Not BitwiseNot", Unary<kNot>, Checks::kAll, Storage::kInPlace,
     kHoldsNoSize},
    {"Relu",
     [](Context& c) { c.Set(0, rules::WithNumber(c, kMax, c.input(0), 0)); },
     Checks::kAll, Storage::kInPlace, kHoldsNoSize},
    {"Exp Log Erf Sin Cos Tan Asin Acos Atan Sinh Cosh Tanh Asinh "
     "Acosh Atanh Sigmoid HardSigmoid HardSwish LeakyRelu ThresholdedRelu Elu "
     "Celu Selu Gelu Mish Swish Shrink Softplus Softsign Affine Scale "
     "ScaledTanh ParametricSoftplus",
     rules::SameShape, Checks::kAll, Storage::kInPlace, kHoldsNoSize},
    {"ImageScaler", ImageScaler, Checks::kAll, Storage::kInPlace, kHoldsNoSize},
    {"Softmax LogSoftmax Hardmax", Softmax, Checks::kAll, Storage::kInPlace,
     &kSoftmaxFrom},
    {"Softmax LogSoftmax Hardmax", Softmax, Since{13}, Checks::kAll,
     Storage::kInPlace, &kSoftmaxAlong},
    {"IsNaN IsInf", Predicate, Checks::kAll, kHoldsNoSize},
    {"Clip", ClipByAttributes, Checks::kAll, Storage::kInPlace, &kClip},
    {"Clip", Clip, Since{11}, Checks::kAll, Storage::kInPlace,
     &kResizing<Role::kBroadcast>},
    {"Cast", CastByName, Checks::kAll, &kResizing<Role::kConvert>,
     Storage::kKept},
    {"Cast", Cast, Since{6}, Checks::kAll, &kResizing<Role::kConvert>,
     Storage::kKept},
    {"CastLike", CastLike, Checks::kAll, &kCastLike, &kCastLikeCost},
    {"BitCast", BitCast, Checks::kAll, Storage::kView},

    {"Add", Binary<kAdd>, Checks::kAll, Storage::kInPlace,
     &kBinary<Role::kBroadcast>},
    {"Sub", Binary<kSub>, Checks::kAll, Storage::kInPlace,
     &kBinary<Role::kSubtract>},
    {"Mul", Binary<kMul>, Checks::kAll, Storage::kInPlace,
     &kBinary<Role::kScale>},
    {"Div", Binary<kDiv>, Checks::kAll, Storage::kInPlace,
     &kBinary<Role::kScale>},
    {"Mod", Remainder, Checks::kAll, Storage::kInPlace, &kBinary<Role::kScale>},
    {"Pow", Pow, Checks::kAll, Storage::kInPlace, &kBinary<Role::kBroadcast>},
    {"And BitwiseAnd", Binary<kAnd>, Checks::kAll, Storage::kInPlace,
     &kBinary<Role::kBroadcast>},
    {"Or BitwiseOr", Binary<kOr>, Checks::kAll, Storage::kInPlace,
     &kBinary<Role::kBroadcast>},
    {"Xor BitwiseXor", Binary<kXor>, Checks::kAll, Storage::kInPlace,
     &kBinary<Role::kBroadcast>},
    {"BitShift", BitShift, Checks::kAll, Storage::kInPlace,
     &kBinary<Role::kBroadcast>},
    {"Equal", Binary<kEqual>, Checks::kAll, &kBinary<Role::kCompare>},
    {"Less", Binary<kLess>, Checks::kAll, &kBinary<Role::kCompare>},
    {"LessOrEqual", Binary<kLessEqual>, Checks::kAll, &kBinary<Role::kCompare>},
    {"Greater", Binary<kGreater>, Checks::kAll, &kBinary<Role::kCompare>},
    {"GreaterOrEqual", Binary<kGreaterEqual>, Checks::kAll,
     &kBinary<Role::kCompare>},
    {"PRelu", rules::SameShape, Storage::kInPlace},
    {"PRelu", PRelu, Since{7}, Checks::kAll, Storage::kInPlace,
     &kResizing<Role::kBroadcast>},

    {"Sum", Variadic<kAdd>, Checks::kAll, Storage::kInPlace,
     &kResizing<Role::kBroadcast>},
    {"Min", Variadic<kMin>, Checks::kAll, Storage::kInPlace,
     &kResizing<Role::kBroadcast>},
    {"Max", Variadic<kMax>, Checks::kAll, Storage::kInPlace,
     &kResizing<Role::kBroadcast>},
    {"Mean", Mean, Checks::kAll, Storage::kInPlace,
     &kResizing<Role::kBroadcast>},
    {"Where", Where, Checks::kAll, &kResizing<Role::kBroadcast>},
};

}  // namespace

void ElementwiseOps(TableSink add) { add(kOnnxDialect, kOps); }

}  // namespace tshape::onnx_ops
