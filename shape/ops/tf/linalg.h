#ifndef SHAPE_OPS_TF_LINALG_H_
#define SHAPE_OPS_TF_LINALG_H_

#include "shape/infer/registry.h"

namespace tshape::tf_ops {

// Decompositions and solvers, for batches of matrices.
OpTable LinalgOps();

}  // namespace tshape::tf_ops

#endif  // SHAPE_OPS_TF_LINALG_H_
