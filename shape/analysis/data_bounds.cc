#include "shape/analysis/data_bounds.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "absl/container/inlined_vector.h"
#include "shape/core/limits.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/expr.h"
#include "shape/symbolic/interval.h"

namespace tshape {

auto DataBounds::BoundsOf(Dim dim) -> Bounds {
  if (!dim.is_formula()) return {dim, dim};
  if (const auto found = bounds_.find(dim); found != bounds_.end()) {
    return found->second;
  }
  // A symbol's bound may lead, through any number of others, to the inputs.
  if (depth_ >= limits::kNesting) return {Dim::Unknown(), Dim::Unknown()};
  ++depth_;
  Bounds bounds = BoundsOfFormula(dim);
  --depth_;
  if (bounds.least.is_unknown() || bounds.most.is_unknown()) {
    const Interval range = facts_.Range(dim);
    if (bounds.least.is_unknown() && range.has_min()) bounds.least = range.min;
    if (bounds.most.is_unknown() && range.has_max()) bounds.most = range.max;
  }
  return bounds_[dim] = bounds;
}

auto DataBounds::BoundsOfFormula(Dim dim) -> Bounds {
  const Expr& expr = dim.expr();
  const Bounds unknown = {Dim::Unknown(), Dim::Unknown()};
  if (expr.kind == ExprKind::kSymbol) {
    if (expr.symbol->kind == SymbolKind::kInput) return {dim, dim};
    return {Dim::Unknown(),
            BoundsOf(facts_.Simplify(expr.symbol->at_most)).most};
  }
  absl::InlinedVector<Bounds, 4> parts;
  bool is_exact = true;
  for (const Dim operand : expr.operands) {
    parts.push_back(BoundsOf(operand));
    is_exact &= parts.back().least == operand && parts.back().most == operand;
  }
  if (is_exact) return {dim, dim};

  // For an operation that grows with each operand.
  const auto fold = [&](Dim (*combine)(Dim, Dim)) {
    Bounds result = parts[0];
    for (size_t i = 1; i < parts.size(); ++i) {
      result = {combine(result.least, parts[i].least),
                combine(result.most, parts[i].most)};
    }
    return result;
  };
  switch (expr.kind) {
    case ExprKind::kSum: {
      Bounds sum = {expr.constant, expr.constant};
      for (size_t i = 0; i < parts.size(); ++i) {
        const int64_t factor = expr.coefficients[i];
        sum.least += factor * (factor > 0 ? parts[i].least : parts[i].most);
        sum.most += factor * (factor > 0 ? parts[i].most : parts[i].least);
      }
      return sum;
    }
    case ExprKind::kProduct:
      return std::ranges::all_of(
                 parts,
                 [](Bounds part) { return RangeOf(part.least).min >= 0; })
                 ? fold([](Dim a, Dim b) { return a * b; })
                 : unknown;
    case ExprKind::kFloorDiv:
      return parts[1].least == parts[1].most && RangeOf(parts[1].least).min > 0
                 ? fold(FloorDiv)
                 : unknown;
    case ExprKind::kMax:
      return fold(Max);
    case ExprKind::kMin: {
      // Any one operand bounds it.
      Bounds result = fold(Min);
      for (const Bounds part : parts) {
        if (result.most.is_unknown()) result.most = part.most;
      }
      return result;
    }
    default:
      return unknown;
  }
}

}  // namespace tshape
