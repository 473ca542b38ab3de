#ifndef SHAPE_OPS_TF_XLA_BOUNDARY_H_
#define SHAPE_OPS_TF_XLA_BOUNDARY_H_

#include "shape/infer/registry.h"

namespace tshape::tf_ops {

// What crosses XLA's edge: bounded sizes, host code and compiled modules.
OpTable XlaBoundaryOps();

}  // namespace tshape::tf_ops

#endif  // SHAPE_OPS_TF_XLA_BOUNDARY_H_
