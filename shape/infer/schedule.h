#ifndef SHAPE_INFER_SCHEDULE_H_
#define SHAPE_INFER_SCHEDULE_H_

#include <cstdint>
#include <vector>

#include "absl/status/statusor.h"
#include "shape/graph/graph.h"

namespace tshape {

// The order in which to infer a function's nodes. A loop written as dataflow is
// one step of what surrounds it, and has steps of its own.
struct Schedule {
  struct Step {
    bool is_loop : 1;
    // Into Function::nodes, or `loops`.
    int32_t index : 31;
  };

  struct Loop {
    // Steps of what surrounds the loop, before it and after it.
    std::vector<NodeId> enters;
    std::vector<NodeId> exits;
    // The merges that carry a value from trip to trip. They are no step's.
    std::vector<NodeId> variables;
    NodeId condition = kNoNode;
    // What runs before the condition is known, and what runs only if it holds.
    std::vector<Step> test;
    std::vector<Step> body;
  };

  std::vector<Step> steps;
  std::vector<Loop> loops;
  // Every node of a step, each after those that it depends on. Empty if there
  // are no loops: `steps` then tells the same.
  std::vector<NodeId> order;
  // For each node, whether a result or a target depends on it.
  std::vector<bool> runs;
  bool has_switches = false;
};

// `fed` marks the tensors that are given rather than computed; it may be empty.
// Even where every node runs, those that only lead to such a tensor do not.
std::vector<bool> NodesThatRun(const Function& function,
                               const std::vector<bool>& fed);

// Fails on a cycle among nodes that run.
absl::StatusOr<Schedule> MakeSchedule(const Function& function,
                                      const std::vector<bool>& fed,
                                      bool with_idle_nodes);

// Whether `tensor` comes from a node of that kind.
bool IsProducedBy(const Function& function, TensorId tensor, NodeKind kind);

// Whether `node` is the switch by which a loop's variable stays or leaves.
bool IsLoopSwitch(const Function& function, const Node& node);

}  // namespace tshape

#endif  // SHAPE_INFER_SCHEDULE_H_
