#include "shape/symbolic/dim.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>

#include "absl/container/inlined_vector.h"
#include "shape/core/checked.h"
#include "shape/symbolic/arena.h"
#include "shape/symbolic/expr.h"
#include "shape/symbolic/interval.h"
#include "shape/symbolic/polynomial.h"

namespace tshape {
namespace {

using Operands = absl::InlinedVector<Dim, 4>;

// Appends the operands that `dim` contributes to a min (or max).
// `min(a, b) + c` contributes `a + c` and `b + c`, so that chains of slices and
// clamps stay flat.
void Flatten(ExprKind kind, Dim dim, Operands& operands) {
  const Polynomial sum(dim);
  if (sum.terms().size() != 1 || sum.terms()[0].coefficient < 0 ||
      !Is(sum.terms()[0].monomial, kind)) {
    operands.push_back(dim);
    return;
  }
  const Term& term = sum.terms()[0];
  for (const Dim operand : term.monomial.expr().operands) {
    operands.push_back(operand * term.coefficient + sum.constant());
  }
}

Dim Extreme(ExprKind kind, Dim a, Dim b) {
  if (a == b) return a;
  if (a.is_unknown() || b.is_unknown()) return Dim::Unknown();
  const auto wins = [kind](Dim x, Dim y) {
    if (kind == ExprKind::kMin) std::swap(x, y);
    if (x != y && Is(x, ExprKind::kSymbol) && Is(y, ExprKind::kSymbol))
      return RangeOf(x).min >= RangeOf(y).max;
    return RangeOf(x - y).min >= 0;
  };
  if (wins(a, b)) return a;
  if (wins(b, a)) return b;
  // The operands of `a` were compared with each other when `a` was made.
  Operands kept;
  Flatten(kind, a, kept);
  Operands candidates;
  Flatten(kind, b, candidates);
  for (const Dim candidate : candidates) {
    if (std::ranges::any_of(kept,
                            [&](Dim other) { return wins(other, candidate); }))
      continue;
    kept.erase(
        std::remove_if(kept.begin(), kept.end(),
                       [&](Dim other) { return wins(candidate, other); }),
        kept.end());
    kept.push_back(candidate);
  }
  if (kept.size() == 1) return kept[0];
  std::ranges::sort(kept, OrderedBefore);
  return MakeExpr(kind, kept);
}

// Divides a sum that has no coefficient that `divisor` divides, and whose
// constant is in [0, divisor).
Dim DivideRemainder(const Polynomial& sum, int64_t divisor) {
  const Dim dividend = sum.ToDim();
  if (!dividend.is_formula()) return dividend.is_unknown() ? dividend : 0;
  if (const Interval range =
          FloorDiv(RangeOf(dividend), Interval::Point(divisor));
      range.is_point()) {
    return range.min;
  }
  if (sum.terms()[0].coefficient < 0)
    return -FloorDiv(Dim(divisor - 1) - dividend, divisor);
  if (const int64_t common = Gcd(sum.Content(), divisor); common > 1) {
    return FloorDiv(sum.TermsOver(common).ToDim() + sum.constant() / common,
                    divisor / common);
  }
  for (const Term& term : sum.terms()) {
    if (!IsConstantDivision(term.monomial) ||
        (term.coefficient != 1 && term.coefficient != -1))
      continue;
    // (n//d + rest)//e == (n + d*rest)//(d*e), and -(n//d) == (d - 1 - n)//d.
    const Dim inner = term.monomial.expr().operands[0];
    const Dim by = term.monomial.expr().operands[1];
    const Dim rest = dividend - term.monomial * term.coefficient;
    return FloorDiv(
        (term.coefficient == 1 ? inner : by - 1 - inner) + by * rest,
        by * divisor);
  }
  if (const Term& term = sum.terms()[0]; sum.terms().size() == 1) {
    const Expr& clamp = term.monomial.expr();
    if ((clamp.kind == ExprKind::kMin || clamp.kind == ExprKind::kMax) &&
        clamp.operands.size() == 2 && clamp.operands[1].is_constant()) {
      const auto divided = [&](Dim x) {
        return FloorDiv(x * term.coefficient + sum.constant(), divisor);
      };
      return Extreme(clamp.kind, divided(clamp.operands[0]),
                     divided(clamp.operands[1]));
    }
  }
  return MakeExpr(ExprKind::kFloorDiv, {dividend, divisor});
}

Dim DivideByConstant(Dim a, int64_t divisor) {
  // If `a` takes only two adjacent values, as `h % 2` does, the quotient is
  // linear in `a` and needs no division.
  if (const Interval range = RangeOf(a); range.has_min() && range.has_max() &&
                                         range.min + 1 == range.max &&
                                         range.max % divisor == 0) {
    return a - range.max + range.max / divisor;
  }
  const Polynomial sum(a);
  Polynomial whole(*CheckedFloorDiv(sum.constant(), divisor));
  Polynomial remainder(*CheckedMod(sum.constant(), divisor));
  for (const Term& term : sum.terms()) {
    if (term.coefficient % divisor == 0) {
      whole.AddTerm(term.monomial, term.coefficient / divisor);
    } else {
      remainder.AddTerm(term.monomial, term.coefficient);
    }
  }
  whole.Add(Polynomial(DivideRemainder(remainder, divisor)));
  return whole.ToDim();
}

Dim DivideByFormula(Dim a, Dim b) {
  const Polynomial divisor(b);
  if (divisor.terms()[0].coefficient < 0) return FloorDiv(-a, -b);
  const int64_t content = Gcd(divisor.Content(), divisor.constant());
  const Division division = DividePolynomials(a, FloorDiv(b, content));
  if (division.remainder == 0) return FloorDiv(division.quotient, content);

  const Polynomial dividend(a);
  if (const int64_t common =
          Gcd(content, Gcd(dividend.Content(), dividend.constant()));
      common > 1) {
    return FloorDiv(FloorDiv(a, common), FloorDiv(b, common));
  }
  for (const Dim atom : AtomsOf(b)) {
    const Division top = DividePolynomials(a, atom);
    const Division bottom = DividePolynomials(b, atom);
    if (top.remainder == 0 && bottom.remainder == 0)
      return FloorDiv(top.quotient, bottom.quotient);
  }
  return MakeExpr(ExprKind::kFloorDiv, {a, b});
}

// A formula plus an integer, whose terms need not be sorted again.
Dim Shifted(Dim formula, Dim constant) {
  static constexpr int64_t kOne[] = {1};
  Expr sum = {
      .kind = ExprKind::kSum, .operands = {&formula, 1}, .coefficients = kOne};
  if (const Expr& old = formula.expr(); old.kind == ExprKind::kSum) {
    sum.operands = old.operands;
    sum.coefficients = old.coefficients;
    constant += old.constant;
  }
  if (constant.is_unknown()) return constant;
  if (constant == 0 && sum.operands.size() == 1 && sum.coefficients[0] == 1)
    return sum.operands[0];
  sum.constant = constant.value();
  return formula.expr().arena->Intern(sum);
}

}  // namespace

namespace symbolic_internal {

Dim AddScaled(Dim a, Dim b, int64_t factor) {
  if (b == 0) return a;
  if (a.is_formula() && b.is_constant()) return Shifted(a, b * factor);
  if (a == b && factor == -1 && !a.is_unknown()) return 0;
  Polynomial sum(a);
  sum.Add(Polynomial(b), factor);
  return sum.ToDim();
}

Dim Multiply(Dim a, Dim b) {
  if (a == 0 || b == 1) return a;
  if (b == 0 || a == 1) return b;
  return Polynomial(a).Times(Polynomial(b)).ToDim();
}

}  // namespace symbolic_internal

Dim FloorDiv(Dim a, Dim b) {
  if (a.is_constant() && b.is_constant())
    return Dim::OrUnknown(CheckedFloorDiv(a.value(), b.value()));
  if (a.is_unknown() || b.is_unknown() || b == 0) return Dim::Unknown();
  if (b == 1) return a;
  if (b.is_formula()) return DivideByFormula(a, b);
  return b.value() < 0 ? FloorDiv(-a, -b) : DivideByConstant(a, b.value());
}

Dim Mod(Dim a, Dim b) {
  if (a.is_constant() && b.is_constant())
    return Dim::OrUnknown(CheckedMod(a.value(), b.value()));
  return a - b * FloorDiv(a, b);
}

Dim Min(Dim a, Dim b) {
  if (a.is_constant() && b.is_constant()) return std::min(a.value(), b.value());
  return Extreme(ExprKind::kMin, a, b);
}

Dim Max(Dim a, Dim b) {
  if (a.is_constant() && b.is_constant()) return std::max(a.value(), b.value());
  return Extreme(ExprKind::kMax, a, b);
}

}  // namespace tshape
