#ifndef SHAPE_OPS_TFLITE_STABLEHLO_H_
#define SHAPE_OPS_TFLITE_STABLEHLO_H_

#include "shape/infer/registry.h"

namespace tshape::tflite_ops {

// StableHLO's operators as builtins.
OpTable StablehloOps();

}  // namespace tshape::tflite_ops

#endif  // SHAPE_OPS_TFLITE_STABLEHLO_H_
