#ifndef SHAPE_OPS_TF_SPARSE_MATH_H_
#define SHAPE_OPS_TF_SPARSE_MATH_H_

#include "shape/infer/registry.h"

namespace tshape::tf_ops {

// Arithmetic, reductions and set operations on sparse tensors.
OpTable SparseMathOps();

}  // namespace tshape::tf_ops

#endif  // SHAPE_OPS_TF_SPARSE_MATH_H_
