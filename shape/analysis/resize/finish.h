#ifndef SHAPE_ANALYSIS_RESIZE_FINISH_H_
#define SHAPE_ANALYSIS_RESIZE_FINISH_H_

#include "shape/analysis/resize/plan.h"
#include "shape/graph/graph.h"
#include "shape/graph/traits.h"
#include "shape/infer/inference.h"

namespace tshape::resize {

// Adds to `plan` what follows from `resized`, the inference of its preview:
// every stored shape, constants in place of what is computed from shapes, the
// nodes that this leaves idle, and what stays dynamic.
void Finish(const Graph& graph, const TraitsTable& table,
            const Inference& resized, Plan& plan);

}  // namespace tshape::resize

#endif  // SHAPE_ANALYSIS_RESIZE_FINISH_H_
