#ifndef SHAPE_ANALYSIS_FOLDED_AXIS_H_
#define SHAPE_ANALYSIS_FOLDED_AXIS_H_

#include <optional>

#include "shape/graph/graph.h"
#include "shape/infer/inference.h"
#include "shape/infer/registry.h"
#include "shape/infer/shape.h"

namespace tshape {

// An axis that a node of the entry merges into another when its size changes,
// because a constant still holds the old size. A target of [1,-1,4], made for a
// batch of 1, turns [n,8,8,4] into [1,64*n,4]. Such a model runs, but computes
// something else.
struct FoldedAxis {
  NodeId node;
  int axis;
  Shape input;
  Shape result;
};

// `before` is at the sizes that the file was made for, and `now` at others.
std::optional<FoldedAxis> FindFoldedAxis(const Inference& before,
                                         const Inference& now,
                                         const Registry& registry);

}  // namespace tshape

#endif  // SHAPE_ANALYSIS_FOLDED_AXIS_H_
