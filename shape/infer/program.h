#ifndef SHAPE_INFER_PROGRAM_H_
#define SHAPE_INFER_PROGRAM_H_

#include <cstdint>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "shape/graph/graph.h"
#include "shape/infer/registry.h"
#include "shape/infer/schedule.h"

namespace tshape {

// A graph, with the rules and schedules that all passes over it share.
class Program {
 public:
  // One flag for each result, parameter, node or tensor.
  using Mask = std::vector<bool>;

  // The part of a function that certainly runs when some of its results are
  // wanted. TensorFlow inlines functions and then prunes, so that what feeds
  // only an unused argument or result need not run.
  struct Demand {
    Mask nodes;
    Mask tensors;
  };

  // `fed` marks the entry's tensors that are given rather than computed.
  Program(const Graph& graph, const Registry& registry, Mask fed);

  const Graph& graph() const { return graph_; }
  // Null if the operator has no rule.
  const Rule* RuleFor(const Node& node) const { return rules_[node.op]; }
  Dialect DialectOf(const Node& node) const {
    return graph_.operators[node.op].dialect;
  }
  bool IsFed(TensorId entry_tensor) const { return fed_[entry_tensor]; }

  // Null if the graph is malformed; status() then says how.
  const Schedule* ScheduleOf(FunctionId id);
  // What is wrong with the graph itself, rather than with its shapes.
  const absl::Status& status() const { return status_; }

  // What must run to compute the results that `results` marks. A result past
  // the end of the mask counts as marked. Null means every node that the
  // schedule runs.
  const Demand* DemandOf(FunctionId id, const Mask& results);
  // Which results of one of a node's regions are wanted.
  Mask ResultsWanted(const Node& node, int region, const Demand* demand);

 private:
  Demand Propagate(FunctionId id, const Schedule& schedule,
                   const Mask& results);
  Mask InputsWanted(const Node& node, const Demand& demand);
  // For each parameter of function `id` that `results` need, sets
  // `inputs[offset + i]`, where i is the parameter's position.
  void WantParameters(FunctionId id, const Mask& results, int offset,
                      Mask& inputs);

  const Graph& graph_;
  std::vector<const Rule*> rules_;
  Mask fed_;
  // Not a vector, as a run may reach few of very many functions.
  std::map<FunctionId, std::optional<Schedule>> schedules_;
  absl::Status status_;
  // An entry is nullopt while it is being computed, which ends a recursion.
  std::map<std::pair<FunctionId, Mask>, std::optional<Demand>> demands_;
  int depth_ = 0;
  int64_t work_ = 0;
};

}  // namespace tshape

#endif  // SHAPE_INFER_PROGRAM_H_
