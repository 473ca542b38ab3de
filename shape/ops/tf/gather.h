#ifndef SHAPE_OPS_TF_GATHER_H_
#define SHAPE_OPS_TF_GATHER_H_

#include "shape/infer/registry.h"

namespace tshape::tf_ops {

// Operators that read a tensor at indices.
OpTable GatherOps();

}  // namespace tshape::tf_ops

#endif  // SHAPE_OPS_TF_GATHER_H_
