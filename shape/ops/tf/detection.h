#ifndef SHAPE_OPS_TF_DETECTION_H_
#define SHAPE_OPS_TF_DETECTION_H_

#include "shape/infer/registry.h"

namespace tshape::tf_ops {

// Non-maximum suppression and the proposal of boxes.
OpTable DetectionOps();

}  // namespace tshape::tf_ops

#endif  // SHAPE_OPS_TF_DETECTION_H_
