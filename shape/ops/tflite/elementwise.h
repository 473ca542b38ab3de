#ifndef SHAPE_OPS_TFLITE_ELEMENTWISE_H_
#define SHAPE_OPS_TFLITE_ELEMENTWISE_H_

#include "shape/infer/registry.h"

namespace tshape::tflite_ops {

// Arithmetic, comparisons, logic, activations, casts and choices.
OpTable ElementwiseOps();

}  // namespace tshape::tflite_ops

#endif  // SHAPE_OPS_TFLITE_ELEMENTWISE_H_
