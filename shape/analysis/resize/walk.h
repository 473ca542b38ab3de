#ifndef SHAPE_ANALYSIS_RESIZE_WALK_H_
#define SHAPE_ANALYSIS_RESIZE_WALK_H_

#include <cstdint>
#include <vector>

#include "absl/types/span.h"
#include "shape/analysis/resize/step.h"
#include "shape/analysis/resize/workspace.h"
#include "shape/graph/graph.h"
#include "shape/infer/value.h"

namespace tshape::resize {

// Propagates the new sizes through a graph whose nodes run in order, alongside
// its inference at the old sizes.
class Walk {
 public:
  // `inputs` has a value for each of the entry's parameters, and `is_cut` marks
  // its nodes that will be removed.
  Walk(Workspace& work, absl::Span<const Value> inputs,
       const std::vector<bool>& is_cut);

  // One position for each of the entry's nodes, and a last one that checks the
  // results.
  NodeId position_count() const;
  // Every earlier position must have been visited. A failure shows in
  // `Workspace::search.conflict()`.
  void Visit(NodeId position, Log& log);

  // Nodes visited so far, in any function.
  int64_t steps() const { return steps_; }
  bool is_exhausted() const;

 private:
  void VisitNode(Scope& scope, NodeId id);
  std::vector<Value> VisitBranches(Step& step);
  std::vector<Value> VisitLoop(Step& step);
  // Visits the function of `scope`, and returns its results.
  std::vector<Value> VisitRegion(Step& step, Scope scope,
                                 absl::Span<const Value> arguments);
  void CheckScales(Step& step, TensorId tensor, const Value& value);
  void CheckResults();

  Workspace& work_;
  const std::vector<bool>& is_cut_;
  Scope entry_;
  int64_t steps_ = 0;
};

}  // namespace tshape::resize

#endif  // SHAPE_ANALYSIS_RESIZE_WALK_H_
