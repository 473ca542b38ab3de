#include "shape/analysis/resize/paddings.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/string_view.h"
#include "absl/strings/strip.h"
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

std::string Choices(const Step& step, const Place& place, const Sizes& fixed,
                    const Sizes& computed) {
  return absl::StrCat("keep it with ", step.SetFlag(place, fixed),
                      " or compute it again with ",
                      step.SetFlag(place, computed));
}

// The top, bottom, left and right that the node pads at these sizes.
Sizes Implied(const std::vector<Window>& windows, const Sizes& sizes) {
  const bool pads = std::ranges::any_of(windows, &Window::pads);
  Sizes sides;
  for (const Window& window : windows) {
    const int64_t total = pads ? window.Needs(sizes[window.axis]) : 0;
    sides.insert(sides.end(), {total / 2, total - total / 2});
  }
  return sides;
}

// A converter joins the names of what it fuses, as in "Relu;Conv2D;block/Pad".
bool NamesPadding(absl::string_view name) {
  for (const absl::string_view part : absl::StrSplit(name, ';')) {
    absl::string_view last = part.substr(part.rfind('/') + 1);
    if (absl::ConsumePrefix(&last, "Pad") &&
        last.find_first_not_of("_0123456789") == absl::string_view::npos) {
      return true;
    }
  }
  return false;
}

// A converter turns an explicit padding into SAME wherever the two agree.
void RepairImplied(Step& step, const std::vector<Window>& windows) {
  const Sizes sizes = step.axes().After(step.In(0).dims());
  const Sizes* given = step.Given(kPaddingOption);
  if (windows.empty() || sizes.size() != kRank || std::ranges::min(sizes) < 1) {
    if (given != nullptr)
      step.Fail({},
                "its padding can be set only if its input's sizes are known");
    return;
  }
  const Sizes before = Implied(windows, ToSizes(step.OldIn(0).dims()));
  const Sizes after = Implied(windows, sizes);
  const bool is_implied =
      given == nullptr || (*given == after && !step.has_new_options() &&
                           std::ranges::any_of(windows, &Window::pads));
  if (!is_implied) {
    Shape padded = step.In(0);
    padded.Set(1, padded[1] + (*given)[0] + (*given)[1]);
    padded.Set(2, padded[2] + (*given)[2] + (*given)[3]);
    return step.PadFirst(before, padded);
  }
  step.NotePadding(before, after);
  const auto outputs = step.node().outputs;
  if (given != nullptr || before == after || outputs.empty() ||
      outputs[0] == kOmittedTensor ||
      !NamesPadding(step.function().tensors[outputs[0]].name)) {
    return;
  }
  const Place place = step.At(kPaddingOption);
  step.Object(
      step.axes().BlameOf(step.In(0).dims()),
      "its result's name shows that SAME stands for an explicit padding, "
      "which may be fixed or computed from the size",
      Choices(step, place, before, after));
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
              "the padding before it is just what its stride needed at "
              "the old size, so it may be fixed or computed from the size",
              Choices(step, place, fixed, computed));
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

bool IsConvolution(const Traits* traits) {
  return traits != nullptr && traits->role == Traits::Role::kPlain &&
         traits->has_weights && !traits->options[0].empty();
}

void CheckPadding(Step& step) {
  const bool is_convolution = IsConvolution(&step.traits());
  if (!is_convolution && step.traits().role != Traits::Role::kPool) return;
  const std::vector<Window> windows = WindowsOf(step);
  if (step.Given(kPaddingOption) != nullptr)
    return RepairImplied(step, windows);
  if (step.has_given() || windows.empty()) return;
  if (std::ranges::none_of(windows, &Window::pads)) {
    CheckExplicit(step, windows);
  } else if (is_convolution) {
    RepairImplied(step, windows);
  }
}

}  // namespace tshape::resize
