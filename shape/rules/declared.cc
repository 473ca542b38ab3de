#include "shape/rules/declared.h"

#include <cstdint>

#include "absl/types/span.h"
#include "shape/infer/context.h"
#include "shape/infer/resource.h"
#include "shape/infer/shape.h"

namespace tshape::rules {

Shape Instance(Context& c, Shape declared) {
  for (int axis = 0; axis < declared.size(); ++axis) {
    if (declared[axis].is_unknown()) declared.Set(axis, c.Fresh());
  }
  return declared;
}

void SetInstances(Context& c, absl::Span<const Shape> declared) {
  c.Require(declared.size() == c.output_count(),
            "$0 shapes are declared for $1 outputs", declared.size(),
            c.output_count());
  for (int port = 0; port < c.output_count() && c.ok(); ++port)
    c.Set(port, Instance(c, declared[port]));
}

void RequireFits(Context& c, const Shape& actual, const Shape& declared) {
  if (declared.ranked())
    c.Merge(actual, declared, "the actual and the declared shape");
}

void Opaque(Context& c) {
  for (int index = 0; index < c.input_count(); ++index) {
    if (c.has_input(index)) Escape(c.input(index));
  }
  c.GiveUp();
}

void AsSpecified(Context& c) {
  for (int port = 0; port < c.output_count(); ++port) {
    const int64_t* bounds = c.OutputTensor(port).bounds;
    Shape shape = ToShape(c.OutputTensor(port).declared);
    for (int axis = 0; axis < shape.size(); ++axis) {
      if (!shape[axis].is_unknown()) continue;
      const bool is_bounded = bounds != nullptr && bounds[axis] >= 0;
      shape.Set(axis, is_bounded ? c.Fresh(bounds[axis]) : c.Fresh());
    }
    c.Set(port, shape);
  }
}

}  // namespace tshape::rules
