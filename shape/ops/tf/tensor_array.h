#ifndef SHAPE_OPS_TF_TENSOR_ARRAY_H_
#define SHAPE_OPS_TF_TENSOR_ARRAY_H_

#include "shape/infer/registry.h"

namespace tshape::tf_ops {

// TensorFlow 1's arrays and stacks of tensors.
OpTable TensorArrayOps();

}  // namespace tshape::tf_ops

#endif  // SHAPE_OPS_TF_TENSOR_ARRAY_H_
