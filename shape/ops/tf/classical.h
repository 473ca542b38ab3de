#ifndef SHAPE_OPS_TF_CLASSICAL_H_
#define SHAPE_OPS_TF_CLASSICAL_H_

#include "shape/infer/registry.h"

namespace tshape::tf_ops {

// Models other than networks: clustering, boosted trees and linear solvers.
OpTable ClassicalOps();

}  // namespace tshape::tf_ops

#endif  // SHAPE_OPS_TF_CLASSICAL_H_
