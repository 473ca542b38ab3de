#ifndef SHAPE_OPS_TF_RUNTIME_H_
#define SHAPE_OPS_TF_RUNTIME_H_

#include "shape/infer/registry.h"

namespace tshape::tf_ops {

// Services of the runtime: batching, remote calls, Python and sessions.
OpTable RuntimeOps();

}  // namespace tshape::tf_ops

#endif  // SHAPE_OPS_TF_RUNTIME_H_
