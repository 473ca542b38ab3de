#ifndef SHAPE_ANALYSIS_RESIZE_COMPANIONS_H_
#define SHAPE_ANALYSIS_RESIZE_COMPANIONS_H_

#include "shape/analysis/resize/step.h"

namespace tshape::resize {

// Prepares the inputs that may change with the data for the node's rule, which
// then says whether they fit. Equal sizes get one symbol, and constants may
// follow the batch.
void AlignCompanions(Step& step);

}  // namespace tshape::resize

#endif  // SHAPE_ANALYSIS_RESIZE_COMPANIONS_H_
