#include "shape/symbolic/periodic.h"

#include <cstdint>
#include <optional>

#include "shape/core/limits.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/expr.h"
#include "shape/symbolic/interval.h"
#include "shape/symbolic/transform.h"

namespace tshape {
namespace {

int64_t Lcm(int64_t a, int64_t b) { return a / Gcd(a, b) * b; }

// A step of the symbol that always changes `dim` by the same amount, such as 4
// for `h//4 + h//2`. Returns 0 if none is found.
int64_t PeriodOf(Dim dim) {
  if (Is(dim, ExprKind::kSymbol)) return 1;
  int64_t period = 1;
  if (IsConstantDivision(dim)) {
    const int64_t divisor = dim.expr().operands[1].value();
    period = divisor > limits::kPeriod
                 ? 0
                 : PeriodOf(dim.expr().operands[0]) * divisor;
  } else if (Is(dim, ExprKind::kSum)) {
    for (const Dim operand : dim.expr().operands) {
      const int64_t part = PeriodOf(operand);
      if (part == 0 || period > limits::kPeriod) return 0;
      period = Lcm(period, part);
    }
  } else {
    return 0;
  }
  return period > limits::kPeriod ? 0 : period;
}

}  // namespace

Dim FirstSymbolOf(Dim formula) {
  for (const Dim operand : formula.expr().operands) {
    if (operand.is_formula() &&
        operand.expr().first_symbol == formula.expr().first_symbol) {
      return FirstSymbolOf(operand);
    }
  }
  return formula;
}

std::optional<PeriodicSolution> SolvePeriodic(Condition comparison,
                                              Congruence known) {
  const Expr& expr = comparison.indicator().expr();
  if (expr.first_symbol != expr.last_symbol || known.modulus > limits::kPeriod)
    return std::nullopt;
  const Dim difference = expr.operands[0];
  const int64_t own_period = PeriodOf(difference);
  if (own_period <= 1) return std::nullopt;
  const int64_t period = Lcm(own_period, known.modulus);
  if (period / known.modulus > limits::kPeriodTrials) return std::nullopt;

  const auto at = [](Dim dim, int64_t value) {
    return Evaluate(dim, [=](const Symbol&) { return value; });
  };
  const std::optional<int64_t> start = at(difference, 0);
  if (!start || start != at(difference, period)) return std::nullopt;

  PeriodicSolution solution{FirstSymbolOf(difference)};
  int64_t count = 0;
  for (int64_t value = known.remainder; value < period;
       value += known.modulus) {
    const std::optional<int64_t> holds = at(comparison.indicator(), value);
    if (!holds) return std::nullopt;
    if (*holds == 0) continue;
    const Congruence here{period, value};
    solution.values = Join(solution.values.value_or(here), here);
    ++count;
  }
  if (count != 0 && count * solution.values->modulus != period)
    return std::nullopt;
  return solution;
}

}  // namespace tshape
