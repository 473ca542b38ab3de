#include "shape/analysis/resize/cut.h"

#include <algorithm>
#include <cstddef>
#include <set>
#include <vector>

#include "absl/types/span.h"
#include "shape/core/limits.h"
#include "shape/graph/graph.h"
#include "shape/graph/lookup.h"

namespace tshape::resize {
namespace {

bool HasAny(absl::Span<const TensorId> tensors, const std::vector<bool>& mask) {
  return std::ranges::any_of(
      tensors, [&](TensorId id) { return id != kOmittedTensor && mask[id]; });
}

void Mark(absl::Span<const TensorId> tensors, std::vector<bool>& mask) {
  for (const TensorId id : tensors) {
    if (id != kOmittedTensor) mask[id] = true;
  }
}

}  // namespace

std::vector<bool> FindUnneeded(const Function& function) {
  std::vector<bool> is_needed = MaskOf(function.results, function);
  std::vector<bool> is_cut(function.nodes.size());
  for (size_t id = is_cut.size(); id-- > 0;) {
    const Node& node = function.nodes[id];
    // Where every node runs, one without outputs is there for its effect.
    const bool has_effect = node.outputs.empty() && function.runs_every_node;
    is_cut[id] = !has_effect && !HasAny(node.outputs, is_needed);
    if (!is_cut[id]) Mark(node.inputs, is_needed);
  }
  return is_cut;
}

std::vector<TensorId> FindUnusedInputs(const Function& function,
                                       const std::vector<bool>& is_cut) {
  std::vector<bool> is_used = MaskOf(function.results, function);
  for (size_t id = 0; id < is_cut.size(); ++id) {
    if (!is_cut[id]) Mark(function.nodes[id].inputs, is_used);
  }
  std::vector<TensorId> unused = function.parameters;
  std::erase_if(unused, [&](TensorId id) { return is_used[id]; });
  return unused;
}

std::vector<TensorId> SuggestCut(const Function& function,
                                 absl::Span<const NodeId> blocked) {
  std::vector<bool> is_computed = MaskOf(function.parameters, function);
  std::vector<bool> is_lost(function.tensors.size());
  std::set<TensorId> outputs;
  const auto keep = [&](absl::Span<const TensorId> tensors) {
    for (const TensorId id : tensors) {
      if (id != kOmittedTensor && is_computed[id] && !is_lost[id] &&
          function.tensors[id].producer != kNoNode)
        outputs.insert(id);
    }
  };
  size_t lost = 0;
  for (NodeId id = 0; id < function.nodes.size(); ++id) {
    const Node& node = function.nodes[id];
    if (HasAny(node.inputs, is_computed)) Mark(node.outputs, is_computed);
    if (!HasAny(node.inputs, is_lost) && std::ranges::count(blocked, id) == 0)
      continue;
    ++lost;
    keep(node.inputs);
    Mark(node.outputs, is_lost);
  }
  keep(function.results);
  if (2 * lost > function.nodes.size() || outputs.size() > limits::kCutOutputs)
    return {};
  return {outputs.begin(), outputs.end()};
}

}  // namespace tshape::resize
