#ifndef SHAPE_OPS_TF_DISTRIBUTED_H_
#define SHAPE_OPS_TF_DISTRIBUTED_H_

#include "shape/infer/registry.h"

namespace tshape::tf_ops {

// Work that devices share: collectives, replicas and shards.
OpTable DistributedOps();

}  // namespace tshape::tf_ops

#endif  // SHAPE_OPS_TF_DISTRIBUTED_H_
