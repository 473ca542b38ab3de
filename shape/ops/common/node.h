#ifndef SHAPE_OPS_COMMON_NODE_H_
#define SHAPE_OPS_COMMON_NODE_H_

#include "absl/strings/string_view.h"
#include "shape/infer/context.h"
#include "shape/infer/shape.h"

namespace tshape {

// A list attribute, which a file may leave out when it is empty.
Dims OptionalList(Context& c, absl::string_view name);

// What the file says of an output, for an operator that goes by that: its
// declared shape, in which sizes may be open, and TFLite's stored one.
Shape WrittenShape(Context& c, int port = 0);
Shape StoredShape(Context& c, int port = 0);

}  // namespace tshape

#endif  // SHAPE_OPS_COMMON_NODE_H_
