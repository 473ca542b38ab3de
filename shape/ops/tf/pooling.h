#ifndef SHAPE_OPS_TF_POOLING_H_
#define SHAPE_OPS_TF_POOLING_H_

#include "shape/infer/registry.h"

namespace tshape::tf_ops {

// Maximum and average pools, and their gradients.
OpTable PoolingOps();

}  // namespace tshape::tf_ops

#endif  // SHAPE_OPS_TF_POOLING_H_
