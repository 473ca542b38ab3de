#ifndef SHAPE_ANALYSIS_PINNED_SIZES_H_
#define SHAPE_ANALYSIS_PINNED_SIZES_H_

#include "shape/infer/inference.h"

namespace tshape {

// Warns of input axes that the file declares open, but that a constant allows
// only one value. An exporter that traced the model baked it in.
void WarnOfPinnedSizes(Inference& inference);

}  // namespace tshape

#endif  // SHAPE_ANALYSIS_PINNED_SIZES_H_
