#ifndef SHAPE_OPS_TFLITE_ARRAY_H_
#define SHAPE_OPS_TFLITE_ARRAY_H_

#include "shape/infer/registry.h"

namespace tshape::tflite_ops {

// Operators that tell, change or fill a shape.
OpTable ArrayOps();

}  // namespace tshape::tflite_ops

#endif  // SHAPE_OPS_TFLITE_ARRAY_H_
