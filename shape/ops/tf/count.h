#ifndef SHAPE_OPS_TF_COUNT_H_
#define SHAPE_OPS_TF_COUNT_H_

#include "shape/infer/registry.h"

namespace tshape::tf_ops {

// Operators that count how often values occur.
OpTable CountOps();

}  // namespace tshape::tf_ops

#endif  // SHAPE_OPS_TF_COUNT_H_
