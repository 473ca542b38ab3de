#ifndef SHAPE_ANALYSIS_RESIZE_REGROUP_H_
#define SHAPE_ANALYSIS_RESIZE_REGROUP_H_

#include "shape/analysis/resize/step.h"

// Repairs for the nodes that keep the order of elements and change the axes.
namespace tshape::resize {

void RepairReshape(Step& step);
void RepairFlatten(Step& step);
// Replaces a node by a reshape, if that is all that it did at a batch of 1.
void RepairAsReshape(Step& step);

// For a node that flattens its input into rows of a fixed length.
void RepairRows(Step& step);

}  // namespace tshape::resize

#endif  // SHAPE_ANALYSIS_RESIZE_REGROUP_H_
