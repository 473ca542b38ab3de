#include "shape/analysis/resize/extents.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/strings/str_cat.h"
#include "shape/analysis/resize/axes.h"
#include "shape/analysis/resize/follow.h"
#include "shape/analysis/resize/paddings.h"
#include "shape/analysis/resize/plan.h"
#include "shape/analysis/resize/step.h"
#include "shape/graph/graph.h"
#include "shape/graph/traits.h"
#include "shape/infer/shape.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"

namespace tshape::resize {
namespace {

constexpr int kPooledAxes = 2;
// A window no larger than this is as likely to halve as to be global.
constexpr int64_t kCommonWindow = 2;

// Rewrites the elements of the size input that the model does not compute from
// a size that changes.
void RepairEach(Step& step,
                absl::FunctionRef<Dim(int, Dims&, Conventions&)> repair) {
  const int input = step.traits().sizes;
  const Dims written = step.Elements(input);
  if (!step.OldElements(input).is_constant()) return;
  Dims sizes = written;
  Conventions conventions;
  for (int i = 0; i < sizes.size() && step.ok(); ++i) {
    if (!written[i].is_constant()) continue;
    Conventions used;
    sizes.Set(i, repair(i, sizes, used));
    if (step.axes().HasBatch(sizes[i])) used = {Convention::kBatch};
    if (step.axes().After(sizes[i]) != written[i]) conventions.merge(used);
  }
  if (sizes != written) step.SetElements(input, sizes, conventions);
}

// Whether another node of the kind slides the same window to another result.
bool IsOrdinaryWindow(const Step& step, int index) {
  return std::ranges::any_of(step.function().nodes, [&](const Node& other) {
    return &step.TraitsOf(other) == &step.traits() && !other.outputs.empty() &&
           step.IntOf(other, index) == step.Int(index) &&
           step.OldValue(other.outputs[0]).shape()[index + 1] !=
               step.OldOut()[index + 1];
  });
}

// A large window that cuts its input into a few bins may have been computed
// from their number, as adaptive pooling does.
void CheckBins(Step& step) {
  const auto& names = step.traits().options;
  std::string keep;
  std::string adapt;
  for (int i = 0; i < kPooledAxes; ++i) {
    const Dim before = step.OldIn(0)[i + 1];
    const Dim after = step.axes().After(step.In(0)[i + 1]);
    const Dim bins = step.OldOut()[i + 1];
    const int64_t window = step.Int(i);
    const int64_t stride = step.Int(kPooledAxes + i);
    if (!before.is_constant() || !after.is_constant() || !bins.is_constant() ||
        before != (bins - 1) * stride + window) {
      return;
    }
    if (window == 1 || after == before) continue;
    if (bins != 1 &&
        (stride <= kCommonWindow || stride < bins.value() ||
         FloorDiv(before, bins) != stride || IsOrdinaryWindow(step, i))) {
      return;
    }
    const int64_t step_size =
        std::max<int64_t>(after.value() / bins.value(), 1);
    keep = step.SetFlag(step.At(names[i]), {window});
    absl::StrAppend(
        &adapt, " ",
        step.SetFlag(step.At(names[i]),
                     {after.value() - (bins.value() - 1) * step_size}),
        " ", step.SetFlag(step.At(names[kPooledAxes + i]), {step_size}));
  }
  if (keep.empty()) return;
  step.Object(step.axes().BlameOf(step.In(0).dims()),
              absl::StrCat("its input goes ", step.Transition(0),
                           ", and its window may be fixed or a share of it"),
              absl::StrCat("keep the window with ", keep,
                           " or the result's size with", adapt));
}

// The node that joins the blocks that this one makes.
std::optional<NodeId> FindJoiner(const Step& step) {
  const std::vector<Node>& nodes = step.function().nodes;
  std::set<TensorId> blocked(step.node().outputs.begin(),
                             step.node().outputs.end());
  for (NodeId id = step.id() + 1; id < nodes.size(); ++id) {
    const Node& node = nodes[id];
    if (node.inputs.empty() || !blocked.contains(node.inputs[0])) continue;
    if (step.TraitsOf(node).role == Traits::Role::kFromBatch) return id;
    blocked.insert(node.outputs.begin(), node.outputs.end());
  }
  return std::nullopt;
}

}  // namespace

void RepairFill(Step& step) {
  const Shape old = step.OldOut();
  const Shape data = step.In(step.traits().data);
  const Shape old_data = step.OldIn(step.traits().data);
  const Axes& axes = step.axes();
  RepairEach(step, [&](int axis, Dims& sizes, Conventions& conventions) {
    const int from_end = axis - old.rank();
    if (old_data[from_end] == old[axis] &&
        (old[axis] != 1 || data[from_end] != 1)) {
      return data[from_end];
    }
    conventions.insert(Convention::kFollow);
    return Follow(
        step, old, axis,
        !axes.BatchAxis(sizes.dims()) && !axes.BatchAxis(data.dims()));
  });
}

void RepairTile(Step& step) {
  const Shape data = step.In(0);
  const Axes& axes = step.axes();
  RepairEach(step, [&](int axis, Dims& multiples, Conventions& conventions) {
    if (data[axis] != 1) return multiples[axis];
    conventions.insert(Convention::kFollow);
    return Follow(
        step, step.OldOut(), axis,
        !axes.BatchAxis(multiples.dims()) && !axes.BatchAxis(data.dims()));
  });
}

void RepairResample(Step& step) {
  const Shape from = step.OldIn(0);
  const Shape to = step.OldOut();
  if (!from.Slice(1, -1).is_constant()) return;
  bool is_whole = from.Slice(1, -1).NumElements() != 1;
  for (int axis = 1; axis + 1 < from.size(); ++axis)
    is_whole = is_whole && Mod(to[axis], from[axis]) == 0;
  RepairEach(step, [&](int i, Dims&, Conventions& conventions) {
    const int axis = i + 1;
    const Dim size = step.In(0)[axis];
    if (is_whole && (from[axis] != 1 || size != 1 || to[axis] == 1)) {
      conventions.insert(Convention::kScale);
      return size * FloorDiv(to[axis], from[axis]);
    }
    conventions.insert(Convention::kFollow);
    const Dim scaled =
        Max(FloorDiv(step.axes().After(size) * to[axis], from[axis]), 1);
    return Follow(step, to, axis, /*may_be_batch=*/false,
                  (scaled.is_constant() ? scaled : to[axis]).value());
  });
}

void RepairUpsample(Step& step) {
  const Shape data = step.In(step.traits().data);
  const Shape old = step.OldIn(step.traits().data);
  if (!old.is_constant()) return;
  RepairEach(step, [&](int axis, Dims& sizes, Conventions& conventions) {
    if (axis == 0) return data[0];
    if (axis + 1 >= data.size()) return sizes[axis];
    conventions.insert(Convention::kScale);
    return sizes[axis] + (data[axis] - old[axis]) * step.Int(axis - 1);
  });
}

void RepairPool(Step& step) {
  const Shape old = step.OldIn(0);
  const auto is_full = [&](int i) {
    return old[i + 1] == step.Int(i) && step.OldOut()[i + 1] == 1;
  };
  for (int i = 0; i < kPooledAxes; ++i) {
    if (is_full(i) || step.Int(i) == 1) continue;
    if (!step.has_given() && !FindPadder(step)) CheckBins(step);
    return;
  }
  const Traits& traits = step.traits();
  for (int i = 0; i < kPooledAxes; ++i) {
    const Dim size = step.axes().After(step.In(0)[i + 1]);
    const int64_t window = step.Int(i);
    if (window == 1 || size == window || !size.is_constant() ||
        IsOrdinaryWindow(step, i)) {
      continue;
    }
    if (window <= kCommonWindow && !step.has_given()) {
      return step.Fail(
          step.axes().BlameOf(step.In(0)[i + 1]),
          absl::StrCat("its input goes ", step.Transition(0),
                       ", and its window of ", window,
                       " may be fixed or may be meant to cover all of it"),
          absl::StrCat("give the window with ", step.SetFlag(traits.options[0]),
                       " ", step.SetFlag(traits.options[1])));
    }
    const Sizes* given = step.Given(traits.options[i]);
    if (given != nullptr && *given != Sizes{size.value()}) continue;
    step.SetOption(traits.options[i], {size.value()}, {Convention::kFull});
    if (step.Int(kPooledAxes + i) >= window) {
      step.SetOption(traits.options[kPooledAxes + i], {size.value()},
                     {Convention::kFull});
    }
  }
}

// What fills the last block is the part of the padding that is cropped again.
void RepairToBatch(Step& step) {
  const int input = step.traits().sizes + 1;
  const Dims block = step.Elements(input - 1);
  const std::optional<NodeId> joiner = FindJoiner(step);
  Dims paddings = step.Elements(input);
  if (!joiner || !block.is_constant() || !paddings.is_constant()) return;
  const Node& other = step.function().nodes[*joiner];
  if (other.inputs.size() <= input) return;
  Dims crops = step.ElementsOf(step.OldValue(other.inputs[input]));
  if (!crops.is_constant() || crops.size() != paddings.size()) return;
  for (int i = 0; i < block.size(); ++i) {
    const int end = 2 * i + 1;
    const Dim size = step.axes().After(step.In(0)[i + 1]);
    const Dim kept = paddings[end] - crops[end];
    if (!size.is_constant() || size == step.OldIn(0)[i + 1] ||
        !(Ge(kept, 0) && Lt(crops[end], block[i])).is_true()) {
      continue;
    }
    crops.Set(end, Mod(-(size + paddings[end - 1] + kept), block[i]));
    paddings.Set(end, kept + crops[end]);
  }
  step.SetElements(input, paddings, {Convention::kBlocks});
  step.scope().crops[*joiner] = crops;
}

void RepairFromBatch(Step& step) {
  const auto crops = step.scope().crops.find(step.id());
  if (crops == step.scope().crops.end()) return;
  step.SetElements(step.traits().sizes + 1, crops->second,
                   {Convention::kBlocks});
}

void RepairRecurrent(Step& step) {
  const Shape data = step.In(0);
  const int axis = data.rank() > 2 && step.Int(0) != 0 ? 1 : 0;
  if (step.axes().BatchAxis(data.dims()).value_or(axis) != axis)
    return step.FailOnBatch("take the rows of the batch for steps");
  for (const int input : step.traits().state) {
    const TensorId tensor = step.TensorAt(input);
    if (input == 0 || tensor == kOmittedTensor ||
        !step.function().tensors[tensor].is_state ||
        step.OldIn(input)[0] != step.OldIn(0)[axis]) {
      continue;
    }
    step.Reshape(Change::Kind::kState, input, step.In(input).Set(0, data[axis]),
                 {});
  }
}

}  // namespace tshape::resize
