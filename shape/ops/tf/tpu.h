#ifndef SHAPE_OPS_TF_TPU_H_
#define SHAPE_OPS_TF_TPU_H_

#include "shape/infer/registry.h"

namespace tshape::tf_ops {

// TPUs: their setup, feeds, programs and embeddings.
OpTable TpuOps();

}  // namespace tshape::tf_ops

#endif  // SHAPE_OPS_TF_TPU_H_
