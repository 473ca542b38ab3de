#ifndef SHAPE_OPS_TF_QUANTIZATION_H_
#define SHAPE_OPS_TF_QUANTIZATION_H_

#include "shape/infer/registry.h"

namespace tshape::tf_ops {

// Quantizing, real or pretended, and arithmetic on tensors with ranges.
OpTable QuantizationOps();

}  // namespace tshape::tf_ops

#endif  // SHAPE_OPS_TF_QUANTIZATION_H_
