#ifndef SHAPE_INFER_SCHEDULE_H_
#define SHAPE_INFER_SCHEDULE_H_

#include <cstdint>
#include <vector>

#include "absl/status/statusor.h"
#include "shape/graph/graph.h"

namespace tshape {

// The order in which to infer a function's nodes. A loop written with Enter and
// Exit nodes is a single step of the enclosing function or loop, and has its
// own lists of steps.
struct Schedule {
  struct Step {
    bool is_loop : 1;
    // Into Function::nodes, or `loops`.
    int32_t index : 31;
  };

  struct Loop {
    // These nodes are steps of the enclosing function or loop, which run before
    // and after this loop.
    std::vector<NodeId> enters;
    std::vector<NodeId> exits;
    // The Merge nodes that carry a value from trip to trip. They are in no list
    // of steps.
    std::vector<NodeId> variables;
    NodeId condition = kNoNode;
    // What runs before the condition is known, and what runs only if it holds.
    std::vector<Step> test;
    std::vector<Step> body;
  };

  std::vector<Step> steps;
  std::vector<Loop> loops;
  // All the nodes to infer, including those in loops, in dependency order.
  // Empty if there are no loops, since `steps` then has the same order.
  std::vector<NodeId> order;
  // For each node, whether a result or a target depends on it.
  std::vector<bool> runs;
  bool has_switches = false;
};

// For each node, whether the runtime executes it. `fed` marks the tensors that
// are given rather than computed; it may be empty. A node that is needed only
// to compute a fed tensor does not run, even if Function::runs_every_node.
std::vector<bool> NodesThatRun(const Function& function,
                               const std::vector<bool>& fed);

// Fails on a cycle among nodes that run.
absl::StatusOr<Schedule> MakeSchedule(const Function& function,
                                      const std::vector<bool>& fed,
                                      bool with_idle_nodes);

// Whether `tensor` comes from a node of that kind.
bool IsProducedBy(const Function& function, TensorId tensor, NodeKind kind);

// Whether `node` is a Switch on a loop's condition, which sends a variable
// either into the body or out of the loop.
bool IsLoopSwitch(const Function& function, const Node& node);

}  // namespace tshape

#endif  // SHAPE_INFER_SCHEDULE_H_
