#include "shape/rules/integer_arithmetic.h"

#include <cstdint>

#include "shape/core/data_type.h"
#include "shape/core/limits.h"
#include "shape/infer/context.h"
#include "shape/infer/element.h"
#include "shape/rules/operation.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/expr.h"
#include "shape/symbolic/interval.h"

namespace tshape::rules {
namespace {

using enum Operation;

Dim Wrap(DataType dtype, uint64_t bits) {
  const int spare = 64 - BitWidth(dtype);
  if (IsSignedInteger(dtype))
    return static_cast<int64_t>(bits << spare) >> spare;
  const auto value = static_cast<int64_t>(bits << spare >> spare);
  return value < 0 ? Dim::Unknown() : value;
}

uint64_t WrappingPower(uint64_t base, uint64_t exponent) {
  uint64_t power = 1;
  for (; exponent != 0; exponent /= 2, base *= base) {
    if (exponent % 2 == 1) power *= base;
  }
  return power;
}

Dim Power(Dim base, Dim exponent) {
  if (!exponent.is_constant() || exponent.value() < 0 ||
      exponent.value() > limits::kExponent) {
    return Dim::Unknown();
  }
  Dim power = 1;
  for (int i = 0; i < exponent.value(); ++i) power *= base;
  return power;
}

// Kernels differ on a count that is negative or past the width.
Dim ShiftFactor(DataType dtype, Dim count) {
  const bool is_plain = count.is_constant() && count.value() >= 0 &&
                        count.value() < BitWidth(dtype) - 1;
  return is_plain ? int64_t{1} << count.value() : Dim::Unknown();
}

Dim Truncated(Context& c, Dim a, Dim b) {
  if (a.is_constant() && b.is_constant()) {
    const Dim floor = FloorDiv(a, b);
    return floor + (Lt(floor, 0) && Ne(Mod(a, b), 0)).indicator();
  }
  if (c.Proves(Ge(a, 0) && Ge(b, 0))) return FloorDiv(a, b);
  return TruncateDiv(a, b);
}

// Over all the integers.
Dim Unbounded(Context& c, Operation operation, DataType dtype, Dim a, Dim b) {
  switch (operation) {
    case kNeg:
      return -a;
    case kAbs:
      return Abs(a);
    case kSign:
      return Max(Min(a, 1), -1);
    case kSquare:
      return a * a;
    case kFloor:
    case kCeil:
    case kRound:
      return a;
    case kNot:
      return -1 - a;
    case kAdd:
      return a + b;
    case kSub:
      return a - b;
    case kMul:
      return a * b;
    case kSquaredDifference:
      return (a - b) * (a - b);
    case kPow:
      return Power(a, b);
    case kMin:
      return Min(a, b);
    case kMax:
      return Max(a, b);
    case kShiftLeft:
      return a * ShiftFactor(dtype, b);
    case kShiftRight:
      return FloorDiv(a, ShiftFactor(dtype, b));
    case kDiv:
    case kTruncateDiv:
      return Truncated(c, a, b);
    case kTruncateMod:
      return a - b * Truncated(c, a, b);
    case kFloorDiv:
      return FloorDiv(a, b);
    case kFloorMod:
      return Mod(a, b);
    default:
      return Dim::Unknown();
  }
}

Condition Compare(Operation operation, Dim a, Dim b) {
  switch (operation) {
    case kEqual:
      return Eq(a, b);
    case kNotEqual:
      return Ne(a, b);
    case kLess:
      return Lt(a, b);
    case kLessEqual:
      return Le(a, b);
    case kGreater:
      return Gt(a, b);
    default:
      return Ge(a, b);
  }
}

Condition Connect(Operation operation, Condition a, Condition b) {
  switch (operation) {
    case kNot:
      return !a;
    case kAnd:
      return a && b;
    case kOr:
      return a || b;
    case kEqual:
      return (a && b) || (!a && !b);
    case kXor:
    case kNotEqual:
      return (a && !b) || (!a && b);
    default:
      return Condition::Unknown();
  }
}

}  // namespace

Dim ComputeInteger(Context& c, Operation operation, DataType dtype, Dim a,
                   Dim b) {
  if (dtype == DataType::kBool)
    return Connect(operation, AsCondition(a), AsCondition(b)).indicator();
  if (IsComparison(operation)) return Compare(operation, a, b).indicator();
  if (a.is_constant() && b.is_constant()) {
    const auto x = static_cast<uint64_t>(a.value());
    const auto y = static_cast<uint64_t>(b.value());
    switch (operation) {
      case kAdd:
        return Wrap(dtype, x + y);
      case kSub:
        return Wrap(dtype, x - y);
      case kMul:
        return Wrap(dtype, x * y);
      case kPow:
        return b.value() < 0 ? Dim::Unknown()
                             : Wrap(dtype, WrappingPower(x, y));
      case kAnd:
        return Wrap(dtype, x & y);
      case kOr:
        return Wrap(dtype, x | y);
      case kXor:
        return Wrap(dtype, x ^ y);
      default:
        break;
    }
  }
  return FitInteger(c, dtype, Unbounded(c, operation, dtype, a, b));
}

Dim FitInteger(Context& c, DataType dtype, Dim integer) {
  if (dtype == DataType::kBool) return AsCondition(integer).indicator();
  if (!IsInteger(dtype) || integer.is_unknown()) return Dim::Unknown();
  if (integer.is_constant()) return Wrap(dtype, integer.value());
  const int bits = BitWidth(dtype);
  const bool is_signed = IsSignedInteger(dtype);
  if (!is_signed && !c.Proves(Ge(integer, 0))) return Dim::Unknown();
  if (bits == 64) return integer;
  const int64_t end = int64_t{1} << (is_signed ? bits - 1 : bits);
  const Interval range = RangeOf(integer);
  const bool fits = bits == 32
                        ? range.min < end - 1 && range.max > -end
                        : c.Proves(Ge(integer, -end) && Lt(integer, end));
  return fits ? integer : Dim::Unknown();
}

}  // namespace tshape::rules
