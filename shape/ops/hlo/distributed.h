#ifndef SHAPE_OPS_HLO_DISTRIBUTED_H_
#define SHAPE_OPS_HLO_DISTRIBUTED_H_

#include "shape/infer/registry.h"

namespace tshape::hlo_ops {

// Collectives, transfers and tokens.
OpTable DistributedOps();
// Annotations of sharding and placement. Shardy writes the shapes of whole
// tensors, which its collectives keep.
OpTable ShardingOps();

}  // namespace tshape::hlo_ops

#endif  // SHAPE_OPS_HLO_DISTRIBUTED_H_
