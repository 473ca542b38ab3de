#ifndef SHAPE_OPS_MLIR_ARITH_H_
#define SHAPE_OPS_MLIR_ARITH_H_

#include "shape/infer/registry.h"

namespace tshape::mlir_ops {

// The `arith` dialect, on scalars and tensors.
OpTable ArithOps();

}  // namespace tshape::mlir_ops

#endif  // SHAPE_OPS_MLIR_ARITH_H_
