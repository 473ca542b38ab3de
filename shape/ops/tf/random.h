#ifndef SHAPE_OPS_TF_RANDOM_H_
#define SHAPE_OPS_TF_RANDOM_H_

#include "shape/infer/registry.h"

namespace tshape::tf_ops {

// Random numbers, shuffles and samplers.
OpTable RandomOps();

}  // namespace tshape::tf_ops

#endif  // SHAPE_OPS_TF_RANDOM_H_
