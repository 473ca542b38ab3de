#ifndef SHAPE_OPS_TF_MATMUL_H_
#define SHAPE_OPS_TF_MATMUL_H_

#include "shape/infer/registry.h"

namespace tshape::tf_ops {

// Products of matrices.
OpTable MatMulOps();

}  // namespace tshape::tf_ops

#endif  // SHAPE_OPS_TF_MATMUL_H_
