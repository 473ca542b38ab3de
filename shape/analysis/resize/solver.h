#ifndef SHAPE_ANALYSIS_RESIZE_SOLVER_H_
#define SHAPE_ANALYSIS_RESIZE_SOLVER_H_

#include <vector>

#include "absl/types/span.h"
#include "shape/analysis/resize/plan.h"
#include "shape/analysis/resize/workspace.h"
#include "shape/graph/graph.h"
#include "shape/infer/shape.h"

namespace tshape::resize {

struct Solution {
  std::vector<Remark> blockers;
  // The entry's node for each blocker that no other choice of sizes would
  // remove.
  std::vector<NodeId> blocked;
  std::vector<Doubt> doubts;
  // The logs of all nodes together. `visits` is empty, as their repairs are in
  // `repairs`. `needs` also has the conditions under which rival readings agree
  // with those that were taken.
  Log log;
};

// Chooses a reading for each hole, starting from the old sizes in
// `work.witness`, which must have no errors. Then finds the rival readings that
// would differ at `inputs`. `is_cut` marks the entry's nodes that will be
// removed.
Solution Solve(Workspace& work, absl::Span<const Shape> inputs,
               const std::vector<bool>& is_cut);

}  // namespace tshape::resize

#endif  // SHAPE_ANALYSIS_RESIZE_SOLVER_H_
