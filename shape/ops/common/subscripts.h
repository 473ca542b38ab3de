#ifndef SHAPE_OPS_COMMON_SUBSCRIPTS_H_
#define SHAPE_OPS_COMMON_SUBSCRIPTS_H_

#include "shape/infer/context.h"
#include "shape/rules/slice.h"

namespace tshape {

// Inputs 1 to 3 and the masks of a strided slice, which TensorFlow and TFLite
// name alike.
rules::Subscripts ReadSubscripts(Context& c);

}  // namespace tshape

#endif  // SHAPE_OPS_COMMON_SUBSCRIPTS_H_
