#ifndef SHAPE_ANALYSIS_RESIZE_PARTS_H_
#define SHAPE_ANALYSIS_RESIZE_PARTS_H_

#include "shape/analysis/resize/step.h"

// Repairs for the nodes that take parts of a tensor: one for each role of the
// same name.
namespace tshape::resize {

void RepairSlice(Step& step);
void RepairStridedSlice(Step& step);
void RepairSplit(Step& step);
void CheckLookup(Step& step);
void CheckUpdate(Step& step);

}  // namespace tshape::resize

#endif  // SHAPE_ANALYSIS_RESIZE_PARTS_H_
