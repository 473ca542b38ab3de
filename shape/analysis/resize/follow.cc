#include "shape/analysis/resize/follow.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "shape/analysis/resize/axes.h"
#include "shape/analysis/resize/plan.h"
#include "shape/analysis/resize/search.h"
#include "shape/analysis/resize/step.h"
#include "shape/graph/graph.h"
#include "shape/infer/shape.h"
#include "shape/infer/value.h"
#include "shape/symbolic/dim.h"

namespace tshape::resize {
namespace {

// The new sizes of the earlier axes that had the same old size.
struct Evidence {
  // In the same place of the tensors of the same rank that are most alike.
  std::vector<Dim> closest;
  int likeness = 0;
  std::vector<Dim> others;
};

Evidence Gather(const Step& step, const Shape& old, int axis) {
  Evidence evidence;
  const auto weigh = [&](TensorId tensor) {
    if (tensor == kOmittedTensor) return;
    const Value& now = step.scope().tracks[tensor].value;
    const Value& then = step.OldValue(tensor);
    const bool is_input = step.function().tensors[tensor].producer == kNoNode;
    if (now.rank != then.rank || (Identical(now, then) && !is_input)) return;
    int likeness = 0;
    for (int i = 0; i < then.rank; ++i) {
      // Channels say nothing of the other axes.
      if (then.rank == old.rank() && then.sizes[i] == old[i] &&
          (i == axis || i + 1 < then.rank))
        ++likeness;
      if (then.sizes[i] == old[axis]) evidence.others.push_back(now.sizes[i]);
    }
    if (likeness == 0 || then.sizes[axis] != old[axis] ||
        likeness < evidence.likeness) {
      return;
    }
    if (std::exchange(evidence.likeness, likeness) < likeness)
      evidence.closest.clear();
    evidence.closest.push_back(now.sizes[axis]);
  };
  std::ranges::for_each(step.function().parameters, weigh);
  for (NodeId id = 0; id < step.id(); ++id)
    std::ranges::for_each(step.function().nodes[id].outputs, weigh);
  return evidence;
}

class Candidates {
 public:
  Candidates(const Axes& axes, Dim before) : axes_(axes), before_(before) {}

  void Add(Dim size, int tier) {
    if (!axes_.After(size).is_constant() ||
        std::ranges::any_of(
            sizes_, [&](Dim other) { return axes_.Agree(size, other); }))
      return;
    options_.push_back({tier, static_cast<int>(sizes_.size())});
    sizes_.push_back(size);
  }

  Dim Choose(Step& step) const {
    const auto choice = step.Choose(options_);
    if (!choice) return before_;
    Factors factors =
        axes_.FactorsOf(sizes_[choice->first], before_).value_or(Factors());
    for (Factor& factor : factors) factor.blame = choice->second;
    return step.axes().Make(std::move(factors));
  }

 private:
  const Axes& axes_;
  const Dim before_;
  std::vector<Dim> sizes_;
  std::vector<Option> options_;
};

}  // namespace

Dim Follow(Step& step, const Shape& old, int axis, bool may_be_batch,
           std::optional<int64_t> otherwise) {
  const Axes& axes = step.axes();
  const Dim before = old[axis];
  if (!before.is_constant() || before.value() < 1) return before;
  const Evidence evidence = Gather(step, old, axis);
  const auto is_batch = [&](Dim size) { return axes.HasBatch(size); };
  Candidates candidates(axes, before);
  if (before == 1) {
    const std::optional<Dim> batch = step.work().batch;
    if (batch && may_be_batch &&
        std::ranges::any_of(evidence.closest, is_batch)) {
      candidates.Add(*batch, 0);
    }
    candidates.Add(before, 1);
    if (batch && may_be_batch) candidates.Add(*batch, 2);
  } else {
    for (const Dim size : evidence.closest) candidates.Add(size, 0);
    candidates.Add(before, 1);
    if (otherwise) {
      candidates.Add(*otherwise, 1);
    } else {
      for (const Dim size : evidence.others) candidates.Add(size, 1);
    }
  }
  // From neighbours that come later.
  for (const Dim hint : step.work().search.hints()) {
    if (axes.Before(hint) == before && (may_be_batch || !is_batch(hint)))
      candidates.Add(hint, 3);
  }
  return candidates.Choose(step);
}

void FollowWithConstant(Step& step, int input,
                        absl::FunctionRef<bool(int axis)> is_open) {
  const Shape old = step.OldIn(input);
  Shape shape = step.In(input);
  for (int axis = 0; axis < old.size(); ++axis) {
    if (!is_open(axis) || !step.IsUniform(input, axis)) continue;
    shape.Set(axis,
              Follow(step, old, axis, !step.axes().BatchAxis(shape.dims())));
  }
  if (shape != step.In(input))
    step.Stretch(input, shape, {Convention::kFollow});
}

}  // namespace tshape::resize
