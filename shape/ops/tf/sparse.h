#ifndef SHAPE_OPS_TF_SPARSE_H_
#define SHAPE_OPS_TF_SPARSE_H_

#include "shape/infer/registry.h"

namespace tshape::tf_ops {

// Operators that convert, rearrange and store sparse tensors.
OpTable SparseOps();

}  // namespace tshape::tf_ops

#endif  // SHAPE_OPS_TF_SPARSE_H_
