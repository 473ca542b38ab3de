#include "shape/analysis/solved_sizes.h"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <iterator>
#include <numeric>
#include <optional>
#include <utility>
#include <vector>

#include "shape/analysis/constraints.h"
#include "shape/analysis/open_sizes.h"
#include "shape/analysis/size_search.h"
#include "shape/analysis/size_values.h"
#include "shape/analysis/sizes.h"
#include "shape/core/data_type.h"
#include "shape/core/hash_table.h"
#include "shape/core/limits.h"
#include "shape/infer/findings.h"
#include "shape/infer/frame.h"
#include "shape/infer/inference.h"
#include "shape/infer/value.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/interval.h"
#include "shape/symbolic/solve.h"
#include "shape/symbolic/transform.h"

namespace tshape {
namespace {

using Constraints = std::vector<Constraint>;
using Sizes = std::vector<Size>;

constexpr int64_t kUsualSide = 224;
constexpr int64_t kUsualLength = 128;
// Values of a symbol and ranges of them that may be tried to find usual sizes,
// and again for the answers.
constexpr int64_t kTrials = 300'000;

// How likely people are to try a size, from 5 down to 0.
int RoundnessOf(int64_t size) {
  const int twos = std::min(std::countr_zero(static_cast<uint64_t>(size)), 5);
  return size <= 64 || size % 50 == 0 ? std::max(twos, 3) : twos;
}

class GroupSolver {
 public:
  GroupSolver(const Inference& inference, const SizeJudge& judge)
      : inference_(inference),
        judge_(judge),
        symbols_(InputSymbols(inference)),
        leaders_(symbols_.size()) {
    std::iota(leaders_.begin(), leaders_.end(), 0);
    for (size_t i = 0; i < symbols_.size(); ++i) positions_[symbols_[i]] = i;
    for (const Dim batch : BatchesOf(inference).value_or(std::vector<Dim>()))
      batches_.insert(batch);
  }

  std::vector<SizeGroup> Solve() {
    std::vector<Draft> drafts = FormGroups();
    std::vector<SizeGroup> groups;
    std::vector<size_t> unsolved;
    for (Draft& draft : drafts) {
      if (draft.sizes.empty()) continue;
      SizeGroup& group = groups.emplace_back(SizeGroup{draft.sizes});
      // Each evaluation takes time in the number of symbols.
      if (draft.sizes.size() > limits::kCaseSymbols) continue;
      group.usual = UsualSizes(draft);
      if (draft.sizes.size() == 1 && draft.is_plain) {
        group.runs =
            SolveForRuns(draft.sizes[0].symbol, ConditionsOf(draft.ordinary));
      }
      if (!group.runs) unsolved.push_back(groups.size() - 1);
    }
    for (const size_t group : unsolved) {
      trials_left_ = kTrials / std::ssize(unsolved);
      Tabulate(groups[group]);
    }
    return groups;
  }

 private:
  struct Draft {
    // As they would be without any condition.
    Sizes sizes;
    Constraints ordinary;
    Constraints all;
    // Whether no reshape may mix rows at some of its sizes.
    bool is_plain = true;
  };

  size_t LeaderOf(size_t i) {
    while (leaders_[i] != i) i = leaders_[i] = leaders_[leaders_[i]];
    return i;
  }

  // Makes one group of its input symbols, and gives that, if it has any.
  std::optional<size_t> Link(const Constraint& constraint) {
    std::optional<size_t> leader;
    for (const Dim symbol : SymbolsOf(constraint.condition.indicator())) {
      const auto position = positions_.find(symbol);
      if (position == positions_.end()) continue;
      const size_t own = LeaderOf(position->second);
      leader = leaders_[own] = leader.value_or(own);
    }
    return leader;
  }

  std::vector<Draft> FormGroups() {
    const Constraints* const ordinary = &judge_.solved().ordinary.constraints;
    const Constraints* const lists[] = {
        ordinary, &inference_.findings.constraints, &judge_.solved().non_empty,
        &judge_.apart()};
    for (const Constraints* list : lists) {
      for (const Constraint& constraint : *list) Link(constraint);
      conditions_ += list->size();
    }
    std::vector<Draft> drafts(symbols_.size());
    for (const Constraints* list : lists) {
      for (const Constraint& constraint : *list) {
        const std::optional<size_t> leader = Link(constraint);
        if (!leader) continue;
        Draft& draft = drafts[*leader];
        draft.all.push_back({constraint.condition});
        if (list == ordinary) draft.ordinary.push_back({constraint.condition});
        draft.is_plain &= list != &judge_.apart() &&
                          !HasSeveralSymbols(constraint.condition.indicator());
      }
    }
    const HashMap<Dim, int64_t> values = UnconstrainedValues();
    for (size_t i = 0; i < symbols_.size(); ++i)
      drafts[LeaderOf(i)].sizes.push_back(
          {symbols_[i], values.at(symbols_[i])});
    return drafts;
  }

