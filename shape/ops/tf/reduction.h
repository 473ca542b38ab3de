#ifndef SHAPE_OPS_TF_REDUCTION_H_
#define SHAPE_OPS_TF_REDUCTION_H_

#include "shape/infer/registry.h"

namespace tshape::tf_ops {

// Reductions, scans, softmax and losses, and ranges.
OpTable ReductionOps();

}  // namespace tshape::tf_ops

#endif  // SHAPE_OPS_TF_REDUCTION_H_
