#ifndef SHAPE_OPS_MLIR_QUANT_H_
#define SHAPE_OPS_MLIR_QUANT_H_

#include "shape/infer/registry.h"

namespace tshape::mlir_ops {

// The `quant` dialect, and TensorFlow's fork of it.
OpTable QuantOps();

}  // namespace tshape::mlir_ops

#endif  // SHAPE_OPS_MLIR_QUANT_H_
