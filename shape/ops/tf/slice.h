#ifndef SHAPE_OPS_TF_SLICE_H_
#define SHAPE_OPS_TF_SLICE_H_

#include "shape/infer/registry.h"

namespace tshape::tf_ops {

// Operators that cut tensors and join them.
OpTable SliceOps();

}  // namespace tshape::tf_ops

#endif  // SHAPE_OPS_TF_SLICE_H_
