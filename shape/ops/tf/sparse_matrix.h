#ifndef SHAPE_OPS_TF_SPARSE_MATRIX_H_
#define SHAPE_OPS_TF_SPARSE_MATRIX_H_

#include "shape/infer/registry.h"

namespace tshape::tf_ops {

// Operators on matrices, or batches of them, in compressed sparse row form.
OpTable SparseMatrixOps();

}  // namespace tshape::tf_ops

#endif  // SHAPE_OPS_TF_SPARSE_MATRIX_H_
