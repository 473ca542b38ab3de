#include "shape/analysis/resize/paddings.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "shape/analysis/resize/axes.h"
#include "shape/analysis/resize/plan.h"
#include "shape/analysis/resize/step.h"
#include "shape/graph/graph.h"
#include "shape/graph/traits.h"
#include "shape/infer/shape.h"
#include "shape/symbolic/dim.h"

namespace tshape::resize {
namespace {

constexpr int kRank = 4;

struct Window {
  // What SAME pads in all.
  int64_t Needs(int64_t size) const {
    return std::max<int64_t>(extent - 1 - (size - 1) % stride, 0);
  }

  int axis;
  int64_t extent;
  int64_t stride;
  // Whether the node pads its input by itself.
  bool pads;
};

// One for each inner axis, or none.
std::vector<Window> WindowsOf(const Step& step) {
  const bool is_pool = step.traits().role == Traits::Role::kPool;
  const Shape old = step.OldIn(0);
  if (old.rank() != kRank || !old.is_constant()) return {};
  std::vector<Window> windows;
  for (const int i : {0, 1}) {
    const int axis = i + 1;
    const int64_t stride = step.Int(is_pool ? 2 + i : i);
    const Dim extent = is_pool ? Dim(step.Int(i))
                               : (step.OldIn(1)[axis] - 1) *
                                         std::max<int64_t>(step.Int(2 + i), 1) +
                                     1;
    if (stride < 1 || !extent.is_constant()) return {};
    windows.push_back(
        {axis, extent.value(), stride,
         step.OldOut()[axis] != FloorDiv(old[axis] - extent, stride) + 1});
  }
  return windows;
}

// A converter turns a fixed padding into SAME wherever the two agree.
void ListImplied(Step& step, const std::vector<Window>& windows) {
  const auto implied = [&](const Sizes& sizes) {
    Sizes paddings;
    for (const Window& window : windows) {
      const int64_t total = window.Needs(sizes[window.axis]);
      paddings.insert(paddings.end(), {total / 2, total - total / 2});
    }
    return paddings;
  };
  const Sizes after = step.axes().After(step.In(0).dims());
  if (after.size() != kRank || std::ranges::min(after) < 1) return;
  step.NotePadding(implied(ToSizes(step.OldIn(0).dims())), implied(after));
}

void CheckExplicit(Step& step, const std::vector<Window>& windows) {
  const std::optional<NodeId> padder = FindPadder(step);
  if (!padder) return;
  const Place place = {step.scope().id, *padder, 1};
  const auto inputs = step.function().nodes[*padder].inputs;
  const Dims written = step.ElementsOf(step.OldValue(inputs[1]));
  if (step.Given(place) != nullptr || !written.is_constant()) return;
  const Shape data = step.scope().tracks[inputs[0]].value.shape();
  const Sizes fixed = ToSizes(written.dims());
  Sizes computed = fixed;
  for (const Window& window : windows) {
    const Dim before = step.OldValue(inputs[0]).shape()[window.axis];
    const Dim after = step.axes().After(data[window.axis]);
    if (!before.is_constant() || !after.is_constant()) return;
    const int first = 2 * window.axis;
    const int64_t old = window.Needs(before.value());
    if (fixed[first] + fixed[first + 1] != old) return;
    const int64_t total = window.Needs(after.value());
    if (total == old) continue;
    const bool trails =
        fixed[first] == 0 && (old > 1 || window.extent == window.stride);
    computed[first] = trails ? 0 : total / 2;
    computed[first + 1] = total - computed[first];
  }
  if (computed == fixed) return;
  step.Object(step.axes().BlameOf(data.dims()),
              absl::StrCat(
                  "the padding before it is just what its stride needed at "
                  "the old size, so it may be fixed or computed from the size"),
              absl::StrCat("keep it with ", step.SetFlag(place, fixed),
                           " or compute it again with ",
                           step.SetFlag(place, computed)));
}

}  // namespace

std::optional<NodeId> FindPadder(const Step& step) {
  if (step.TensorAt(0) == kOmittedTensor) return std::nullopt;
  const Function& function = step.function();
  const NodeId id = function.tensors[step.TensorAt(0)].producer;
  if (id == kNoNode) return std::nullopt;
  const Node& node = function.nodes[id];
  const bool pads = node.kind == NodeKind::kOperator &&
                    step.TraitsOf(node).role == Traits::Role::kPlain &&
                    node.inputs.size() > 1 &&
                    step.OldValue(node.inputs[0]).rank == kRank &&
                    step.OldValue(node.inputs[1]).shape() == Shape{kRank, 2} &&
                    function.tensors[node.inputs[1]].constant != nullptr;
  return pads ? std::optional(id) : std::nullopt;
}

void CheckPadding(Step& step) {
  if (step.traits().options[0].empty() || step.has_given()) return;
  const std::vector<Window> windows = WindowsOf(step);
  if (windows.empty()) return;
  if (std::ranges::none_of(windows, &Window::pads)) {
    CheckExplicit(step, windows);
  } else if (step.traits().has_weights) {
    ListImplied(step, windows);
  }
}

}  // namespace tshape::resize
