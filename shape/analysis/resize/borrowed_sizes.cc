#include "shape/analysis/resize/borrowed_sizes.h"

#include <algorithm>
#include <optional>
#include <ranges>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "shape/analysis/resize/axes.h"
#include "shape/analysis/resize/plan.h"
#include "shape/analysis/resize/readings.h"
#include "shape/analysis/resize/step.h"
#include "shape/analysis/resize/survey.h"
#include "shape/graph/graph.h"
#include "shape/graph/resize_traits.h"
#include "shape/infer/shape.h"
#include "shape/infer/value.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/print.h"

namespace tshape::resize {
namespace {

// The new sizes of the earlier axes that had the same old size.
struct Evidence {
  // In the same place of the tensors of the same rank that are most alike.
  std::vector<Dim> closest;
  std::vector<Dim> others;
};

Evidence Gather(const Step& step, const Shape& old, int axis) {
  const Survey& survey = step.survey();
  Evidence evidence;
  if (!old[axis].is_constant()) return evidence;
  const auto now = [&](TensorId tensor) {
    const Value& value = step.TrackOf(tensor).value;
    const Value& then = survey.ValueOf(tensor);
    return value.rank == then.rank && (!Identical(value, then) ||
                                       survey.ProducerOf(tensor) == nullptr)
               ? value.shape()
               : Shape();
  };
  const Axes& axes = step.axes();
  const auto add = [&](Dim size, std::vector<Dim>& sizes) {
    if (size.is_unknown() || std::ranges::count(sizes, size) != 0) return;
    const Axes::Identity identity = axes.IdentityOf(size);
    if (std::ranges::none_of(sizes, [&](Dim other) {
          return axes.IdentityOf(other) == identity;
        }))
      sizes.push_back(size);
  };
  int best = 0;
  for (const TensorId tensor :
       survey.TensorsWith(old[axis].value(), step.id(), axis, old.rank())) {
    const Shape then = survey.ValueOf(tensor).shape();
    // Channels say nothing of the other axes.
    int likeness = 0;
    for (int i = 0; i < old.rank(); ++i)
      likeness += then[i] == old[i] && !survey.IsChannelAxis(i, old.rank());
    if (now(tensor).empty() || likeness < best) continue;
    if (std::exchange(best, likeness) < likeness) evidence.closest.clear();
    add(now(tensor)[axis], evidence.closest);
  }
  for (const TensorId tensor :
       survey.TensorsWith(old[axis].value(), step.id())) {
    const Shape then = survey.ValueOf(tensor).shape();
    for (int i = 0; i < then.rank(); ++i) {
      if (then[i] == old[axis]) add(now(tensor)[i], evidence.others);
    }
  }
  return evidence;
}

}  // namespace

void FindAlike(const Step& step, int axis, Dim likeliest, Clues& clues,
               bool only_closest) {
  const Axes& axes = step.axes();
  const Evidence evidence = Gather(step, step.OldOut(), axis);
  for (const std::vector<Dim>* sizes : {&evidence.closest, &evidence.others}) {
    const bool is_closest = sizes == &evidence.closest ||
                            (evidence.closest.empty() && !only_closest);
    for (const Dim size : *sizes) {
      if (!axes.Varies(size) || axes.HasBatch(size)) continue;
      if (is_closest) clues.alike.push_back(axes.Lifted(size));
      clues.restores |= axes.Lifted(size) == likeliest;
    }
  }
}

void AddHints(const Step& step, Dim before, bool may_be_batch, Hole& hole) {
  for (const Dim hint : step.work().search.hints()) {
    if (step.axes().Old(hint) == before &&
        (may_be_batch || !step.axes().HasBatch(hint))) {
      hole.readings.push_back({Convention::kFollow, {hint}, 3, true});
    }
  }
}

Dim Follow(Step& step, const Shape& old, int axis, bool may_be_batch,
           bool may_be_fixed) {
  Axes& axes = step.axes();
  const Dim before = old[axis];
  if (!before.is_constant() || before.value() < 1) return before;
  const Evidence evidence = Gather(step, old, axis);
  Hole hole = {Topic::kExtent, axis, ToString(before)};
  const auto add = [&](Dim size, int tier) {
    const bool varies = axes.Varies(size);
    hole.readings.push_back(
        {varies ? Convention::kFollow : Convention::kConstant,
         {varies ? size : before},
         tier,
         true});
  };
  const std::optional<Dim> batch = step.work().batch;
  const auto is_batch = [&](Dim size) { return axes.HasBatch(size); };
  if (before == 1) {
    if (batch && may_be_batch &&
        std::ranges::any_of(evidence.closest, is_batch))
      add(*batch, 0);
    add(before, 1);
    if (batch && may_be_batch) add(*batch, 2);
  } else {
    for (const Dim size : evidence.closest) add(size, 0);
    // What has the batch in it cannot have been fixed.
    const bool is_rival = may_be_fixed && !evidence.closest.empty() &&
                          std::ranges::none_of(evidence.closest, is_batch);
    add(before, is_rival ? 0 : 1);
    for (const Dim size : evidence.others) add(size, 1);
  }
  AddHints(step, before, may_be_batch, hole);
  const std::optional<Taken> taken = step.Choose(std::move(hole), {});
  if (!taken) return before;
  Factors factors = axes.FactorsOf(taken->values[0], before)
                        .value_or(Factors{{before.value(), before}});
  for (Factor& factor : factors) factor.blame = taken->blame;
  return axes.Make(std::move(factors));
}

void FollowWithConstant(Step& step, int input, bool may_be_fixed,
                        absl::FunctionRef<bool(int axis)> is_open) {
  const Shape old = step.OldIn(input);
  Shape shape = step.In(input);
  for (int axis = 0; axis < old.size(); ++axis) {
    if (!is_open(axis) || !step.IsUniform(input, axis)) continue;
    shape.Set(axis, Follow(step, old, axis,
                           !step.axes().BatchAxis(shape.dims()), may_be_fixed));
  }
  if (shape != step.In(input))
    step.Stretch(input, shape, {Convention::kFollow});
}

std::optional<Join> FindJoin(const Step& step, int axis) {
  const Survey& survey = step.survey();
  const Dim before = step.OldData()[axis];
  // The join may be far back, behind many tensors of its size.
  NodeId end = step.id();
  for (int round = 0; round < 64 && before.is_constant(); ++round) {
    const NodeId last = end;
    for (const TensorId tensor :
         std::views::reverse(survey.TensorsWith(before.value(), end))) {
      const Node* node = survey.ProducerOf(tensor);
      if (node == nullptr) break;
      end = survey.function().tensors[tensor].producer;
      const ResizeTraits& traits = survey.TraitsOf(*node);
      const Dim along = survey.Read(*node, traits.axes)[0];
      if (traits.role != ResizeTraits::Role::kJoin || !along.is_constant())
        continue;
      Join join;
      Dim total = 0;
      for (const TensorId input : node->inputs) {
        join.before.Append(survey.ValueOf(input).shape()[along.value()]);
        total += join.parts.Append(
            step.TrackOf(input).value.shape()[along.value()])[-1];
      }
      if (step.axes().Same(total, step.Data()[axis]).is_true()) return join;
    }
    if (end == last) break;
  }
  return std::nullopt;
}

}  // namespace tshape::resize
