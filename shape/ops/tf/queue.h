#ifndef SHAPE_OPS_TF_QUEUE_H_
#define SHAPE_OPS_TF_QUEUE_H_

#include "shape/infer/registry.h"

namespace tshape::tf_ops {

// What holds tensors between runs: queues, barriers, accumulators and staging.
OpTable QueueOps();

}  // namespace tshape::tf_ops

#endif  // SHAPE_OPS_TF_QUEUE_H_
