#ifndef SHAPE_OPS_TF_MATMUL_H_
#define SHAPE_OPS_TF_MATMUL_H_

#include "shape/infer/registry.h"

namespace tshape::tf_ops {

// Products of vectors, matrices and tensors.
OpTable MatMulOps();

}  // namespace tshape::tf_ops

#endif  // SHAPE_OPS_TF_MATMUL_H_
