#ifndef SHAPE_ANALYSIS_RESIZE_FOLD_H_
#define SHAPE_ANALYSIS_RESIZE_FOLD_H_

#include <set>
#include <vector>

#include "shape/analysis/resize/frames.h"
#include "shape/analysis/resize/plan.h"
#include "shape/analysis/resize/workspace.h"
#include "shape/core/pool.h"
#include "shape/graph/graph.h"

namespace tshape::resize {

// Turns values that are computed from shapes that are now fixed into constants,
// and inlines each If whose condition that decides. Then removes the nodes that
// this or an earlier edit has left unused. `frames` are those of the Preview().
// Returns, for each function, the outputs of the removed nodes.
std::vector<std::set<TensorId>> FoldShapes(const Workspace& work,
                                           const std::vector<Frames>& frames,
                                           Pool& pool, Plan& plan);

}  // namespace tshape::resize

#endif  // SHAPE_ANALYSIS_RESIZE_FOLD_H_
