#ifndef SHAPE_OPS_TF_VARIABLE_H_
#define SHAPE_OPS_TF_VARIABLE_H_

#include "shape/infer/registry.h"

namespace tshape::tf_ops {

// Variables, as resources and as references, and locks.
OpTable VariableOps();

}  // namespace tshape::tf_ops

#endif  // SHAPE_OPS_TF_VARIABLE_H_
