// How Facts simplifies formulas.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "absl/container/inlined_vector.h"
#include "absl/types/span.h"
#include "shape/core/limits.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/expr.h"
#include "shape/symbolic/facts.h"
#include "shape/symbolic/interval.h"
#include "shape/symbolic/periodic.h"
#include "shape/symbolic/polynomial.h"
#include "shape/symbolic/prover.h"
#include "shape/symbolic/transform.h"

namespace tshape {
namespace {

// If `dim` is an integer whenever some condition c inside it is false, moves c
// to the outside: `(c*h)//2` becomes `c*(h//2)`. So a size that is 0 for tiny
// inputs keeps the form `c*formula` from layer to layer.
Dim SplitCases(Dim dim) {
  const Expr& expr = dim.expr();
  if (!expr.has_choice || expr.kind == ExprKind::kSum ||
      expr.kind == ExprKind::kProduct || expr.kind == ExprKind::kAll ||
      expr.kind == ExprKind::kAny) {
    return dim;
  }
  for (const Dim operand : expr.operands) {
    for (const Dim atom : AtomsOf(operand)) {
      if (!atom.expr().is_condition()) continue;
      const auto where = [&](int truth) {
        return MapOperands(dim, [&](Dim part) {
          const std::optional<Linear> linear = AsLinear(part, atom);
          return linear ? linear->slope * truth + linear->rest : Dim::Unknown();
        });
      };
      const Dim off = where(0);
      if (!off.is_constant()) continue;
      // The formula is now evaluated even where the condition is false, and a
      // divisor may be 0 there.
      const Dim if_true = DefinedEverywhere(where(1));
      if (!expr.is_condition()) return off + atom * (if_true - off);
      const Condition holds = Condition::FromIndicator(atom);
      const Condition on = Condition::FromIndicator(if_true);
      return (off == 0 ? holds && on : !holds || on).indicator();
    }
  }
  return dim;
}

Dim MergeConditions(Dim product) {
  Condition all = true;
  Dim rest = 1;
  for (const Dim factor : product.expr().operands) {
    if (factor.expr().is_condition()) {
      all = all && Condition::FromIndicator(factor);
    } else {
      rest *= factor;
    }
  }
  return rest * all.indicator();
}

}  // namespace

Dim Facts::Rewrite(Dim dim, int depth) {
  if (!dim.is_formula() || depth > limits::kRewrites) return dim;
  const Expr& expr = dim.expr();
  if (((expr.symbol_bits & symbol_bits_) == 0 && !expr.has_choice) ||
      expr.kind == ExprKind::kRatio)
    return dim;
  // Cache `dim` as its own result first, so that a cycle of rewrites stops when
  // it comes back to `dim`.
  if (const auto [entry, is_new] = rewritten_.try_emplace(dim, dim); !is_new)
    return entry->second;

  Dim result = dim;
  if (expr.kind == ExprKind::kSymbol) {
    result = RewriteSymbol(dim, depth);
  } else {
    result =
        MapOperands(dim, [&](Dim operand) { return Rewrite(operand, depth); });
    if (result == dim || result.is_unknown()) result = Reduce(dim);
    if (result != dim) result = Rewrite(result, depth + 1);
  }
  return rewritten_[dim] = result.is_unknown() ? dim : result;
}

Dim Facts::RewriteSymbol(Dim symbol, int depth) {
  if (const Dim reduced = Reduce(symbol); reduced != symbol)
    return Rewrite(reduced, depth + 1);
  // Spelling out that h is 8*(h//8) lets the algebra do the rest.
  const Congruence congruence = Find(symbol).congruence;
  if (congruence.modulus == 1) return symbol;
  const Dim quotient = FloorDiv(symbol, congruence.modulus);
  const Dim reduced = Reduce(quotient);
  return (reduced == quotient ? quotient : Rewrite(reduced, depth + 1)) *
             congruence.modulus +
         congruence.remainder;
}

Dim Facts::Reduce(Dim dim) {
  if (!dim.is_formula()) return dim;
  if (const Interval range = Range(dim); range.is_point()) return range.min;
  if (const Dim replacement = Find(dim).replacement; !replacement.is_unknown())
    return replacement;
  if (const Dim split = SplitCases(dim); split != dim) return split;
  switch (dim.expr().kind) {
    case ExprKind::kProduct:
      return MergeConditions(dim);
    case ExprKind::kFloorDiv:
      return ReduceQuotient(dim);
    case ExprKind::kMin:
    case ExprKind::kMax:
      return ReduceExtreme(dim);
    case ExprKind::kIsZero:
    case ExprKind::kIsNonZero:
    case ExprKind::kIsNonNegative:
      return ReduceComparison(Condition::FromIndicator(dim)).indicator();
    default:
      return dim;
  }
}

Dim Facts::ReduceQuotient(Dim dim) {
  const absl::Span<const Dim> operands = dim.expr().operands;
  if (!operands[1].is_formula()) return dim;
  const Dim quotient = FloorDiv(Find(operands[0]).twin, operands[1]);
  return quotient.is_formula() && !quotient.expr().has_symbolic_divisor
             ? quotient
             : dim;
}

Dim Facts::ReduceExtreme(Dim dim) {
  const Expr& expr = dim.expr();
  if (expr.operands.size() > limits::kConditionCases) return dim;
  const bool is_max = expr.kind == ExprKind::kMax;
  absl::InlinedVector<Dim, 4> kept(expr.operands.begin(), expr.operands.end());
  const auto extreme_without = [&](size_t skipped) {
    Dim result = kept[skipped == 0 ? 1 : 0];
    for (size_t i = 0; i < kept.size(); ++i) {
      if (i != skipped)
        result = is_max ? Max(result, kept[i]) : Min(result, kept[i]);
    }
    return result;
  };
  for (int i = kept.size() - 1; i >= 0; --i) {
    const auto lead = [&](Dim other) {
      return is_max ? other - kept[i] : kept[i] - other;
    };
    const auto wins = [&](Dim other) {
      return other != kept[i] && IsNonNegative(lead(other));
    };
    // A fact may be about all the others together: c <= max(a, b).
    if (std::ranges::any_of(kept, wins) ||
        (kept.size() > 2 && kept.size() <= limits::kComparedOperands &&
         Range(lead(extreme_without(i))).min >= 0))
      kept.erase(kept.begin() + i);
  }
  return kept.size() == expr.operands.size() ? dim
                                             : extreme_without(kept.size());
}

Condition Facts::ReduceComparison(Condition comparison) {
  const Expr& expr = comparison.indicator().expr();
  const Dim difference = expr.operands[0];
  const Congruence known = Find(FirstSymbolOf(difference)).congruence;
  if (const std::optional<PeriodicSolution> solution =
          SolvePeriodic(comparison, known)) {
    const std::optional<Congruence>& values = solution->values;
    if (!values || *values == known) return values.has_value();
    return Eq(Mod(solution->symbol, values->modulus), values->remainder);
  }
  if (expr.kind == ExprKind::kIsNonNegative) {
    if (IsNonNegative(difference)) return true;
    return IsNonNegative(-difference - 1) ? Condition(false) : comparison;
  }
  const bool if_zero = expr.kind == ExprKind::kIsZero;
  const bool never_below = IsNonNegative(difference);
  const bool never_above = IsNonNegative(-difference);
  if (never_below == never_above)
    return never_below ? Condition(if_zero) : comparison;
  const Dim distance = never_below ? difference : -difference;
  if (IsNonNegative(distance - 1)) return !if_zero;
  return if_zero ? comparison : Gt(distance, 0);
}

// Whether `dim` subtracts an unbounded term whose symbol no fact relates to the
// other terms, as in `a - b` for two independent inputs. Then `dim >= 0` cannot
// be proved. The futile search for a proof would otherwise be most of the work
// of comparing two inputs.
bool Facts::FallsWithoutEnd(Dim dim) {
  if (!Is(dim, ExprKind::kSum)) return false;
  const Expr& sum = dim.expr();
  for (size_t i = 0; i < sum.operands.size(); ++i) {
    const Expr& term = sum.operands[i].expr();
    const int32_t index = term.last_symbol;
    const auto may_have_it = [&](Dim other) {
      return other.expr().first_symbol <= index &&
             index <= other.expr().last_symbol;
    };
    if (sum.coefficients[i] < 0 && term.first_symbol == index &&
        !term.has_choice && !term.has_symbolic_divisor &&
        (index >= is_related_.size() || !is_related_[index]) &&
        std::ranges::count_if(sum.operands, may_have_it) == 1 &&
        !Range(sum.operands[i]).has_max() &&
        !FirstSymbolOf(sum.operands[i]).expr().symbol->at_most.is_formula()) {
      return true;
    }
  }
  return false;
}

bool Facts::IsNonNegative(Dim dim) {
  return !FallsWithoutEnd(dim) &&
         ProveNonNegative(dim, [this](Dim part) { return Range(part); });
}

Dim Facts::Tidy(Dim dim) {
  if (!dim.is_formula() || (dim.expr().symbol_bits & symbol_bits_) == 0)
    return dim;
  if (dim.expr().is_condition()) {
    const Condition condition = Condition::FromIndicator(dim);
    const Congruence known = Find(FirstSymbolOf(dim)).congruence;
    if (SolvePeriodic(condition, known))
      return ReduceComparison(condition).indicator();
  }
  const Dim tidied =
      MapOperands(dim, [this](Dim operand) { return Tidy(operand); });
  if (!Is(tidied, ExprKind::kSum)) return tidied.is_unknown() ? dim : tidied;
  const Polynomial sum(tidied);
  Dim result = sum.constant();
  for (const Term& term : sum.terms()) {
    int64_t coefficient = term.coefficient;
    Dim product = 1;
    for (Dim factor : FactorsOf(term.monomial)) {
      if (IsConstantDivision(factor)) {
        // If h is known modulo a multiple of m, then g*(h//m) is h//(m/g) minus
        // a constant. With `h % 8 == 0`, `4*(h//8)` is `h//2`.
        const Dim symbol = factor.expr().operands[0];
        const int64_t divisor = factor.expr().operands[1].value();
        const Congruence known = Find(symbol).congruence;
        if (const int64_t common = Gcd(coefficient, divisor);
            known.modulus % divisor == 0) {
          factor = FloorDiv(symbol, divisor / common) -
                   known.remainder % divisor / (divisor / common);
          coefficient /= common;
        }
      }
      product *= factor;
    }
    result += product * coefficient;
  }
  return result.is_unknown() ? tidied : result;
}

}  // namespace tshape
