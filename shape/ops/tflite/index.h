#ifndef SHAPE_OPS_TFLITE_INDEX_H_
#define SHAPE_OPS_TFLITE_INDEX_H_

#include "shape/infer/registry.h"

namespace tshape::tflite_ops {

// Operators that read, write, group or find elements by index.
OpTable IndexOps();

}  // namespace tshape::tflite_ops

#endif  // SHAPE_OPS_TFLITE_INDEX_H_
