// Control flow written with switches and merges. Each tensor has a guard: the
// condition under which it is alive.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "absl/types/span.h"
#include "shape/core/data_type.h"
#include "shape/core/hash_table.h"
#include "shape/graph/graph.h"
#include "shape/infer/interpreter.h"
#include "shape/infer/join.h"
#include "shape/infer/loop.h"
#include "shape/infer/schedule.h"
#include "shape/infer/value.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"

namespace tshape {
namespace {

using Values = std::vector<Value>;

// Removes the conjuncts that all guards share, and returns them: `p and q` and
// `p and not q` become `q` and `not q`, and the result is `p`.
Condition TakeCommon(std::vector<Condition>& guards) {
  HashMap<Dim, size_t> counts;
  for (const Condition guard : guards) {
    const Dim indicator = guard.indicator();
    for (const Dim conjunct : ConjunctsOf(indicator)) ++counts[conjunct];
  }
  Condition common = true;
  std::vector<Condition> own(guards.size(), true);
  for (size_t i = 0; i < guards.size(); ++i) {
    const Dim indicator = guards[i].indicator();
    for (const Dim conjunct : ConjunctsOf(indicator)) {
      Condition& target = counts[conjunct] == guards.size() ? common : own[i];
      target = target && Condition::FromIndicator(conjunct);
    }
  }
  guards = own;
  return common;
}

}  // namespace

Condition Interpreter::GuardOf(const Node& node) {
  const Activation& here = active();
  Condition guard = true;
  for (const TensorId input : node.inputs) {
    if (input != kOmittedTensor && here.tensor_guards[input] != guard)
      guard = guard && here.tensor_guards[input];
  }
  for (const NodeId control : node.control_inputs)
    guard = guard && here.node_guards[control];
  return OrUndecided(guard);
}

void Interpreter::GuardSwitchOutputs(NodeId id) {
  Activation& here = active();
  const Node& node = here.function.nodes[id];
  if (node.inputs.size() != 2 || node.outputs.empty()) return;
  // A loop's body is inferred only for trips that are made.
  const std::vector<Condition> choices =
      IsLoopSwitch(here.function, node) && loop_depth_ > 0
          ? std::vector<Condition>{false, true}
          : Choices(Gather(node.inputs)[1], node.outputs.size());
  for (size_t port = 0; port < choices.size(); ++port) {
    const TensorId tensor = node.outputs[port];
    if (!IsComputed(tensor)) continue;
    const Condition guard = here.node_guards[id] && choices[port];
    here.tensor_guards[tensor] = OrUndecided(guard);
    if (facts.Simplify(guard).is_false())
      here.frame.values[tensor] = Value::Absent();
  }
}

void Interpreter::RunMerge(NodeId id) {
  const Activation& here = active();
  const Node& node = here.function.nodes[id];
  std::vector<int> live;
  std::vector<Condition> guards;
  const Values inputs = Gather(node.inputs);
  for (int i = 0; i < inputs.size(); ++i) {
    if (node.inputs[i] == kOmittedTensor ||
        inputs[i].state == Value::State::kAbsent)
      continue;
    const Condition guard =
        here.schedule.has_switches ? here.tensor_guards[node.inputs[i]] : true;
    if (facts.Simplify(guard).is_false()) continue;
    live.push_back(i);
    guards.push_back(guard);
  }
  const Condition common = TakeCommon(guards);
  Value merged = Value::Absent();
  Value index = Value::Absent();
  Condition any = false;
  for (int i = live.size() - 1; i >= 0; --i) {
    // If two inputs can be alive at once, the merge may forward either.
    const Condition choice = facts.Simplify(guards[i] && any).is_false()
                                 ? guards[i]
                                 : Condition::Unknown();
    Value position(DataType::kInt32, {}, pool);
    position.elements = pool.New(Dim(live[i]));
    merged = Join(choice, inputs[live[i]], merged, facts, pool);
    index = Join(choice, position, index, facts, pool);
    any = any || guards[i];
  }
  // The facts may know that the other inputs cannot live.
  const Condition guard = facts.Proves(any) ? common : common && any;
  Commit(id, {Settle(merged, merged.dtype), Settle(index, DataType::kInt32)},
         OrUndecided(guard));
}

void Interpreter::RunDataflowLoop(const Schedule::Loop& loop) {
  Activation& here = active();
  const Function& function = here.function;
  const auto is_back_edge = [&](TensorId input) {
    return IsProducedBy(function, input, NodeKind::kNextIteration);
  };
  std::vector<TensorId> entering;
  std::vector<TensorId> returning;
  for (const NodeId variable : loop.variables) {
    const absl::Span<const TensorId> inputs = function.nodes[variable].inputs;
    const bool is_plain = inputs.size() == 2 &&
                          is_back_edge(inputs[0]) != is_back_edge(inputs[1]);
    entering.push_back(is_plain ? inputs[is_back_edge(inputs[0]) ? 1 : 0]
                                : kOmittedTensor);
    returning.push_back(is_plain ? inputs[is_back_edge(inputs[0]) ? 0 : 1]
                                 : kOmittedTensor);
  }
  // The loop counts as running if any of its Enter nodes runs, so prefer such a
  // node.
  const NodeId leader = *std::ranges::max_element(
      loop.enters, {}, [&](NodeId enter) { return here.Runs(enter); });
  Values entered;
  Condition guard = true;
  for (const NodeId enter : loop.enters) {
    const Values outputs = Gather(function.nodes[enter].outputs);
    entered.insert(entered.end(), outputs.begin(), outputs.end());
    if (here.schedule.has_switches && here.Runs(enter) == here.Runs(leader))
      guard = guard && here.node_guards[enter];
  }
  guard = OrUndecided(guard);

  const auto test = [&](absl::Span<const Value> values) {
    for (size_t i = 0; i < values.size(); ++i) {
      const Value index =
          Settle({DataType::kInt32, {}, pool}, DataType::kInt32);
      Commit(loop.variables[i], {Settle(values[i], values[i].dtype), index},
             guard);
    }
    visits_ +=
        VisitsToEnter() + values.size() + loop.test.size() + loop.body.size();
    RunSteps(loop.test);
    if (loop.condition == kNoNode) return Undecided();
    here.node = loop.condition;
    const Values verdict = Gather(function.nodes[loop.condition].outputs);
    return Truth(verdict.empty() ? Value() : verdict[0]);
  };
  const auto step = [&](absl::Span<const Value>) {
    RunSteps(loop.body);
    return Gather(returning);
  };
  Values finals(entering.size());
  here.node = leader;
  const bool may_run = RunAs(leader, guard, [&] {
    if (!MayEnter(entered)) return;
    ++loop_depth_;
    finals =
        InferAndNoteLoop(loop.enters.front(), Gather(entering), {test, step});
    --loop_depth_;
  });
  LeaveDataflowLoop(loop, finals, may_run ? guard : false);
}

// Puts the final values where the exits, which run next, read them.
void Interpreter::LeaveDataflowLoop(const Schedule::Loop& loop,
                                    absl::Span<const Value> finals,
                                    Condition guard) {
  Activation& here = active();
  const Function& function = here.function;
  HashMap<NodeId, size_t> variables;
  for (const NodeId merge : loop.variables)
    variables.emplace(merge, variables.size());
  const HashSet<NodeId> enters(loop.enters.begin(), loop.enters.end());
  for (const NodeId exit : loop.exits) {
    for (const NodeId control : function.nodes[exit].control_inputs) {
      if (here.schedule.has_switches) here.node_guards[control] = guard;
    }
    if (function.nodes[exit].inputs.empty() ||
        function.nodes[exit].inputs[0] == kOmittedTensor)
      continue;
    const TensorId leaving = function.nodes[exit].inputs[0];
    const NodeId producer = function.tensors[leaving].producer;
    Value value;
    if (producer != kNoNode &&
        IsLoopSwitch(function, function.nodes[producer]) &&
        function.nodes[producer].inputs[0] != kOmittedTensor) {
      const TensorId switched = function.nodes[producer].inputs[0];
      const NodeId source = function.tensors[switched].producer;
      const auto variable = variables.find(source);
      if (variable != variables.end() && variable->second < finals.size() &&
          function.nodes[source].outputs[0] == switched) {
        value = finals[variable->second];
      } else if (enters.contains(source)) {
        value = here.frame.values[switched];
      }
    }
    here.frame.values[leaving] =
        guard.is_false() ? Value::Absent()
                         : Settle(value, function.tensors[leaving].dtype);
    if (here.schedule.has_switches) here.tensor_guards[leaving] = guard;
  }
}

}  // namespace tshape
