#include "shape/analysis/explain/outline.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <vector>

#include "absl/types/span.h"
#include "shape/analysis/explain/calls.h"
#include "shape/core/checkpoint.h"
#include "shape/core/limits.h"
#include "shape/graph/graph.h"
#include "shape/infer/frame.h"
#include "shape/infer/value.h"

namespace tshape::explain {
namespace {

// To list a node or a tensor, and then to trace and write it, costs about as
// much as this many visits of the engine.
constexpr int kVisitsInEntry = 4;
constexpr int kBytesInVisit = 32;

}  // namespace

Outline::Outline(Calls& calls) : calls_(calls) { List(calls.entry(), 0); }

int32_t Outline::NodeAt(const Call* call, NodeId id) const {
  const auto found = offsets_.find(call);
  return found == offsets_.end() || id == kNoNode
             ? kUnlisted
             : node_positions_[found->second.nodes + id];
}

int32_t Outline::TensorAt(const Call* call, TensorId id) const {
  const auto found = offsets_.find(call);
  return found == offsets_.end() || id == kOmittedTensor
             ? kUnlisted
             : tensor_positions_[found->second.tensors + id];
}

void Outline::List(const Call* call, size_t path_bytes) {
  const Graph& graph = *calls_.inference().graph;
  const Function& function = call->function();
  const Offsets offsets = {node_positions_.size(), tensor_positions_.size()};
  offsets_[call] = offsets;
  node_positions_.resize(offsets.nodes + function.nodes.size(), kUnlisted);
  tensor_positions_.resize(offsets.tensors + function.tensors.size(),
                           kUnlisted);

  const bool lists_idle = graph.semantics.naming == Naming::kByNumber ||
                          (call->caller == nullptr && graph.infers_idle_nodes);
  const auto is_shown = [&](TensorId id) {
    return id != kOmittedTensor &&
           (lists_idle ||
            call->frame->values[id].state != Value::State::kAbsent);
  };
  const auto list = [&](TensorId id) {
    if (!is_shown(id) || tensor_positions_[offsets.tensors + id] != kUnlisted)
      return;
    tensor_positions_[offsets.tensors + id] = tensors_.size();
    tensors_.push_back({call, id});
  };
  const auto list_without_node = [&](TensorId id) {
    if (id != kOmittedTensor && function.tensors[id].producer == kNoNode)
      list(id);
  };

  for (const TensorId id : function.parameters) list_without_node(id);
  const auto callees = CalleesOf(*call->frame);
  auto callee = callees.begin();
  std::vector<const Call*> opened;
  for (NodeId id = 0; id < function.nodes.size(); ++id) {
    Checkpoint();
    const Node& node = function.nodes[id];
    if (node.outputs.empty()
            ? lists_idle || std::ranges::all_of(node.inputs, is_shown)
            : std::ranges::any_of(node.outputs, is_shown)) {
      node_positions_[offsets.nodes + id] = nodes_.size();
      nodes_.push_back({call, id});
      // A weight is listed beside its first user.
      for (const TensorId input : node.inputs) list_without_node(input);
      for (const TensorId output : node.outputs) list(output);
    }
    for (; callee != callees.end() && callee->first.first == id; ++callee) {
      if (!is_whole_) continue;
      const Call* inner = calls_.Enter(call, id, callee->first.second);
      const size_t inner_path_bytes = path_bytes + node.name.size() + 1;
      is_whole_ = Afford(inner->function(), inner_path_bytes);
      if (!is_whole_) continue;
      List(inner, inner_path_bytes);
      opened.push_back(inner);
    }
  }
  for (TensorId id = 0; id < function.tensors.size(); ++id) list(id);
  for (const Call* inner : opened) ListPassages(inner);
}

// Shared frames can stand for more calls than could ever be listed.
bool Outline::Afford(const Function& function, size_t path_bytes) {
  int64_t names = 0;
  for (const Node& node : function.nodes) {
    names += node.name.size() * (1 + node.outputs.size());
    visits_ += node.inputs.size();
  }
  for (const Tensor& tensor : function.tensors) names += tensor.name.size();
  const int64_t entries = 1 + function.nodes.size() + function.tensors.size();
  visits_ +=
      kVisitsInEntry * entries + (names + entries * path_bytes) / kBytesInVisit;
  return visits_ <= limits::kNodeVisits;
}

void Outline::ListPassages(const Call* callee) {
  const Node& site = callee->caller->node(callee->site);
  if (site.kind == NodeKind::kOperator) return;
  const auto add = [&](int32_t from, int32_t to) {
    if (from != kUnlisted && to != kUnlisted) passages_.push_back({from, to});
  };
  // A branch's first input chooses it, and is not passed on.
  const absl::Span<const TensorId> parameters = callee->function().parameters;
  const int64_t skipped = std::ssize(site.inputs) - std::ssize(parameters);
  for (size_t i = 0; skipped >= 0 && i < parameters.size(); ++i) {
    add(TensorAt(callee->caller, site.inputs[skipped + i]),
        TensorAt(callee, parameters[i]));
  }
  const bool is_condition = site.kind == NodeKind::kLoop && callee->region == 0;
  if (is_condition) return;
  const absl::Span<const TensorId> results = callee->function().results;
  for (size_t i = 0; i < std::min(results.size(), site.outputs.size()); ++i)
    add(TensorAt(callee, results[i]),
        TensorAt(callee->caller, site.outputs[i]));
}

}  // namespace tshape::explain
