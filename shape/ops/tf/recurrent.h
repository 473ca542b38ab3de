#ifndef SHAPE_OPS_TF_RECURRENT_H_
#define SHAPE_OPS_TF_RECURRENT_H_

#include "shape/infer/registry.h"

namespace tshape::tf_ops {

// Fused recurrent cells, and connectionist temporal classification.
OpTable RecurrentOps();

}  // namespace tshape::tf_ops

#endif  // SHAPE_OPS_TF_RECURRENT_H_
