#ifndef SHAPE_OPS_MLIR_SHAPE_H_
#define SHAPE_OPS_MLIR_SHAPE_H_

#include "shape/infer/registry.h"

namespace tshape::mlir_ops {

// The `shape` dialect. A shape is a vector of int64, a size is an int64 scalar
// and a witness is a bool scalar.
OpTable ShapeOps();

}  // namespace tshape::mlir_ops

#endif  // SHAPE_OPS_MLIR_SHAPE_H_
