#ifndef SHAPE_OPS_TFLITE_RANDOM_H_
#define SHAPE_OPS_TFLITE_RANDOM_H_

#include "shape/infer/registry.h"

namespace tshape::tflite_ops {

// Random numbers.
OpTable RandomOps();

}  // namespace tshape::tflite_ops

#endif  // SHAPE_OPS_TFLITE_RANDOM_H_
