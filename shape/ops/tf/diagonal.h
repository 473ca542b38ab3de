#ifndef SHAPE_OPS_TF_DIAGONAL_H_
#define SHAPE_OPS_TF_DIAGONAL_H_

#include "shape/infer/registry.h"

namespace tshape::tf_ops {

// Operators on the diagonals of tensors and of batches of matrices.
OpTable DiagonalOps();

}  // namespace tshape::tf_ops

#endif  // SHAPE_OPS_TF_DIAGONAL_H_
