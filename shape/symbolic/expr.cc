#include "shape/symbolic/expr.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <tuple>
#include <utility>

#include "absl/container/inlined_vector.h"
#include "absl/functional/function_ref.h"
#include "shape/core/checked.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/interval.h"
#include "shape/symbolic/polynomial.h"

namespace tshape {
namespace {

using RangeFunction = absl::FunctionRef<Interval(Dim)>;

// Writes each n//d as (n - remainder)/d, so that what the terms share cancels:
// this is what bounds h - 2*(h//2).
Interval RelaxedRange(const Expr& sum, RangeFunction range_of) {
  int64_t scale = 1;
  for (const Dim term : sum.operands) {
    if (!IsConstantDivision(term)) continue;
    const int64_t divisor = term.expr().operands[1].value();
    const std::optional<int64_t> multiple =
        CheckedMul(scale, divisor / Gcd(scale, divisor));
    if (!multiple) return {};
    scale = *multiple;
  }
  if (scale == 1) return {};

  Polynomial scaled;
  scaled.Add(Polynomial(sum.constant), scale);
  Interval range = Interval::Point(0);
  for (int i = 0; i < sum.operands.size(); ++i) {
    Dim term = sum.operands[i];
    int64_t divisor = 1;
    if (IsConstantDivision(term)) {
      divisor = term.expr().operands[1].value();
      term = term.expr().operands[0];
    }
    const std::optional<int64_t> factor =
        CheckedMul(sum.coefficients[i], scale / divisor);
    if (!factor) return {};
    scaled.Add(Polynomial(term), *factor);
    range = range + Interval{1 - divisor, 0} * Interval::Point(*factor);
  }
  if (scaled.is_unknown()) return {};
  range = range + Interval::Point(scaled.constant());
  for (const Term& term : scaled.terms()) {
    range = range + range_of(term.monomial) * Interval::Point(term.coefficient);
  }
  return FloorDiv(range + Interval{scale - 1, 0}, Interval::Point(scale));
}

}  // namespace

Interval RangeFromOperands(const Expr& expr, RangeFunction range_of) {
  const auto fold = [&](Interval (*combine)(Interval, Interval)) {
    Interval range = range_of(expr.operands[0]);
    for (const Dim operand : expr.operands.subspan(1))
      range = combine(range, range_of(operand));
    return range;
  };
  switch (expr.kind) {
    case ExprKind::kSum: {
      Interval range = Interval::Point(expr.constant);
      for (int i = 0; i < expr.operands.size(); ++i) {
        range = range + range_of(expr.operands[i]) *
                            Interval::Point(expr.coefficients[i]);
      }
      if (expr.operands.size() == 1) return range;
      return Tighten(Intersect(range, RelaxedRange(expr, range_of)),
                     expr.congruence);
    }
    case ExprKind::kProduct:
      return fold(operator*);
    case ExprKind::kSymbol:
      return expr.symbol->range;
    case ExprKind::kFloorDiv:
      return fold(FloorDiv);
    case ExprKind::kMin:
      return fold(Min);
    case ExprKind::kMax:
      return fold(Max);
    case ExprKind::kRatio:
      return {};
    default:
      return {0, 1};
  }
}

bool OrderedBefore(Dim a, Dim b) {
  if (!a.is_formula() || !b.is_formula()) return a.is_formula();
  const Expr& x = a.expr();
  const Expr& y = b.expr();
  return std::tie(x.first_symbol, x.size, x.last_symbol, x.hash) <
         std::tie(y.first_symbol, y.size, y.last_symbol, y.hash);
}

bool Occurs(Dim part, Dim whole) {
  if (part == whole) return true;
  if (!whole.is_formula() || whole.expr().size <= part.expr().size)
    return false;
  return std::ranges::any_of(whole.expr().operands, [&](Dim operand) {
    return Occurs(part, operand);
  });
}

}  // namespace tshape
