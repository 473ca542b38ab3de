#ifndef SHAPE_OPS_TF_SEGMENT_H_
#define SHAPE_OPS_TF_SEGMENT_H_

#include "shape/infer/registry.h"

namespace tshape::tf_ops {

// Reductions over segments of rows, and their gradients.
OpTable SegmentOps();

}  // namespace tshape::tf_ops

#endif  // SHAPE_OPS_TF_SEGMENT_H_
