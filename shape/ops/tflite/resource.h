#ifndef SHAPE_OPS_TFLITE_RESOURCE_H_
#define SHAPE_OPS_TFLITE_RESOURCE_H_

#include "shape/infer/registry.h"

namespace tshape::tflite_ops {

// Variables and hash tables.
OpTable ResourceOps();

}  // namespace tshape::tflite_ops

#endif  // SHAPE_OPS_TFLITE_RESOURCE_H_
