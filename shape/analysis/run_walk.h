#ifndef SHAPE_ANALYSIS_RUN_WALK_H_
#define SHAPE_ANALYSIS_RUN_WALK_H_

#include <cstdint>
#include <map>
#include <utility>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "shape/analysis/places.h"
#include "shape/core/hash_table.h"
#include "shape/graph/attribute.h"
#include "shape/graph/graph.h"
#include "shape/infer/frame.h"
#include "shape/infer/inference.h"
#include "shape/infer/program.h"
#include "shape/infer/registry.h"
#include "shape/infer/schedule.h"

namespace tshape {

// One run of one function.
struct FunctionRun {
  bool IsLive(TensorId tensor) const {
    return tensor != kOmittedTensor && frame.values[tensor].is_live();
  }
  // False if the runtime prunes the node as unused.
  bool Keeps(NodeId id) const {
    return demand != nullptr ? demand->nodes[id] : schedule.runs[id];
  }
  // Whether the node is kept, is not a placeholder or constant, and is not in a
  // branch that is ruled out.
  bool Executes(NodeId id) const;

  // Into Places::scopes.
  int32_t scope;
  const Frame& frame;
  const Function& function;
  const Schedule& schedule;
  const Program::Demand* demand;
  std::map<std::pair<NodeId, int>, const Frame*> callees;
};

// Visits each call of a finished inference separately, within the limits on
// depth and work. Once a limit is passed, it visits nothing more, and status()
// says why.
class RunWalk {
 public:
  using Visit = absl::FunctionRef<void(const FunctionRun&)>;

  // Each run that is visited becomes a scope of `places`.
  RunWalk(const Inference& inference, const Registry& registry, Places& places);

  void VisitEntry(Visit visit);
  // Visits, in order, those of the node's regions that may run.
  void VisitRegions(const FunctionRun& caller, NodeId id, Visit visit);
  // For the inside of a loop that is written as dataflow.
  void Descend(absl::FunctionRef<void()> work);

  // Whether the tensor is given rather than computed.
  bool IsFed(const FunctionRun& run, TensorId tensor) const {
    return run.scope == 0 && program_.IsFed(tensor);
  }
  const absl::Status& status() const { return status_; }

 private:
  void Enter(const Places::Scope& scope, const Program::Mask& wanted,
             Visit visit);

  const Inference& inference_;
  Places& places_;
  Program program_;
  HashMap<const Function*, FunctionId> ids_;
  int64_t visits_ = 0;
  int depth_ = 0;
  absl::Status status_;
};

}  // namespace tshape

#endif  // SHAPE_ANALYSIS_RUN_WALK_H_
