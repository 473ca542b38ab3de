#ifndef SHAPE_ANALYSIS_RESIZE_SOLVER_H_
#define SHAPE_ANALYSIS_RESIZE_SOLVER_H_

#include <vector>

#include "shape/analysis/resize/plan.h"
#include "shape/analysis/resize/step.h"
#include "shape/graph/graph.h"
#include "shape/graph/traits.h"
#include "shape/infer/inference.h"
#include "shape/infer/registry.h"

namespace tshape::resize {

struct Solution {
  std::vector<Remark> blockers;
  // Without visits: their changes are among the rest.
  Log log;
};

// The one set of changes that takes `graph` from the sizes of `witness`, which
// has no errors, to those of `request`; or all that stands in the way.
Solution Solve(const Graph& graph, const Registry& registry,
               const TraitsTable& table, const Request& request,
               Inference& witness);

}  // namespace tshape::resize

#endif  // SHAPE_ANALYSIS_RESIZE_SOLVER_H_
