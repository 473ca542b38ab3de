#ifndef SHAPE_ANALYSIS_RESIZE_RESTATE_H_
#define SHAPE_ANALYSIS_RESIZE_RESTATE_H_

#include <vector>

#include "absl/types/span.h"
#include "shape/analysis/resize/frames.h"
#include "shape/graph/edits.h"
#include "shape/graph/graph.h"
#include "shape/infer/shape.h"

namespace tshape::resize {

// For a format whose shapes are hints: writes them all anew, with formulas.
// A name must stand for one size in every run, so `frames` are those of an
// inference that assumes no constraint.
void RestateShapes(const Graph& graph, absl::Span<const Shape> inputs,
                   const std::vector<Frames>& frames, Edits& edits);

}  // namespace tshape::resize

#endif  // SHAPE_ANALYSIS_RESIZE_RESTATE_H_
