#include "shape/infer/program.h"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "shape/core/limits.h"
#include "shape/graph/graph.h"
#include "shape/infer/registry.h"
#include "shape/infer/schedule.h"

namespace tshape {
namespace {

constexpr FunctionId kEntry{0};

}  // namespace

Program::Program(const Graph& graph, const Registry& registry, Mask fed)
    : graph_(graph), fed_(std::move(fed)) {
  rules_.reserve(graph.operators.size());
  for (const Operator& op : graph.operators)
    rules_.push_back(registry.Find(op));
}

const Schedule* Program::ScheduleOf(FunctionId id) {
  std::optional<Schedule>& schedule = schedules_[id];
  if (!schedule && status_.ok()) {
    absl::StatusOr<Schedule> made =
        id == kEntry
            ? MakeSchedule(graph_.entry(), fed_, graph_.infers_idle_nodes)
            : MakeSchedule(graph_.function(id), {}, false);
    status_ = made.status();
    if (made.ok()) schedule = *std::move(made);
  }
  return schedule ? &*schedule : nullptr;
}

const Program::Demand* Program::DemandOf(FunctionId id, const Mask& results) {
  const Function& function = graph_.function(id);
  if (function.runs_every_node || graph_.functions.size() == 1) return nullptr;
  const auto [entry, is_new] = demands_.try_emplace({id, results});
  const Schedule* schedule =
      is_new && depth_ < limits::kCallDepth && work_ < limits::kNodeVisits
          ? ScheduleOf(id)
          : nullptr;
  if (schedule != nullptr) {
    ++depth_;
    entry->second = Propagate(id, *schedule, results);
    --depth_;
  }
  return entry->second ? &*entry->second : nullptr;
}

Program::Demand Program::Propagate(FunctionId id, const Schedule& schedule,
                                   const Mask& results) {
  const Function& function = graph_.function(id);
  Demand demand{Mask(function.nodes.size()), Mask(function.tensors.size())};
  // Whether a loop's back edge made a node wanted that this sweep has already
  // passed.
  bool looped_back = false;
  const auto want = [&](TensorId tensor) {
    if (tensor == kOmittedTensor || demand.tensors[tensor]) return;
    demand.tensors[tensor] = true;
    const NodeId producer = function.tensors[tensor].producer;
    if (producer == kNoNode || (id == kEntry && fed_[tensor])) return;
    demand.nodes[producer] = true;
    looped_back |= function.nodes[producer].kind == NodeKind::kNextIteration;
  };
  for (size_t i = 0; i < function.results.size(); ++i) {
    if (i >= results.size() || results[i]) want(function.results[i]);
  }
  for (const NodeId target : function.targets) demand.nodes[target] = true;
  do {
    looped_back = false;
    work_ += function.nodes.size() + function.tensors.size();
    const bool is_flat = schedule.loops.empty();
    for (size_t place = is_flat ? schedule.steps.size() : schedule.order.size();
         place-- > 0;) {
      const NodeId index =
          is_flat ? schedule.steps[place].index : schedule.order[place];
      if (!demand.nodes[index]) continue;
      const Node& node = function.nodes[index];
      const Mask wanted =
          node.regions.empty() ? Mask() : InputsWanted(node, demand);
      for (size_t i = 0; i < node.inputs.size(); ++i) {
        if (i >= wanted.size() || wanted[i]) want(node.inputs[i]);
      }
      for (const NodeId control : node.control_inputs)
        demand.nodes[control] = true;
    }
  } while (looped_back && work_ < limits::kNodeVisits);
  if (looped_back)
    demand = {schedule.runs, Mask(function.tensors.size(), true)};
  return demand;
}

Program::Mask Program::ResultsWanted(const Node& node, int region,
                                     const Demand* demand) {
  const bool is_loop = node.kind == NodeKind::kLoop && node.regions.size() == 2;
  if (demand == nullptr || node.kind == NodeKind::kOperator ||
      (is_loop && region == 0))
    return {};
  Mask wanted;
  wanted.reserve(node.outputs.size());
  for (const TensorId output : node.outputs)
    wanted.push_back(output != kOmittedTensor && demand->tensors[output]);
  if (!is_loop) return wanted;
  WantParameters(node.regions[0], {}, 0, wanted);
  for (Mask before; before != wanted;)
    WantParameters(node.regions[1], before = wanted, 0, wanted);
  return wanted;
}

Program::Mask Program::InputsWanted(const Node& node, const Demand& demand) {
  if (node.kind == NodeKind::kLoop) return ResultsWanted(node, 1, &demand);
  if (node.kind == NodeKind::kOperator || node.inputs.empty()) return {};
  const bool chooses = node.kind != NodeKind::kCall;
  Mask inputs(node.inputs.size());
  inputs[0] = chooses;
  const Mask results = ResultsWanted(node, 0, &demand);
  for (const FunctionId region : node.regions) {
    work_ += inputs.size() + results.size();
    if (work_ > limits::kNodeVisits) return {};
    WantParameters(region, results, chooses ? 1 : 0, inputs);
  }
  return inputs;
}

void Program::WantParameters(FunctionId id, const Mask& results, int offset,
                             Mask& inputs) {
  const Demand* demand = DemandOf(id, results);
  const std::vector<TensorId>& parameters = graph_.function(id).parameters;
  for (size_t i = 0; i < parameters.size() && offset + i < inputs.size(); ++i) {
    if (demand == nullptr || demand->tensors[parameters[i]])
      inputs[offset + i] = true;
  }
}

}  // namespace tshape
