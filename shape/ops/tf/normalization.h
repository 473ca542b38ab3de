#ifndef SHAPE_OPS_TF_NORMALIZATION_H_
#define SHAPE_OPS_TF_NORMALIZATION_H_

#include "shape/infer/registry.h"

namespace tshape::tf_ops {

// Biases, and batch and local response normalisation.
OpTable NormalizationOps();

}  // namespace tshape::tf_ops

#endif  // SHAPE_OPS_TF_NORMALIZATION_H_
