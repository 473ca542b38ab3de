#ifndef SHAPE_OPS_TF_PARSING_H_
#define SHAPE_OPS_TF_PARSING_H_

#include "shape/infer/registry.h"

namespace tshape::tf_ops {

// Tensors to and from bytes: examples, CSV, raw data and protobufs.
OpTable ParsingOps();

}  // namespace tshape::tf_ops

#endif  // SHAPE_OPS_TF_PARSING_H_
