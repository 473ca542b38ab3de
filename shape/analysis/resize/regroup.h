#ifndef SHAPE_ANALYSIS_RESIZE_REGROUP_H_
#define SHAPE_ANALYSIS_RESIZE_REGROUP_H_

#include "shape/analysis/resize/step.h"

// Repairs for the nodes that keep the order of elements and change the axes.
namespace tshape::resize {

void RepairReshape(Step& step);
void RepairFlatten(Step& step);
// Puts a reshape in place of a node that was no more than one for a single row.
void RepairAsReshape(Step& step);

// For a node that flattens its input into rows of a fixed length.
void RepairRows(Step& step);

}  // namespace tshape::resize

#endif  // SHAPE_ANALYSIS_RESIZE_REGROUP_H_
