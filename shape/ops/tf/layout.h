#ifndef SHAPE_OPS_TF_LAYOUT_H_
#define SHAPE_OPS_TF_LAYOUT_H_

#include "shape/infer/registry.h"

namespace tshape::tf_ops {

// Operators that reorder or pad elements.
OpTable LayoutOps();

}  // namespace tshape::tf_ops

#endif  // SHAPE_OPS_TF_LAYOUT_H_
