#ifndef SHAPE_OPS_MLIR_MATH_H_
#define SHAPE_OPS_MLIR_MATH_H_

#include "shape/infer/registry.h"

namespace tshape::mlir_ops {

// The `math` dialect, on scalars and tensors.
OpTable MathOps();

}  // namespace tshape::mlir_ops

#endif  // SHAPE_OPS_MLIR_MATH_H_
