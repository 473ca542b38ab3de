#ifndef SHAPE_OPS_TF_LOOKUP_H_
#define SHAPE_OPS_TF_LOOKUP_H_

#include "shape/infer/registry.h"

namespace tshape::tf_ops {

// Lookup tables.
OpTable LookupOps();

}  // namespace tshape::tf_ops

#endif  // SHAPE_OPS_TF_LOOKUP_H_
