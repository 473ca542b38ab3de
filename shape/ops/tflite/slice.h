#ifndef SHAPE_OPS_TFLITE_SLICE_H_
#define SHAPE_OPS_TFLITE_SLICE_H_

#include "shape/infer/registry.h"

namespace tshape::tflite_ops {

// Operators that cut tensors and join them.
OpTable SliceOps();

}  // namespace tshape::tflite_ops

#endif  // SHAPE_OPS_TFLITE_SLICE_H_
