#ifndef SHAPE_ANALYSIS_RESIZE_ALIGN_H_
#define SHAPE_ANALYSIS_RESIZE_ALIGN_H_

#include "shape/analysis/resize/step.h"

namespace tshape::resize {

// Requires that the inputs' axes which went together still do, where a rule
// would let a new size broadcast. Repeats uniform constants, and restores the
// axes that a converter dropped beside a batch of 1.
void AlignInputs(Step& step);

// How many of the node's inputs, from the first, that concerns.
int AlignedCount(const Step& step);

}  // namespace tshape::resize

#endif  // SHAPE_ANALYSIS_RESIZE_ALIGN_H_
