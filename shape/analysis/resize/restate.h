#ifndef SHAPE_ANALYSIS_RESIZE_RESTATE_H_
#define SHAPE_ANALYSIS_RESIZE_RESTATE_H_

#include <vector>

#include "absl/types/span.h"
#include "shape/analysis/resize/frames.h"
#include "shape/graph/edits.h"
#include "shape/graph/graph.h"
#include "shape/infer/shape.h"

namespace tshape::resize {

// For a format whose shapes are hints: rewrites all of them, with formulas. Two
// axes with the same formula must be equal in every run, even one that breaks
// the plan's constraints. So `frames` must come from an inference that assumes
// none.
void RestateShapes(const Graph& graph, absl::Span<const Shape> inputs,
                   const std::vector<Frames>& frames, Edits& edits);

}  // namespace tshape::resize

#endif  // SHAPE_ANALYSIS_RESIZE_RESTATE_H_
