#ifndef SHAPE_OPS_TF_UNIFORM_QUANTIZATION_H_
#define SHAPE_OPS_TF_UNIFORM_QUANTIZATION_H_

#include "shape/infer/registry.h"

namespace tshape::tf_ops {

// Operators on tensors with scales and zero points.
OpTable UniformQuantizationOps();

}  // namespace tshape::tf_ops

#endif  // SHAPE_OPS_TF_UNIFORM_QUANTIZATION_H_
