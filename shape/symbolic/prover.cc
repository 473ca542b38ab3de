#include "shape/symbolic/prover.h"

#include <algorithm>
#include <optional>
#include <tuple>

#include "absl/functional/function_ref.h"
#include "shape/core/limits.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/expr.h"
#include "shape/symbolic/interval.h"
#include "shape/symbolic/polynomial.h"

namespace tshape {
namespace {

class Prover {
 public:
  explicit Prover(absl::FunctionRef<Interval(Dim)> range_of)
      : range_of_(range_of) {}

  bool Proves(Dim dim) {
    const Interval range = range_of_(dim);
    if (range.min >= 0) return true;
    if (range.max < 0 || !dim.is_formula() || --budget_ < 0) return false;
    auto atoms = AtomsOf(dim);
    if (atoms.size() == 1 && !Is(atoms[0], ExprKind::kMin) &&
        !Is(atoms[0], ExprKind::kMax))
      return false;
    // Bounds mention only smaller formulas and earlier symbols, so replace the
    // largest and latest first.
    std::ranges::sort(atoms, [](Dim a, Dim b) {
      const Expr& x = a.expr();
      const Expr& y = b.expr();
      return std::tie(x.last_symbol, x.size, x.hash) >
             std::tie(y.last_symbol, y.size, y.hash);
    });
    for (const Dim atom : atoms) {
      const std::optional<Linear> linear = AsLinear(dim, atom);
      if (!linear) continue;
      const Interval slope = range_of_(linear->slope);
      if (slope.min < 0 && slope.max > 0) continue;
      if (ProvesAtWorst(atom, *linear, /*rising=*/slope.min >= 0)) return true;
      if (budget_ < 0) break;
    }
    return false;
  }

 private:
  // Tries the values of `atom` that make the formula least.
  bool ProvesAtWorst(Dim atom, const Linear& linear, bool rising) {
    const Expr& expr = atom.expr();
    const auto proves_at = [&](Dim value) {
      return Proves(linear.slope * value + linear.rest);
    };
    if (expr.kind == ExprKind::kMin || expr.kind == ExprKind::kMax) {
      return rising == (expr.kind == ExprKind::kMin)
                 ? std::ranges::all_of(expr.operands, proves_at)
                 : std::ranges::any_of(expr.operands, proves_at);
    }
    if (expr.kind == ExprKind::kFloorDiv &&
        range_of_(expr.operands[1]).min >= 1) {
      // Multiply through by the divisor d: an integer x is not negative if d*x
      // > -d.
      const Dim slack = expr.operands[1] - 1;
      const Dim scaled = rising ? expr.operands[0] - slack : expr.operands[0];
      if (Proves(linear.slope * scaled + linear.rest * expr.operands[1] +
                 slack))
        return true;
    }
    if (expr.kind == ExprKind::kSymbol && !rising &&
        expr.symbol->at_most.is_formula() && proves_at(expr.symbol->at_most)) {
      return true;
    }
    const Interval range = range_of_(atom);
    return rising ? range.has_min() && proves_at(range.min)
                  : range.has_max() && proves_at(range.max);
  }

  absl::FunctionRef<Interval(Dim)> range_of_;
  int budget_ = limits::kProofSteps;
};

}  // namespace

bool ProveNonNegative(Dim dim, absl::FunctionRef<Interval(Dim)> range_of) {
  return Prover(range_of).Proves(dim);
}

}  // namespace tshape
