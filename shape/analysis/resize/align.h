#ifndef SHAPE_ANALYSIS_RESIZE_ALIGN_H_
#define SHAPE_ANALYSIS_RESIZE_ALIGN_H_

#include "shape/analysis/resize/step.h"

namespace tshape::resize {

// For a node with several inputs: axes that matched at the old sizes must still
// match, even where the rule would let one of them broadcast. Repeats uniform
// constants to fit, and restores axes that a converter dropped because the
// batch was 1.
void AlignInputs(Step& step);

// How many of the node's leading inputs AlignInputs() matches.
int AlignedCount(const Step& step);

}  // namespace tshape::resize

#endif  // SHAPE_ANALYSIS_RESIZE_ALIGN_H_
