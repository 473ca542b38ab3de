#ifndef SHAPE_ANALYSIS_RESIZE_COMPANIONS_H_
#define SHAPE_ANALYSIS_RESIZE_COMPANIONS_H_

#include "shape/analysis/resize/step.h"

namespace tshape::resize {

// Prepares the inputs in ResizeTraits::companions, so that the node's rule can
// check that they fit the data. Equal sizes get the same symbol, and a uniform
// constant may be repeated along the batch.
void AlignCompanions(Step& step);

}  // namespace tshape::resize

#endif  // SHAPE_ANALYSIS_RESIZE_COMPANIONS_H_
