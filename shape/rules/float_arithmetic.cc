#include "shape/rules/float_arithmetic.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <optional>

#include "shape/core/data_type.h"
#include "shape/infer/context.h"
#include "shape/infer/element.h"
#include "shape/rules/integer_arithmetic.h"
#include "shape/rules/operation.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/expr.h"
#include "shape/symbolic/interval.h"

namespace tshape::rules {
namespace {

using enum Operation;

// Formulas assume that their integers fit a significand. That is credible only
// if the model's own factors leave this much of it to the sizes.
constexpr double kRoomForSizes = 1 << 16;

bool IsFollowed(DataType dtype) {
  return dtype == DataType::kFloat32 || dtype == DataType::kFloat64;
}

// ---- Numbers.

// Kernels differ on subnormals, which some flush to zero, and on infinities,
// which some clamp.
template <typename T>
bool IsOrdinary(double number) {
  return number == 0 || (std::abs(number) >= std::numeric_limits<T>::min() &&
                         std::abs(number) <= std::numeric_limits<T>::max());
}

bool IsOrdinary(DataType dtype, double number) {
  return dtype == DataType::kFloat64 ? IsOrdinary<double>(number)
                                     : IsOrdinary<float>(number);
}

// A double has digits enough that rounding its sum, product, quotient or root
// of floats gives what float arithmetic would.
Dim Rounded(DataType dtype, double number) {
  if (!IsOrdinary(dtype, number)) return Dim::Unknown();
  return FloatElement(dtype == DataType::kFloat32 ? static_cast<float>(number)
                                                  : number);
}

Dim ComputeNumbers(Context& c, Operation operation, DataType dtype, double a,
                   double b) {
  if (!IsOrdinary(dtype, a) || !IsOrdinary(dtype, b)) return Dim::Unknown();
  if (IsComparison(operation))
    return ComputeInteger(c, operation, DataType::kInt64, a > b, a < b);
  if (IsDivision(operation) && b == 0) return Dim::Unknown();
  switch (operation) {
    case kNeg:
      return Rounded(dtype, -a);
    case kAbs:
      return Rounded(dtype, std::abs(a));
    case kSign:
      return Rounded(dtype, (a > 0) - (a < 0));
    case kSqrt:
      return Rounded(dtype, std::sqrt(a));
    case kFloor:
      return Rounded(dtype, std::floor(a));
    case kCeil:
      return Rounded(dtype, std::ceil(a));
    case kRound:
      return Rounded(dtype, std::nearbyint(a));
    case kAdd:
      return Rounded(dtype, a + b);
    case kSub:
      return Rounded(dtype, a - b);
    case kMul:
      return Rounded(dtype, a * b);
    case kDiv:
      return Rounded(dtype, a / b);
    case kMin:
      return Rounded(dtype, std::min(a, b));
    case kMax:
      return Rounded(dtype, std::max(a, b));
    case kFloorDiv: {
      // TensorFlow divides in the tensor's type, and TFLite in float64.
      const Dim floor = ComputeFloat(c, kFloor, dtype, Rounded(dtype, a / b));
      return floor == Rounded(dtype, std::floor(a / b)) ? floor
                                                        : Dim::Unknown();
    }
    case kTruncateMod:
      return Rounded(dtype, std::fmod(a, b));
    case kFloorMod: {
      const double rest = std::fmod(a, b);
      return Rounded(dtype,
                     rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest);
    }
    default:
      return Dim::Unknown();
  }
}

// ---- Formulas. A Ratio's denominator is positive. If it is a power of two the
// float is exactly the quotient; otherwise one division has rounded it, which
// never carries it across an integer or a half.

bool IsExact(const Ratio& ratio) {
  return ratio.denominator.is_constant() &&
         std::has_single_bit<uint64_t>(ratio.denominator.value());
}

// About how large `integer` is, in units of kRoomForSizes, if each product of
// sizes is at most one such unit.
double Magnitude(Dim integer) {
  if (integer.is_constant())
    return std::abs(static_cast<double>(integer.value())) / kRoomForSizes;
  const Expr& expr = integer.expr();
  if (expr.is_condition()) return Magnitude(1);
  double result = 1;
  if (expr.kind == ExprKind::kSum) {
    result = std::abs(static_cast<double>(expr.constant)) / kRoomForSizes;
    for (int i = 0; i < expr.operands.size(); ++i) {
      result += std::abs(static_cast<double>(expr.coefficients[i])) *
                Magnitude(expr.operands[i]);
    }
  } else if (IsConstantDivision(integer)) {
    result = Magnitude(expr.operands[0]) /
             static_cast<double>(expr.operands[1].value());
  } else {
    for (const Dim operand : expr.operands) {
      const double part = std::max(Magnitude(operand), 1.0);
      result = expr.kind == ExprKind::kProduct ? result * part
                                               : std::max(result, part);
    }
  }
  return result;
}

int64_t KnownFactor(Dim integer) {
  const Congruence congruence = CongruenceOf(integer);
  return std::max<int64_t>(Gcd(congruence.modulus, congruence.remainder), 1);
}

Dim ToElement(DataType dtype, Dim numerator, Dim denominator = 1) {
  if (numerator.is_unknown() || denominator.is_unknown()) return Dim::Unknown();
  const int64_t common = Gcd(KnownFactor(numerator), KnownFactor(denominator));
  const Ratio ratio = {FloorDiv(numerator, common),
                       FloorDiv(denominator, common)};
  if (ratio.numerator.is_unknown() || ratio.denominator.is_unknown())
    return Dim::Unknown();
  // Factors of two go to the exponent, and cost no digit.
  const int free_digits =
      IsExact(ratio) ? std::countr_zero<uint64_t>(KnownFactor(ratio.numerator))
                     : 0;
  const int digits = dtype == DataType::kFloat32
                         ? std::numeric_limits<float>::digits
                         : std::numeric_limits<double>::digits;
  if (Magnitude(ratio.numerator) * kRoomForSizes >
      std::ldexp(1.0, digits + free_digits)) {
    return Dim::Unknown();
  }
  if (ratio.numerator.is_formula() || ratio.denominator.is_formula())
    return FloatElement(ratio);
  return Rounded(dtype, static_cast<double>(ratio.numerator.value()) /
                            static_cast<double>(ratio.denominator.value()));
}

std::optional<Ratio> ToRatio(Dim element) {
  const std::optional<double> number = AsFloat(element);
  if (!number) return AsRatio(element);
  for (int shift = 0; shift < 63; ++shift) {
    const double scaled = std::ldexp(*number, shift);
    if (scaled == std::floor(scaled) && std::abs(scaled) < 0x1p62)
      return Ratio{static_cast<int64_t>(scaled), int64_t{1} << shift};
  }
  return std::nullopt;
}

Dim RoundHalfToEven(const Ratio& ratio) {
  const auto [n, d] = ratio;
  if (Mod(d, 2) == 1) return FloorDiv(2 * n + d, 2 * d);
  return FloorDiv(2 * n + d, 4 * d) + CeilDiv(2 * n - d, 4 * d);
}

Dim Divide(Context& c, DataType dtype, Dim a, Dim b) {
  if (c.Proves(Gt(b, 0))) return ToElement(dtype, a, b);
  return c.Proves(Lt(b, 0)) ? ToElement(dtype, -a, -b) : Dim::Unknown();
}

Dim ComputeExactRatios(Context& c, Operation operation, DataType dtype, Ratio a,
                       Ratio b) {
  if (operation == kMul) {
    return ToElement(dtype, a.numerator * b.numerator,
                     a.denominator * b.denominator);
  }
  const Dim unit = Max(a.denominator, b.denominator);
  const Dim x = a.numerator * FloorDiv(unit, a.denominator);
  const Dim y = b.numerator * FloorDiv(unit, b.denominator);
  if (IsComparison(operation))
    return ComputeInteger(c, operation, DataType::kInt64, x, y);
  switch (operation) {
    case kDiv:
      return Divide(c, dtype, x, y);
    case kFloorDiv:
      return ComputeFloat(c, kFloor, dtype, Divide(c, dtype, x, y));
    case kTruncateMod:
    case kFloorMod:
      if (!c.Proves(Ne(y, 0))) return Dim::Unknown();
      [[fallthrough]];
    case kAdd:
    case kSub:
    case kMin:
    case kMax:
      return ToElement(
          dtype,
          c.Simplify(ComputeInteger(c, operation, DataType::kInt64, x, y)),
          unit);
    default:
      return Dim::Unknown();
  }
}

Dim ComputeRatios(Context& c, Operation operation, DataType dtype, Ratio a,
                  Ratio b) {
  const auto [n, d] = a;
  switch (operation) {
    case kNeg:
      return ToElement(dtype, -n, d);
    case kAbs:
      return ToElement(dtype, c.Simplify(Abs(n)), d);
    case kSign:
      return ToElement(dtype, ComputeInteger(c, kSign, DataType::kInt64, n));
    case kFloor:
      return ToElement(dtype, FloorDiv(n, d));
    case kCeil:
      return ToElement(dtype, CeilDiv(n, d));
    case kRound:
      return ToElement(dtype, RoundHalfToEven(a));
    default:
      return IsExact(a) && IsExact(b)
                 ? ComputeExactRatios(c, operation, dtype, a, b)
                 : Dim::Unknown();
  }
}

}  // namespace

Dim ComputeFloat(Context& c, Operation operation, DataType dtype, Dim a,
                 Dim b) {
  if (!IsFollowed(dtype) || a.is_unknown() || b.is_unknown())
    return Dim::Unknown();
  if (operation == kSquare) return ComputeFloat(c, kMul, dtype, a, a);
  if (operation == kSquaredDifference)
    return ComputeFloat(c, kSquare, dtype, ComputeFloat(c, kSub, dtype, a, b));
  const std::optional<double> left = AsFloat(a);
  const std::optional<double> right = AsFloat(b);
  if (left && right) return ComputeNumbers(c, operation, dtype, *left, *right);
  const std::optional<Ratio> x = ToRatio(a);
  const std::optional<Ratio> y = ToRatio(b);
  return x && y ? ComputeRatios(c, operation, dtype, *x, *y) : Dim::Unknown();
}

Dim IntegerToFloat(Dim integer, DataType to) {
  if (!IsFollowed(to)) return Dim::Unknown();
  if (!integer.is_constant()) return ToElement(to, integer);
  return FloatElement(to == DataType::kFloat32
                          ? static_cast<float>(integer.value())
                          : static_cast<double>(integer.value()));
}

Dim FloatToFloat(Dim element, DataType from, DataType to) {
  if (!IsFollowed(to)) return Dim::Unknown();
  if (const std::optional<double> number = AsFloat(element))
    return IsOrdinary(from, *number) ? Rounded(to, *number) : Dim::Unknown();
  const std::optional<Ratio> ratio = AsRatio(element);
  // Widening does not undo a rounding.
  if (!ratio || (to == DataType::kFloat64 && !IsExact(*ratio)))
    return Dim::Unknown();
  return ToElement(to, ratio->numerator, ratio->denominator);
}

Dim FloatToInteger(Context& c, Dim element, DataType to) {
  const std::optional<Ratio> ratio = ToRatio(element);
  if (!ratio) return Dim::Unknown();
  if (to == DataType::kBool) return FitInteger(c, to, ratio->numerator);
  const Dim whole = ComputeInteger(c, kTruncateDiv, DataType::kInt64,
                                   ratio->numerator, ratio->denominator);
  // Out of range, the conversion is undefined.
  return FitInteger(c, to, whole) == whole ? whole : Dim::Unknown();
}

}  // namespace tshape::rules
