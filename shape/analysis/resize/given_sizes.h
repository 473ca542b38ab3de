#ifndef SHAPE_ANALYSIS_RESIZE_GIVEN_SIZES_H_
#define SHAPE_ANALYSIS_RESIZE_GIVEN_SIZES_H_

#include "shape/analysis/resize/step.h"

// Repairs for operators that take the sizes of their results as an operand.
namespace tshape::resize {

void RepairFill(Step& step);
void RepairTile(Step& step);
void RepairResample(Step& step);
void RepairUpsample(Step& step);
// The depth of a one-hot, or how many of the largest elements to take.
void RepairCount(Step& step);
void RepairRecurrent(Step& step);

}  // namespace tshape::resize

#endif  // SHAPE_ANALYSIS_RESIZE_GIVEN_SIZES_H_
