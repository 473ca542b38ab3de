#ifndef SHAPE_ANALYSIS_RESIZE_OPERATOR_H_
#define SHAPE_ANALYSIS_RESIZE_OPERATOR_H_

#include <vector>

#include "shape/analysis/resize/step.h"
#include "shape/infer/value.h"

namespace tshape::resize {

// Repairs an operator's node as its traits say, and gives its outputs at the
// new size. The outputs are meaningless if the step fails.
std::vector<Value> ResizeOperator(Step& step);

}  // namespace tshape::resize

#endif  // SHAPE_ANALYSIS_RESIZE_OPERATOR_H_
