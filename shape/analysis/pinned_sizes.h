#ifndef SHAPE_ANALYSIS_PINNED_SIZES_H_
#define SHAPE_ANALYSIS_PINNED_SIZES_H_

#include "shape/infer/inference.h"

namespace tshape {

// Warns of each input axis that the file declares as open, but that a constant
// restricts to one value. That happens when an exporter traces the model and
// bakes a size in.
void WarnOfPinnedSizes(Inference& inference);

}  // namespace tshape

#endif  // SHAPE_ANALYSIS_PINNED_SIZES_H_
