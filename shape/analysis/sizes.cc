#include "shape/analysis/sizes.h"

#include <algorithm>
#include <iterator>
#include <string>
#include <utility>
#include <vector>

#include "absl/types/span.h"
#include "shape/analysis/constraints.h"
#include "shape/analysis/emptiness.h"
#include "shape/analysis/mixed_rows.h"
#include "shape/analysis/open_sizes.h"
#include "shape/analysis/ordinary.h"
#include "shape/analysis/size_search.h"
#include "shape/analysis/size_values.h"
#include "shape/core/hash_table.h"
#include "shape/core/limits.h"
#include "shape/infer/findings.h"
#include "shape/infer/inference.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/expr.h"
#include "shape/symbolic/facts.h"
#include "shape/symbolic/transform.h"

namespace tshape {
namespace {

using Constraints = std::vector<Constraint>;
using Sizes = std::vector<Size>;

// Whether the answer rests on an input symbol that has no value.
bool LeavesOpen(const Constraints& constraints, const Sizes& sizes) {
  return std::ranges::any_of(constraints, [&](const Constraint& constraint) {
    const Dim indicator = constraint.condition.indicator();
    return !EvaluateAt(indicator, sizes) &&
           std::ranges::any_of(SymbolsOf(indicator), [&](Dim symbol) {
             return IsInputSymbol(symbol) && !EvaluateAt(symbol, sizes);
           });
  });
}

bool HasEmptyInput(const Inference& inference) {
  return std::ranges::any_of(inference.inputs, [](const PortInfo& input) {
    return std::ranges::any_of(input.shape, [](Dim size) { return size == 0; });
  });
}

// The sizes that the file fixes, and then the batches: another batch that makes
// up for a replaced size only puts parts of several examples into one row.
std::vector<std::vector<Dim>> KeptSymbols(const Inference& inference) {
  std::vector<Dim> fixed;
  for (const Size& size : SizesInFile(inference)) fixed.push_back(size.symbol);
  if (fixed.empty()) return {};
  return {fixed, BatchesOf(inference).value_or(std::vector<Dim>())};
}

// Those of `conditions` that the sizes break. Each names the first node that
// fails there for one of its symbols, if any does.
Constraints BrokenAt(const Constraints& conditions, const Sizes& sizes,
                     const Inference& inference) {
  HashMap<Dim, const Constraint*> first_to_fail;
  for (const Constraint& required : inference.required) {
    if (!Breaks(required, sizes)) continue;
    for (const Dim symbol : SymbolsOf(required.condition.indicator()))
      first_to_fail.try_emplace(symbol, &required);
  }
  Constraints broken;
  for (const Constraint& condition : conditions) {
    if (!Breaks(condition, sizes)) continue;
    const Dim indicator = condition.condition.indicator();
    const auto first = first_to_fail.find(SymbolsOf(indicator)[0]);
    // Only a remainder is solved from the needs of several nodes.
    const bool is_merged =
        first != first_to_fail.end() && !HasSeveralSymbols(indicator) &&
        Is(indicator, ExprKind::kIsZero) &&
        Is(first->second->condition.indicator(), ExprKind::kIsZero);
    broken.push_back({condition.condition,
                      is_merged ? first->second->node : condition.node});
  }
  return broken;
}

}  // namespace

SizesAnswer::Verdict SizesAnswer::verdict() const {
  if (!errors.empty() || general.has_errors()) return Verdict::kFails;
  if (given.empty()) return Verdict::kNotAsked;
  if (BreaksAny(general.findings.constraints, given)) return Verdict::kFails;
  if (LeavesOpen(general.findings.constraints, given)) return Verdict::kOpen;
  if (!sizes.broken.empty() || HasEmptyInput(general)) return Verdict::kEmpties;
  if (!sizes.mixing.empty()) return Verdict::kMixes;
  return LeavesOpen(sizes.non_empty, given) ? Verdict::kOpen : Verdict::kValid;
}

SizeJudge::SizeJudge(const Inference& inference,
                     absl::Span<const MixedRows> mixed)
    : inference_(inference) {
  const Constraints& constraints = inference.findings.constraints;
  // A constraint on several symbols would come out reworded, as if it were new.
  Findings filled;
  std::ranges::copy_if(
      constraints, std::back_inserter(filled.constraints),
      [](const Constraint& constraint) {
        return SymbolsOf(constraint.condition.indicator()).size() == 1;
      });
  const Constraints non_empty = FindNonEmptyConditions(inference);
  std::ranges::copy(non_empty, std::back_inserter(filled.constraints));
  SolveConstraints(filled);

  HashSet<Dim> stated;
  for (const Constraint& constraint : constraints)
    stated.insert(constraint.condition.indicator());
  std::ranges::copy_if(
      filled.constraints, std::back_inserter(solved_.non_empty),
      [&](const Constraint& constraint) {
        return !stated.contains(constraint.condition.indicator()) &&
               !inference.facts->Proves(constraint.condition);
      });
  solved_.ordinary = FindOrdinarySizes(inference, non_empty);
  // If some tensor is empty at every size, sizes that run are the best there
  // are.
  const bool can_be_filled = filled.diagnostics.empty();
  if (can_be_filled) least_wanted_ = solved_.non_empty;
  std::ranges::copy(constraints, std::back_inserter(least_wanted_));
  if (least_wanted_.size() > limits::kSolvedConstraints) return;
  if (can_be_filled && !HasEmptyInput(inference))
    solved_.smallest = SmallestSizes(least_wanted_);

  offers_sizes_ = true;
  for (const MixedRows& rows : mixed) {
    apart_.push_back({rows.apart, rows.reshape.node});
    if (Breaks(apart_.back(), solved_.smallest)) solved_.smallest.clear();
    offers_sizes_ &= !rows.apart.is_false();
  }
}

ValidSizes SizeJudge::At(absl::Span<const Size> given) const {
  const Sizes sizes(given.begin(), given.end());
  const auto breaks = [&](const Constraint& c) { return Breaks(c, sizes); };
  ValidSizes result = solved_;
  result.broken = BrokenAt(inference_.findings.constraints, sizes, inference_);
  std::ranges::copy_if(solved_.non_empty, std::back_inserter(result.broken),
                       breaks);
  if (!result.broken.empty())
    result.needed = BrokenAt(solved_.ordinary.constraints, sizes, inference_);
  std::ranges::copy_if(apart_, std::back_inserter(result.mixing), breaks);
  NearestSizes nearest = Nearest(given);
  result.nearest_below = std::move(nearest.below);
  result.nearest_above = std::move(nearest.above);
  return result;
}

NearestSizes SizeJudge::Nearest(absl::Span<const Size> given) const {
  if (!offers_sizes_) return {};
  const bool is_broken = BreaksAny(inference_.findings.constraints, given) ||
                         BreaksAny(solved_.non_empty, given);
  if (!is_broken && !BreaksAny(apart_, given)) return {};
  const Constraints& ordinary = solved_.ordinary.constraints;
  Constraints wanted =
      is_broken && BreaksAny(ordinary, given) ? ordinary : least_wanted_;
  for (const Constraint& apart : apart_) {
    const Dim indicator = apart.condition.indicator();
    for (const Dim part : ConjunctsOf(indicator))
      wanted.push_back({Condition::FromIndicator(part)});
  }
  return FindNearestSizes(wanted, given, KeptSymbols(inference_));
}

ValidSizes FindValidSizes(const Inference& inference,
                          absl::Span<const Size> given,
                          absl::Span<const MixedRows> mixed) {
  if (inference.has_errors()) return {};
  return SizeJudge(inference, mixed).At(given);
}

}  // namespace tshape
