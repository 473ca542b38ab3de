#ifndef SHAPE_OPS_TF_LIST_H_
#define SHAPE_OPS_TF_LIST_H_

#include "shape/infer/registry.h"

namespace tshape::tf_ops {

// Variants that hold tensors: lists, optionals and maps.
OpTable ListOps();
// The list that an argument of an MLIR function stands for.
OpTable ListTypeOps();

}  // namespace tshape::tf_ops

#endif  // SHAPE_OPS_TF_LIST_H_
