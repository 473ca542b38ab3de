#ifndef SHAPE_ANALYSIS_RESIZE_COUNTS_H_
#define SHAPE_ANALYSIS_RESIZE_COUNTS_H_

#include "shape/analysis/resize/plan.h"
#include "shape/analysis/resize/step.h"

// A converter folds `x / n` into a constant where n is a size, and the model
// then runs at any other size, and is wrong.
namespace tshape::resize {

// Objects to a scaling by a number that was a count of changed axes.
void CheckScale(Step& step);

// Track::counts for the node's outputs.
Sizes CountsOfResult(const Step& step);

}  // namespace tshape::resize

#endif  // SHAPE_ANALYSIS_RESIZE_COUNTS_H_
