#ifndef SHAPE_OPS_TF_PARTITION_H_
#define SHAPE_OPS_TF_PARTITION_H_

#include "shape/infer/registry.h"

namespace tshape::tf_ops {

// Operators that deal a tensor's rows out, and put them together again.
OpTable PartitionOps();

}  // namespace tshape::tf_ops

#endif  // SHAPE_OPS_TF_PARTITION_H_
