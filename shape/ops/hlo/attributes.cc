#include "shape/ops/hlo/attributes.h"

#include <cstdint>

#include "absl/strings/string_view.h"
#include "shape/infer/context.h"
#include "shape/infer/shape.h"

namespace tshape::hlo_ops {

Dims List(Context& c, absl::string_view name) {
  return c.has_attribute(name) ? c.IntList(name) : Dims();
}

Shape Specified(Context& c, int port) {
  return ToShape(c.OutputTensor(port).declared);
}

void AsSpecified(Context& c) {
  for (int port = 0; port < c.output_count(); ++port) {
    const int64_t* bounds = c.OutputTensor(port).bounds;
    Shape shape = Specified(c, port);
    for (int axis = 0; axis < shape.size(); ++axis) {
      if (!shape[axis].is_unknown()) continue;
      const bool is_bounded = bounds != nullptr && bounds[axis] >= 0;
      shape.Set(axis, is_bounded ? c.Fresh(bounds[axis]) : c.Fresh());
    }
    c.Set(port, shape);
  }
}

void Forward(Context& c) {
  for (int port = 0; port < c.output_count(); ++port)
    c.Set(port, c.input(port));
}

}  // namespace tshape::hlo_ops
