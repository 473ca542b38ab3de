#ifndef SHAPE_OPS_TFLITE_REDUCTION_H_
#define SHAPE_OPS_TFLITE_REDUCTION_H_

#include "shape/infer/registry.h"

namespace tshape::tflite_ops {

// Reductions, scans, softmax and ranges.
OpTable ReductionOps();

}  // namespace tshape::tflite_ops

#endif  // SHAPE_OPS_TFLITE_REDUCTION_H_
