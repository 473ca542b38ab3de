#ifndef SHAPE_INFER_ELEMENT_H_
#define SHAPE_INFER_ELEMENT_H_

#include <bit>
#include <cstdint>
#include <optional>

#include "shape/symbolic/arena.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/expr.h"

// Every element that inference follows is a Dim, so that operators which only
// move elements need not know their type. Dim::Unknown() is an unknown element
// of any type. Otherwise an integer is itself, a bool is a Condition's
// indicator, and a float is made and read by the functions here.
namespace tshape {

// `value` must already be rounded to the tensor's type.
inline Dim FloatElement(double value) { return std::bit_cast<int64_t>(value); }

inline std::optional<double> AsFloat(Dim element) {
  if (!element.is_constant()) return std::nullopt;
  return std::bit_cast<double>(element.value());
}

// The float nearest to a quotient of integers, of which one at least is a
// formula.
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

// Of a bool or an integer.
inline Condition AsCondition(Dim element) { return Ne(element, 0); }

}  // namespace tshape

#endif  // SHAPE_INFER_ELEMENT_H_
