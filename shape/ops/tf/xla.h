#ifndef SHAPE_OPS_TF_XLA_H_
#define SHAPE_OPS_TF_XLA_H_

#include "shape/infer/registry.h"

namespace tshape::tf_ops {

// XLA's own operations on arrays.
OpTable XlaOps();

}  // namespace tshape::tf_ops

#endif  // SHAPE_OPS_TF_XLA_H_
