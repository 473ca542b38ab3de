#include "shape/symbolic/condition.h"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <optional>

#include "absl/container/inlined_vector.h"
#include "absl/types/span.h"
#include "shape/core/checked.h"
#include "shape/core/limits.h"
#include "shape/symbolic/arena.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/expr.h"
#include "shape/symbolic/interval.h"
#include "shape/symbolic/polynomial.h"

namespace tshape {
namespace {

Condition Make(ExprKind kind, absl::Span<const Dim> operands) {
  return Condition::FromIndicator(MakeExpr(kind, operands));
}

absl::Span<const Dim> PartsOf(const Dim& indicator, ExprKind kind) {
  return Is(indicator, kind) ? indicator.expr().operands
                             : absl::MakeConstSpan(&indicator, 1);
}

template <typename Test>
Condition AllOf(absl::Span<const Dim> operands, Test test) {
  Condition all = true;
  for (const Dim operand : operands) all = all && test(operand);
  return all;
}

template <typename Test>
Condition AnyOf(absl::Span<const Dim> operands, Test test) {
  Condition any = false;
  for (const Dim operand : operands) any = any || test(operand);
  return any;
}

// Judges by form alone, and so misses most implications.
bool Implies(Dim a, Dim b) {
  if (a == b) return true;
  const Expr& x = a.expr();
  const Expr& y = b.expr();
  if (y.kind == ExprKind::kAny) return std::ranges::count(y.operands, a) != 0;
  if (x.kind == ExprKind::kAll) return std::ranges::count(x.operands, b) != 0;
  if (x.symbol_bits != y.symbol_bits || x.kind == ExprKind::kAny ||
      y.kind == ExprKind::kAll)
    return false;
  if (x.kind == ExprKind::kIsNonZero || y.kind == ExprKind::kIsZero)
    return false;
  const bool exact = x.kind == ExprKind::kIsZero;
  const Dim above = y.operands[0] - x.operands[0];
  const Dim below = y.operands[0] + x.operands[0];
  if (y.kind == ExprKind::kIsNonNegative) {
    return RangeOf(above).min >= 0 || (exact && RangeOf(below).min >= 0);
  }
  return RangeOf(above).min > 0 || RangeOf(below).max < 0 ||
         (exact && !RangeOf(above).Contains(0));
}

bool IsComparison(Dim indicator) {
  return !Is(indicator, ExprKind::kAll) && !Is(indicator, ExprKind::kAny);
}

Condition Connect(ExprKind kind, Condition a, Condition b) {
  const bool all = kind == ExprKind::kAll;
  const Condition decisive = !all;
  if (a == decisive || b == decisive) return decisive;
  if (a.indicator().is_constant()) return b;
  if (b.indicator().is_constant()) return a;
  if (a.is_unknown() || b.is_unknown()) return Condition::Unknown();

  if (all && Is(a.indicator(), ExprKind::kIsNonNegative) &&
      Is(b.indicator(), ExprKind::kIsNonNegative)) {
    const Dim margin = a.indicator().expr().operands[0];
    if (margin + b.indicator().expr().operands[0] == 0) return Eq(margin, 0);
  }

  const auto covers = [all](Dim x, Dim y) {
    return all ? Implies(x, y) : Implies(y, x);
  };
  const Dim left = a.indicator();
  const Dim right = b.indicator();
  absl::InlinedVector<Dim, 4> kept(PartsOf(left, kind).begin(),
                                   PartsOf(left, kind).end());
  for (const Dim part : PartsOf(right, kind)) {
    const Dim opposite = IsComparison(part)
                             ? (!Condition::FromIndicator(part)).indicator()
                             : Dim::Unknown();
    if (opposite.is_formula() && std::ranges::any_of(kept, [&](Dim other) {
          return covers(other, opposite);
        })) {
      return decisive;
    }
    if (std::ranges::any_of(kept,
                            [&](Dim other) { return covers(other, part); }))
      continue;
    kept.erase(std::remove_if(kept.begin(), kept.end(),
                              [&](Dim other) { return covers(part, other); }),
               kept.end());
    kept.push_back(part);
  }
  if (kept.size() == 1) return Condition::FromIndicator(kept[0]);
  if (kept.size() > limits::kConditionCases) return Condition::Unknown();
  std::ranges::sort(kept, OrderedBefore);
  return Make(kind, kept);
}

// `atom >= bound` in terms of the atom's operands, where that is simpler.
std::optional<Condition> AtomAtLeast(Dim atom, Dim bound) {
  const Expr& expr = atom.expr();
  const auto at_least = [&](Dim operand) { return Ge(operand, bound); };
  if (IsConstantDivision(atom))
    return Ge(expr.operands[0], bound * expr.operands[1]);
  if (expr.kind == ExprKind::kMin) return AllOf(expr.operands, at_least);
  if (expr.kind == ExprKind::kMax) return AnyOf(expr.operands, at_least);
  if (expr.kind == ExprKind::kProduct && bound == 1 &&
      std::ranges::all_of(
          expr.operands, [](Dim factor) { return RangeOf(factor).min >= 0; })) {
    return AllOf(expr.operands, at_least);
  }
  return std::nullopt;
}

// Likewise for `atom == value`, which is in the atom's range.
std::optional<Condition> AtomEquals(Dim atom, Dim value) {
  const Expr& expr = atom.expr();
  if (expr.is_condition()) {
    return value == 1 ? Condition::FromIndicator(atom)
                      : !Condition::FromIndicator(atom);
  }
  if (IsConstantDivision(atom)) {
    const Dim least = value * expr.operands[1];
    return Ge(expr.operands[0], least) &&
           Lt(expr.operands[0], least + expr.operands[1]);
  }
  if ((expr.kind == ExprKind::kMin || expr.kind == ExprKind::kMax) &&
      expr.operands.size() == 2 && expr.operands[1].is_constant()) {
    if (value != expr.operands[1]) return Eq(expr.operands[0], value);
    return expr.kind == ExprKind::kMin ? Ge(expr.operands[0], value)
                                       : Le(expr.operands[0], value);
  }
  if (expr.kind == ExprKind::kProduct && value == 1 &&
      std::ranges::all_of(
          expr.operands, [](Dim factor) { return RangeOf(factor).min >= 0; })) {
    return AllOf(expr.operands, [](Dim factor) { return Eq(factor, 1); });
  }
  return std::nullopt;
}

// Simplifies `dim == 0` if it says that a min or max equals one of its own
// operands: `a == max(a, b)` becomes `b <= a`.
std::optional<Condition> ExtremeIsOperand(Dim dim, const Term& term) {
  const Expr& extreme = term.monomial.expr();
  const bool is_max = extreme.kind == ExprKind::kMax;
  if ((!is_max && extreme.kind != ExprKind::kMin) ||
      (term.coefficient != 1 && term.coefficient != -1))
    return std::nullopt;
  const Dim winner = term.monomial - dim * term.coefficient;
  const absl::Span<const Dim> winners = PartsOf(winner, extreme.kind);
  if (!std::ranges::all_of(winners, [&](Dim part) {
        return std::ranges::count(extreme.operands, part) != 0;
      }))
    return std::nullopt;
  return AllOf(extreme.operands, [&](Dim other) {
    if (std::ranges::count(winners, other) != 0) return Condition(true);
    return is_max ? Le(other, winner) : Ge(other, winner);
  });
}

}  // namespace

namespace symbolic_internal {

Condition IsZero(Dim dim) {
  if (!dim.is_formula())
    return dim.is_unknown() ? Condition::Unknown() : Condition(dim == 0);
  if (!RangeOf(dim).Contains(0) || !CongruenceOf(dim).Contains(0)) return false;
  const Polynomial sum(dim);
  const int64_t content =
      sum.terms()[0].coefficient < 0 ? -sum.Content() : sum.Content();
  if (content != 1) {
    if (CheckedMod(sum.constant(), content) != 0) return false;
    return IsZero(sum.TermsOver(content).ToDim() +
                  FloorDiv(sum.constant(), content));
  }
  if (sum.constant() == 0 && Is(sum.terms()[0].monomial, ExprKind::kProduct)) {
    for (const Dim atom : FactorsOf(sum.terms()[0].monomial)) {
      const Division division = DividePolynomials(dim, atom);
      if (division.remainder == 0)
        return IsZero(atom) || IsZero(division.quotient);
    }
  }
  if (sum.terms().size() == 1) {
    if (auto simpler =
            AtomEquals(sum.terms()[0].monomial, -Dim(sum.constant())))
      return *simpler;
  } else if (dim.expr().has_choice) {
    for (const Term& term : sum.terms()) {
      if (auto simpler = ExtremeIsOperand(dim, term)) return *simpler;
    }
  }
  return Make(ExprKind::kIsZero, {dim});
}

Condition IsNonNegative(Dim dim) {
  if (dim.is_unknown()) return Condition::Unknown();
  const Interval range = RangeOf(dim);
  if (range.min >= 0 || range.max < 0) return range.min >= 0;
  const Polynomial sum(dim);
  if (const int64_t content = sum.Content(); content != 1) {
    return IsNonNegative(sum.TermsOver(content).ToDim() +
                         FloorDiv(sum.constant(), content));
  }
  if (const Term& term = sum.terms()[0]; sum.terms().size() == 1) {
    const bool rising = term.coefficient > 0;
    const Dim bound = rising ? -Dim(sum.constant()) : Dim(sum.constant()) + 1;
    if (auto simpler = AtomAtLeast(term.monomial, bound))
      return rising ? *simpler : !*simpler;
  }
  return range.max == 0 ? IsZero(dim) : Make(ExprKind::kIsNonNegative, {dim});
}

}  // namespace symbolic_internal

Condition operator!(Condition a) {
  if (!a.indicator().is_formula())
    return a.is_unknown() ? a : Condition(a.is_false());
  const Expr& expr = a.indicator().expr();
  const Dim operand = expr.operands[0];
  const auto negate = [](Dim part) { return !Condition::FromIndicator(part); };
  switch (expr.kind) {
    case ExprKind::kAll:
      return AnyOf(expr.operands, negate);
    case ExprKind::kAny:
      return AllOf(expr.operands, negate);
    case ExprKind::kIsNonNegative:
      return Lt(operand, 0);
    case ExprKind::kIsNonZero:
      return Make(ExprKind::kIsZero, {operand});
    default:
      if (RangeOf(operand).min == 0) return Gt(operand, 0);
      if (RangeOf(operand).max == 0) return Lt(operand, 0);
      return Make(ExprKind::kIsNonZero, {operand});
  }
}

Condition operator&&(Condition a, Condition b) {
  return Connect(ExprKind::kAll, a, b);
}

Condition operator||(Condition a, Condition b) {
  return Connect(ExprKind::kAny, a, b);
}

absl::Span<const Dim> ConjunctsOf(const Dim& indicator) {
  return indicator == 1 ? absl::Span<const Dim>()
                        : PartsOf(indicator, ExprKind::kAll);
}

absl::Span<const Dim> CasesOf(const Dim& indicator) {
  return indicator == 0 ? absl::Span<const Dim>()
                        : PartsOf(indicator, ExprKind::kAny);
}

bool IsChoiceOfEqualities(Condition condition) {
  if (!Is(condition.indicator(), ExprKind::kAny)) return false;
  const Expr& any = condition.indicator().expr();
  return any.first_symbol != any.last_symbol && !any.has_symbolic_divisor &&
         any.size <= limits::kChoiceSize &&
         std::popcount(any.symbol_bits) <= limits::kCaseSymbols &&
         std::ranges::all_of(any.operands, [](Dim part) {
           return Is(part, ExprKind::kIsZero);
         });
}

Dim Select(Condition condition, Dim a, Dim b) {
  if (condition.is_true() || a == b) return a;
  if (condition.is_false()) return b;
  const Dim gain = a - b;
  if (gain.is_unknown()) return gain;
  if (Is(condition.indicator(), ExprKind::kIsNonNegative)) {
    const Dim margin = condition.indicator().expr().operands[0];
    if (gain == margin || gain == margin + 1) return Max(a, b);
    if (-gain == margin || -gain == margin + 1) return Min(a, b);
  }
  return b + condition.indicator() * gain;
}

Dim TruncateDiv(Dim a, Dim b) {
  const Dim by = Abs(b);
  return Select(Ge(b, 0), 1, -1) *
         (FloorDiv(Max(a, 0), by) - FloorDiv(Max(-a, 0), by));
}

}  // namespace tshape
