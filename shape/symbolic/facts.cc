// What Facts stores, and how an assumption adds to it.

#include "shape/symbolic/facts.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/expr.h"
#include "shape/symbolic/interval.h"
#include "shape/symbolic/periodic.h"
#include "shape/symbolic/polynomial.h"
#include "shape/symbolic/transform.h"

namespace tshape {
namespace {

// A formula as scale * subject + offset, so that 2*a - 2*b + 1 and b - a are
// statements about one subject.
struct Scaled {
  Dim subject;
  int64_t scale;
  int64_t offset;
};

Scaled SubjectOf(Dim formula) {
  const Polynomial sum(formula);
  const int64_t scale =
      sum.terms()[0].coefficient < 0 ? -sum.Content() : sum.Content();
  return {sum.TermsOver(scale).ToDim(), scale, sum.constant()};
}

// Whether rewriting `monomial` as `value` makes formulas plainer, and cannot go
// on for ever. A symbol may be replaced by earlier symbols, never by later
// ones.
bool IsPlainer(Dim value, Dim monomial) {
  if (!value.is_formula()) return value.is_constant();
  const Expr& from = monomial.expr();
  const Expr& to = value.expr();
  if (to.has_symbolic_divisor || to.last_symbol > from.last_symbol ||
      Occurs(monomial, value) || (from.is_condition() && !to.is_condition()))
    return false;
  if (from.kind == ExprKind::kSymbol) return true;
  return to.size < from.size ||
         (to.size == from.size && to.last_symbol < from.last_symbol);
}

}  // namespace

Facts::Fact Facts::Find(Dim subject) const {
  const auto found = facts_.find(subject);
  return found == facts_.end() ? Fact{} : found->second;
}

void Facts::Store(Dim subject, const Fact& fact) {
  Fact& stored = facts_[subject];
  history_.emplace_back(subject, stored);
  stored = fact;
  const Expr& expr = subject.expr();
  symbol_bits_ |= expr.symbol_bits;
  if (expr.first_symbol != expr.last_symbol) {
    is_related_.resize(
        std::max<size_t>(is_related_.size(), expr.last_symbol + 1));
    for (const Dim symbol : SymbolsOf(subject))
      is_related_[symbol.expr().last_symbol] = true;
  }
  ClearCaches();
}

void Facts::ForgetSince(size_t mark) {
  if (history_.size() == mark) return;
  for (; history_.size() > mark; history_.pop_back())
    facts_[history_.back().first] = history_.back().second;
  ClearCaches();
}

void Facts::ClearCaches() {
  rewritten_.clear();
  ranges_.clear();
}

Interval Facts::Range(Dim dim) {
  if (!dim.is_formula() || (dim.expr().symbol_bits & symbol_bits_) == 0)
    return RangeOf(dim);
  if (const auto found = ranges_.find(dim); found != ranges_.end())
    return found->second;
  const Expr& expr = dim.expr();
  Interval range = Intersect(
      expr.range,
      RangeFromOperands(expr, [this](Dim operand) { return Range(operand); }));
  if (expr.kind != ExprKind::kSum) {
    const Fact fact = Find(dim);
    range = Tighten(Intersect(range, fact.range), fact.congruence);
  } else if (expr.operands.size() > 1) {
    const Scaled scaled = SubjectOf(dim);
    range = Intersect(
        range, Find(scaled.subject).range * Interval::Point(scaled.scale) +
                   Interval::Point(scaled.offset));
  }
  return ranges_[dim] = range;
}

void Facts::Assume(Condition condition) {
  const Dim indicator = Simplify(condition).indicator();
  if (!indicator.is_formula()) return;
  condition = Condition::FromIndicator(indicator);
  const Expr& expr = indicator.expr();
  const Dim operand = expr.operands[0];
  if (expr.kind == ExprKind::kAll) {
    for (const Dim part : expr.operands) Assume(Condition::FromIndicator(part));
  } else if (expr.kind != ExprKind::kAny && AssumePeriodic(condition)) {
    return;
  } else if (expr.kind == ExprKind::kIsNonNegative) {
    AssumeRange(operand, Interval::AtLeast(0));
  } else if (expr.kind == ExprKind::kIsZero) {
    AssumeZero(operand);
  } else {
    if (IsChoiceOfEqualities(condition)) AssumeCommonOrder(expr);
    AssumeRange((!condition).indicator(), Interval::Point(0));
    AssumeRange(indicator, Interval::Point(1));
  }
}

void Facts::AssumeRange(Dim dim, Interval range) {
  if (!dim.is_formula()) return;
  const Scaled scaled = SubjectOf(dim);
  if (!scaled.subject.is_formula()) return;
  const Interval sign = Interval::Point(scaled.scale < 0 ? -1 : 1);
  const int64_t scale = scaled.scale < 0 ? -scaled.scale : scaled.scale;
  range = (range + Interval::Point(scaled.offset) * Interval::Point(-1)) * sign;
  Fact fact = Find(scaled.subject);
  fact.range = Intersect(fact.range, FloorDiv(range + Interval{scale - 1, 0},
                                              Interval::Point(scale)));
  Store(scaled.subject, fact);
  if (fact.range.min < 1 || !Is(scaled.subject, ExprKind::kProduct)) return;
  for (const Dim factor : scaled.subject.expr().operands) {
    if (Range(factor).min == 0) Assume(Ge(factor, 1));
  }
}

void Facts::AssumeZero(Dim dim) {
  AssumeRange(dim, Interval::Point(0));
  const Polynomial sum(dim);
  if (sum.terms().size() == 1) return;
  for (const Term& term : sum.terms()) {
    if (term.coefficient != 1 && term.coefficient != -1) continue;
    const Dim value = term.monomial - dim * term.coefficient;
    // Do not rewrite c*d as a*b, since a division by c would then no longer
    // cancel. Record the two as twins instead.
    if (Is(term.monomial, ExprKind::kProduct) &&
        Is(value, ExprKind::kProduct) &&
        (term.monomial.expr().symbol_bits & value.expr().symbol_bits) == 0) {
      Fact fact = Find(term.monomial);
      fact.twin = value;
      Store(term.monomial, fact);
    } else if (IsPlainer(value, term.monomial)) {
      return Replace(term.monomial, value);
    }
  }
}

// `a == b or b == 1` gives `b <= a`, and so max(a, b) is a.
void Facts::AssumeCommonOrder(const Expr& any) {
  for (const Dim equality : any.operands) {
    if (!HasSeveralSymbols(equality)) continue;
    for (const int sign : {1, -1}) {
      const Condition order = Ge(equality.expr().operands[0] * sign, 0);
      const auto implies_order = [&](Dim other) {
        if (other == equality) return true;
        const Scope scope(*this);
        Assume(Condition::FromIndicator(other));
        return Proves(order);
      };
      // An order that has cases of its own could lead back here.
      if (Is(order.indicator(), ExprKind::kIsNonNegative) &&
          std::ranges::all_of(any.operands, implies_order))
        AssumeRange(order.indicator().expr().operands[0], Interval::AtLeast(0));
    }
  }
}

void Facts::Replace(Dim monomial, Dim value) {
  const Interval range = Range(monomial);
  Fact fact = Find(monomial);
  fact.replacement = value;
  Store(monomial, fact);
  // What was known of the monomial now belongs to its value.
  if (range.has_min()) Assume(Ge(value, range.min));
  if (range.has_max()) Assume(Le(value, range.max));
}

void Facts::Define(Dim symbol, Dim value) {
  const Congruence known = Find(symbol).congruence;
  Replace(symbol, value);
  Assume(Eq(Mod(value, known.modulus), known.remainder));
}

bool Facts::AssumePeriodic(Condition comparison) {
  const Dim symbol = FirstSymbolOf(comparison.indicator());
  Fact fact = Find(symbol);
  const std::optional<PeriodicSolution> solution =
      SolvePeriodic(comparison, fact.congruence);
  if (!solution || !solution->values) return false;
  fact.congruence = *solution->values;
  Store(symbol, fact);
  return true;
}

}  // namespace tshape
