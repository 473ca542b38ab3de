#ifndef SHAPE_ANALYSIS_RESIZE_COUNTS_H_
#define SHAPE_ANALYSIS_RESIZE_COUNTS_H_

#include "shape/analysis/resize/plan.h"
#include "shape/analysis/resize/step.h"

// A converter folds `x / n` into a constant where n is a size, and the model
// then runs at any other size, and is wrong.
namespace tshape::resize {

// Gives a mean its new count, and objects to any other scaling by a number that
// was a count of changed axes.
void RepairScale(Step& step);

// Objects to a sum along changed axes beside weights, into which a converter
// merges the 1/n of a mean.
void CheckSum(Step& step);

// Track::counts for the node's outputs.
Sizes CountsOfResult(const Step& step);

}  // namespace tshape::resize

#endif  // SHAPE_ANALYSIS_RESIZE_COUNTS_H_
