#ifndef SHAPE_OPS_TF_ARRAY_H_
#define SHAPE_OPS_TF_ARRAY_H_

#include "shape/infer/registry.h"

namespace tshape::tf_ops {

// Operators that tell, change or fill a shape.
OpTable ArrayOps();

}  // namespace tshape::tf_ops

#endif  // SHAPE_OPS_TF_ARRAY_H_
