#ifndef SHAPE_OPS_TF_ELEMENTWISE_H_
#define SHAPE_OPS_TF_ELEMENTWISE_H_

#include "shape/infer/registry.h"

namespace tshape::tf_ops {

// Arithmetic, comparisons, logic, activations, casts and choices.
OpTable ElementwiseOps();

}  // namespace tshape::tf_ops

#endif  // SHAPE_OPS_TF_ELEMENTWISE_H_
