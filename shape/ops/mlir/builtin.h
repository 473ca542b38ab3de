#ifndef SHAPE_OPS_MLIR_BUILTIN_H_
#define SHAPE_OPS_MLIR_BUILTIN_H_

#include "shape/infer/registry.h"

namespace tshape::mlir_ops {

// Casts between the types of different dialects.
OpTable BuiltinOps();

}  // namespace tshape::mlir_ops

#endif  // SHAPE_OPS_MLIR_BUILTIN_H_
