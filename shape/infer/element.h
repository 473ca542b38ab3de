#ifndef SHAPE_INFER_ELEMENT_H_
#define SHAPE_INFER_ELEMENT_H_

#include <bit>
#include <cstdint>
#include <optional>

#include "shape/symbolic/arena.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/expr.h"

// Inference holds every element of a small tensor as a Dim, so that operators
// which only move elements need not know their type. An integer is the Dim
// itself, a bool is a Condition's indicator (0 or 1), and a float is encoded
// and decoded by the functions here. Dim::Unknown() is an unknown element of
// any type.
namespace tshape {

// `value` must already be rounded to the tensor's type.
inline Dim FloatElement(double value) { return std::bit_cast<int64_t>(value); }

inline std::optional<double> AsFloat(Dim element) {
  if (!element.is_constant()) return std::nullopt;
  return std::bit_cast<double>(element.value());
}

// A float element that depends on symbols, such as `h/2`: the float nearest to
// `numerator / denominator`. At least one of the two is a formula.
struct Ratio {
  Dim numerator;
  Dim denominator;
};

inline Dim FloatElement(Ratio ratio) {
  return MakeExpr(ExprKind::kRatio, {ratio.numerator, ratio.denominator});
}

inline std::optional<Ratio> AsRatio(Dim element) {
  if (!Is(element, ExprKind::kRatio)) return std::nullopt;
  return Ratio{element.expr().operands[0], element.expr().operands[1]};
}

// Whether a bool or integer element is true, that is, not zero.
inline Condition AsCondition(Dim element) { return Ne(element, 0); }

}  // namespace tshape

#endif  // SHAPE_INFER_ELEMENT_H_
