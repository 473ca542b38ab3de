#ifndef SHAPE_ANALYSIS_RESIZE_FRAMES_H_
#define SHAPE_ANALYSIS_RESIZE_FRAMES_H_

#include <vector>

#include "shape/graph/graph.h"
#include "shape/infer/frame.h"
#include "shape/infer/inference.h"
#include "shape/infer/shape.h"

namespace tshape::resize {

using Frames = std::vector<const Frame*>;

// For each function, the frames of its calls, without those of a loop's earlier
// passes. A function that does not run has none.
std::vector<Frames> FramesOf(const Inference& inference);

// The shape that a tensor has in all of `frames`.
Shape ShapeIn(const Frames& frames, TensorId tensor);

}  // namespace tshape::resize

#endif  // SHAPE_ANALYSIS_RESIZE_FRAMES_H_
