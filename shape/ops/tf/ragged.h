#ifndef SHAPE_OPS_TF_RAGGED_H_
#define SHAPE_OPS_TF_RAGGED_H_

#include "shape/infer/registry.h"

namespace tshape::tf_ops {

// Operators on tensors whose rows differ in length.
OpTable RaggedOps();

}  // namespace tshape::tf_ops

#endif  // SHAPE_OPS_TF_RAGGED_H_
