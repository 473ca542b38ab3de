#ifndef SHAPE_OPS_TF_SCATTER_H_
#define SHAPE_OPS_TF_SCATTER_H_

#include "shape/infer/registry.h"

namespace tshape::tf_ops {

// Operators that write to a tensor or a variable at indices.
OpTable ScatterOps();

}  // namespace tshape::tf_ops

#endif  // SHAPE_OPS_TF_SCATTER_H_
