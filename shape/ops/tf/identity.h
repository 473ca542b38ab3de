#ifndef SHAPE_OPS_TF_IDENTITY_H_
#define SHAPE_OPS_TF_IDENTITY_H_

#include "shape/infer/registry.h"

namespace tshape::tf_ops {

// Operators that pass their inputs on, check them, or do nothing.
OpTable IdentityOps();

}  // namespace tshape::tf_ops

#endif  // SHAPE_OPS_TF_IDENTITY_H_
