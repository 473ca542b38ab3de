#ifndef SHAPE_OPS_TF_TRAINING_H_
#define SHAPE_OPS_TF_TRAINING_H_

#include "shape/infer/registry.h"

namespace tshape::tf_ops {

// The updates that optimizers apply to variables.
OpTable TrainingOps();

}  // namespace tshape::tf_ops

#endif  // SHAPE_OPS_TF_TRAINING_H_
