#ifndef SHAPE_OPS_TF_IO_H_
#define SHAPE_OPS_TF_IO_H_

#include "shape/infer/registry.h"

namespace tshape::tf_ops {

// Files, checkpoints, record readers, summaries and debugging.
OpTable IoOps();

}  // namespace tshape::tf_ops

#endif  // SHAPE_OPS_TF_IO_H_