  // The file's own size; else 1 for a batch or a value, and a size that is
  // usual for an axis. The symbol in `32*k` gets a 32nd of that.
  HashMap<Dim, int64_t> UnconstrainedValues() const {
    HashMap<Dim, int64_t> values;
    for (const Size& size : SizesInFile(inference_))
      values.try_emplace(size.symbol, size.value);
    for (const PortInfo& input : inference_.inputs) {
      const int64_t usual = input.shape.rank() >= 4 ? kUsualSide : kUsualLength;
      for (const Dim size : input.shape) {
        const auto at = [&](int64_t value) {
          return Evaluate(size, [=](const Symbol&) { return value; })
              .value_or(0);
        };
        const int64_t value =
            batches_.contains(size)
                ? 1
                : usual * usual / std::max<int64_t>(at(usual), 1);
        for (const Dim symbol : SymbolsOf(size))
          values.try_emplace(symbol, value);
      }
    }
    for (const Dim symbol : symbols_) {
      const Interval range = RangeOf(symbol);
      int64_t& value = values[symbol];
      value = std::min(std::max({value, range.min, int64_t{1}}), range.max);
    }
    return values;
  }

  // `sizes` with `value` for `only`, or without one for all but the batches.
  // Nothing if that is outside a symbol's range.
  std::optional<Sizes> With(Sizes sizes, int64_t value,
                            Dim only = Dim::Unknown()) const {
    for (Size& size : sizes) {
      if (only.is_unknown() ? batches_.contains(size.symbol)
                            : size.symbol != only)
        continue;
      if (!RangeOf(size.symbol).Contains(value)) return std::nullopt;
      size.value = value;
    }
    return sizes;
  }

  Sizes UsualSizes(const Draft& draft) {
    if (!BreaksAny(draft.all, draft.sizes)) return draft.sizes;
    const int64_t wished =
        std::ranges::max(draft.sizes, {}, &Size::value).value;
    // The nearest of the roundest that work.
    for (const int64_t step : {32, 8, 4}) {
      std::vector<int64_t> values;
      for (int64_t value = step; value <= 1024; value += step)
        values.push_back(value);
      std::ranges::stable_sort(
          values, {}, [&](int64_t value) { return std::abs(value - wished); });
      for (const int64_t value : values) {
        if (!Spend(draft.all.size())) return draft.sizes;
        const std::optional<Sizes> sizes = With(draft.sizes, value);
        if (sizes && !BreaksAny(draft.all, *sizes)) return *sizes;
      }
    }
    const NearestSizes nearest = FindNearestSizes(
        draft.is_plain ? draft.ordinary : draft.all, draft.sizes, {});
    Spend(nearest.trials);
    Sizes sizes = draft.sizes;
    for (const Size& moved :
         nearest.below.empty() ? nearest.above : nearest.below)
      *std::ranges::find(sizes, moved.symbol, &Size::symbol) = moved;
    return sizes;
  }

  // Sizes that change together, as those of a square image, are likelier than
  // one that changes alone.
  void Tabulate(SizeGroup& group) {
    if (!judge_.offers_sizes()) return;
    HashSet<std::vector<int64_t>> asked;
    const auto ask = [&](int64_t value, Dim only) {
      std::optional<Sizes> given = With(group.usual, value, only);
      if (!given) return;
      std::vector<int64_t> key;
      for (const Size& size : *given) key.push_back(size.value);
      if (!asked.insert(std::move(key)).second) return;
      NearestSizes nearest = judge_.Nearest(*given);
      Spend(nearest.trials + inference_.inputs.size() + conditions_);
      if (nearest.trials > 0)
        group.answers.push_back({*std::move(given), std::move(nearest)});
    };
    for (int roundness = 5; roundness >= 0; --roundness) {
      for (int64_t value = 1; value <= 4096; value += value < 1024 ? 1 : 512) {
        if (!Spend(1)) return;
        if (RoundnessOf(value) == roundness) ask(value, Dim::Unknown());
        for (const Size& size : group.usual) {
          if (RoundnessOf(value) == roundness + 2) ask(value, size.symbol);
        }
      }
    }
  }

  bool Spend(int64_t trials) { return (trials_left_ -= trials) >= 0; }

  const Inference& inference_;
  const SizeJudge& judge_;
  const std::vector<Dim> symbols_;
  HashMap<Dim, size_t> positions_;
  HashSet<Dim> batches_;
  // For each symbol, another of its group, and so on to the group's leader.
  std::vector<size_t> leaders_;
  int64_t conditions_ = 0;
  int64_t trials_left_ = kTrials;
};

}  // namespace

std::vector<SizeGroup> SolveSizeGroups(const Inference& inference,
                                       const SizeJudge& judge) {
  return GroupSolver(inference, judge).Solve();
}

std::vector<Condition> CertaintyOf(const Inference& inference) {
  if (inference.findings.has_more_gaps) return {false};
  std::vector<Condition> conditions;
  for (const Gap& gap : inference.findings.gaps) {
    if (gap.reason == Gap::Reason::kData) continue;
    const Condition unless = inference.facts->Readable(gap.unless);
    conditions.push_back(DependsOnData(unless.indicator()) ? false : unless);
  }
  return conditions;
}

std::vector<Dim> NarrowIntegers(const Inference& inference) {
  std::vector<Dim> found;
  HashSet<Dim> seen;
  for (const Frame* frame : AllFrames(*inference.entry)) {
    for (const Value& value : frame->values) {
      if (value.dtype != DataType::kInt32 || value.elements == nullptr)
        continue;
      for (int i = value.SmallCount().value_or(0); i-- > 0;) {
        const Dim element = value.elements[i];
        if (element.is_formula() && IsKnownFromInputs(element) &&
            seen.insert(element).second)
          found.push_back(element);
      }
    }
  }
  return found;
}

}  // namespace tshape
