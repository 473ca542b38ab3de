#ifndef SHAPE_OPS_TFLITE_LAYOUT_H_
#define SHAPE_OPS_TFLITE_LAYOUT_H_

#include "shape/infer/registry.h"

namespace tshape::tflite_ops {

// Operators that reorder or pad elements.
OpTable LayoutOps();

}  // namespace tshape::tflite_ops

#endif  // SHAPE_OPS_TFLITE_LAYOUT_H_
