#ifndef SHAPE_OPS_TF_STRINGS_H_
#define SHAPE_OPS_TF_STRINGS_H_

#include "shape/infer/registry.h"

namespace tshape::tf_ops {

// Strings: their text, hashes and Unicode.
OpTable StringOps();

}  // namespace tshape::tf_ops

#endif  // SHAPE_OPS_TF_STRINGS_H_
