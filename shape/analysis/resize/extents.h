#ifndef SHAPE_ANALYSIS_RESIZE_EXTENTS_H_
#define SHAPE_ANALYSIS_RESIZE_EXTENTS_H_

#include "shape/analysis/resize/step.h"

// Repairs for the nodes that say how large their result, window or state is:
// one for each role of the same name.
namespace tshape::resize {

void RepairFill(Step& step);
void RepairTile(Step& step);
void RepairResample(Step& step);
void RepairUpsample(Step& step);
void RepairPool(Step& step);
void RepairToBatch(Step& step);
void RepairFromBatch(Step& step);
void RepairRecurrent(Step& step);

}  // namespace tshape::resize

#endif  // SHAPE_ANALYSIS_RESIZE_EXTENTS_H_
