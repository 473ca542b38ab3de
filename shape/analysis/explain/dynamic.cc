#include "shape/analysis/explain/dynamic.h"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "shape/core/data_type.h"
#include "shape/core/hash_table.h"
#include "shape/core/limits.h"
#include "shape/graph/attribute.h"
#include "shape/graph/graph.h"
#include "shape/graph/op_traits.h"
#include "shape/graph/semantics.h"

namespace tshape::explain {
namespace {

using enum DynamicTensor::Cause;

bool IsSet(const Node& node, absl::string_view option) {
  const auto values = ValuesOf<int64_t>(FindAttribute(node.attributes, option));
  return !values.empty() && values.front() != 0;
}

bool HasOwnAllocation(DataType dtype) {
  return dtype == DataType::kString || dtype == DataType::kVariant;
}

// Whether both shapes are known, and are not written alike.
bool Differ(const Value& a, const Value& b) {
  return a.is_live() && b.is_live() && a.ranked() && b.ranked() &&
         a.dims() != b.dims();
}

class Planner {
 public:
  Planner(Calls& calls, ModelExplanation& explanation)
      : calls_(calls), explanation_(explanation) {}

  // Returns whether the function has a dynamic tensor.
  bool Plan(const Call* call) {
    const Function& function = call->function();
    if (const auto [known, is_new] = is_dynamic_.try_emplace(&function, false);
        !is_new)
      return known->second;
    // The tensors whose elements the runtime has while it prepares.
    std::vector<bool> early(function.tensors.size());
    for (TensorId id = 0; id < early.size(); ++id)
      early[id] = function.tensors[id].constant != nullptr;
    bool is_dynamic = false;
    for (NodeId id = 0; id < function.nodes.size(); ++id) {
      explanation_.late_nodes += is_dynamic && call->caller == nullptr;
      is_dynamic |= PlanNode(call, id, early);
    }
    return is_dynamic_[&function] = is_dynamic;
  }

 private:
  bool PlanNode(const Call* call, NodeId id, std::vector<bool>& early) {
    const Node& node = call->node(id);
    const Prepare prepare = calls_.FactsOf(node).traits.prepare;
    const std::optional<DynamicTensor> found = CauseAt(call, id, early);
    const bool is_early =
        prepare == Prepare::kMeasures ||
        (prepare == Prepare::kFolds && !LateInput(node, early));
    bool is_dynamic = false;
    for (int port = 0; port < node.outputs.size(); ++port) {
      const TensorId output = node.outputs[port];
      if (output == kOmittedTensor) continue;
      const bool by_type =
          HasOwnAllocation(call->function().tensors[output].dtype);
      early[output] = is_early && !by_type;
      // Such an operator's other outputs have the size of its input.
      if (!by_type && (!found || (found->cause == kOperator && port > 0)))
        continue;
      DynamicTensor& tensor = explanation_.dynamic.emplace_back(
          found.value_or(DynamicTensor{kType}));
      tensor.tensor = calls_.MentionTensor({call, output});
      tensor.node = calls_.MentionNode(call, id);
      is_dynamic = true;
    }
    return is_dynamic;
  }

  std::optional<DynamicTensor> CauseAt(const Call* call, NodeId id,
                                       const std::vector<bool>& early) {
    const Node& node = call->node(id);
    const std::vector<Tensor>& tensors = call->function().tensors;
    const OpTraits& traits = calls_.FactsOf(node).traits;
    if (!node.regions.empty() && HasDynamicRegion(call, id))
      return DynamicTensor{kRegion};
    if (traits.prepare == Prepare::kNothing) return DynamicTensor{kOperator};
    if (traits.prepare == Prepare::kStored && !node.outputs.empty() &&
        node.outputs[0] != kOmittedTensor &&
        tensors[node.outputs[0]].stored.empty())
      return DynamicTensor{kUnshaped};
    const bool is_waived = !traits.size_inputs.waiver.empty() &&
                           IsSet(node, traits.size_inputs.waiver);
    for (int i = is_waived ? std::bit_width(traits.size_inputs.positions) - 1
                           : 0;
         i < node.inputs.size(); ++i) {
      const TensorId input = node.inputs[i];
      if (input == kOmittedTensor || !traits.size_inputs.Has(node, i)) continue;
      if (traits.prepare == Prepare::kLiteral
              ? tensors[input].constant == nullptr
              : !early[input])
        return DynamicTensor{.cause = kOperand,
                             .position = i,
                             .chain = Chain(call, input, early)};
    }
    if (traits.prepare == Prepare::kDeclared && !node.inputs.empty() &&
        node.inputs[0] != kOmittedTensor &&
        std::ranges::count(tensors[node.inputs[0]].declared.sizes, -1) != 0)
      return DynamicTensor{kDeclared};
    return std::nullopt;
  }

  bool HasDynamicRegion(const Call* call, NodeId id) {
    const Node& node = call->node(id);
    bool is_dynamic = false;
    for (int region = 0; region < node.regions.size(); ++region) {
      const Call* callee = calls_.Enter(call, id, region);
      if (callee == nullptr) continue;
      const bool is_inside_dynamic = Plan(callee);
      const bool is_loop = node.kind == NodeKind::kLoop;
      if (is_loop && region == 0) continue;
      is_dynamic |= is_inside_dynamic;
      const absl::Span<const TensorId> outer =
          is_loop ? node.inputs : node.outputs;
      const std::vector<TensorId>& results = callee->function().results;
      for (size_t i = 0; i < std::min(outer.size(), results.size()); ++i) {
        is_dynamic |= outer[i] != kOmittedTensor &&
                      Differ(call->frame->values[outer[i]],
                             callee->frame->values[results[i]]);
      }
    }
    return is_dynamic;
  }

  static std::optional<TensorId> LateInput(const Node& node,
                                           const std::vector<bool>& early) {
    for (const TensorId input : node.inputs) {
      if (input != kOmittedTensor && !early[input]) return input;
    }
    return std::nullopt;
  }

  std::vector<Mention> Chain(const Call* call, TensorId operand,
                             const std::vector<bool>& early) const {
    std::vector<Mention> chain;
    for (std::optional<TensorId> tensor = operand;
         tensor && chain.size() < limits::kTracedChain;) {
      const NodeId id = call->function().tensors[*tensor].producer;
      if (id == kNoNode) break;
      chain.push_back(calls_.MentionNode(call, id));
      const Node& node = call->node(id);
      if (calls_.FactsOf(node).traits.prepare != Prepare::kFolds) break;
      tensor = LateInput(node, early);
    }
    return chain;
  }

  Calls& calls_;
  ModelExplanation& explanation_;
  HashMap<const Function*, bool> is_dynamic_;
};

}  // namespace

void FindDynamicTensors(Calls& calls, ModelExplanation& explanation) {
  explanation.is_planned =
      calls.inference().graph->semantics.recorded == Recorded::kSizes;
  if (explanation.is_planned) Planner(calls, explanation).Plan(calls.entry());
}

}  // namespace tshape::explain
