#ifndef SHAPE_OPS_TF_SEARCH_H_
#define SHAPE_OPS_TF_SEARCH_H_

#include "shape/infer/registry.h"

namespace tshape::tf_ops {

// Operators that find, rank and tell apart elements.
OpTable SearchOps();

}  // namespace tshape::tf_ops

#endif  // SHAPE_OPS_TF_SEARCH_H_
