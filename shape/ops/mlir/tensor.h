#ifndef SHAPE_OPS_MLIR_TENSOR_H_
#define SHAPE_OPS_MLIR_TENSOR_H_

#include "shape/infer/registry.h"

namespace tshape::mlir_ops {

// The `tensor` dialect.
OpTable TensorOps();

}  // namespace tshape::mlir_ops

#endif  // SHAPE_OPS_MLIR_TENSOR_H_
