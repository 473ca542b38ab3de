#include "shape/analysis/run_walk.h"

#include <algorithm>
#include <cstdint>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "shape/core/limits.h"
#include "shape/graph/lookup.h"

namespace tshape {
namespace {

Program::Mask FedTensors(const Inference& inference) {
  const Function& entry = inference.graph->entry();
  Program::Mask fed = MaskOf(entry.parameters, entry);
  for (const PortInfo& input : inference.inputs) fed[input.tensor] = true;
  return fed;
}

}  // namespace

bool FunctionRun::Executes(NodeId id) const {
  const Node& node = function.nodes[id];
  const auto is_dead = [&](TensorId tensor) {
    return tensor != kOmittedTensor && !IsLive(tensor);
  };
  return node.kind != NodeKind::kSource && Keeps(id) &&
         !(node.outputs.empty() ? std::ranges::any_of(node.inputs, is_dead)
                                : std::ranges::all_of(node.outputs, is_dead));
}

RunWalk::RunWalk(const Inference& inference, const Registry& registry,
                 Places& places)
    : inference_(inference),
      places_(places),
      program_(*inference.graph, registry, FedTensors(inference)) {
  places.graph = inference.graph;
  int32_t id = 0;
  for (const Function& function : inference.graph->functions)
    ids_[&function] = FunctionId{id++};
}

void RunWalk::VisitEntry(Visit visit) { Enter({inference_.entry}, {}, visit); }

void RunWalk::VisitRegions(const FunctionRun& caller, NodeId id, Visit visit) {
  for (auto callee = caller.callees.lower_bound({id, 0});
       callee != caller.callees.end() && callee->first.first == id; ++callee) {
    const int region = callee->first.second;
    const Function& function = *callee->second->function;
    visits_ += 1 + function.nodes.size() + function.tensors.size();
    Descend([&] {
      Enter({callee->second, caller.scope, id, region},
            program_.ResultsWanted(caller.function.nodes[id], region,
                                   caller.demand),
            visit);
    });
  }
}

void RunWalk::Descend(absl::FunctionRef<void()> work) {
  if (visits_ > limits::kNodeVisits || depth_ > limits::kCallDepth) {
    status_.Update(absl::ResourceExhaustedError(
        "the model has too many calls, or loops inside one another, to "
        "list the operators that it runs"));
  }
  if (!status_.ok()) return;
  ++depth_;
  work();
  --depth_;
}

void RunWalk::Enter(const Places::Scope& scope, const Program::Mask& wanted,
                    Visit visit) {
  const Frame& frame = *scope.frame;
  const FunctionId id = ids_[frame.function];
  const Schedule* schedule = program_.ScheduleOf(id);
  status_.Update(program_.status());
  if (schedule == nullptr) return;
  places_.scopes.push_back(scope);
  visit({static_cast<int32_t>(places_.scopes.size() - 1), frame,
         *frame.function, *schedule, program_.DemandOf(id, wanted),
         CalleesOf(frame)});
}

}  // namespace tshape
