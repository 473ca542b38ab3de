#include "shape/ops/common/node.h"

#include "absl/strings/string_view.h"
#include "shape/infer/context.h"
#include "shape/infer/shape.h"

namespace tshape {

Dims OptionalList(Context& c, absl::string_view name) {
  return c.has_attribute(name) ? c.IntList(name) : Dims();
}

Shape WrittenShape(Context& c, int port) {
  return ToShape(c.OutputTensor(port).declared);
}

Shape StoredShape(Context& c, int port) {
  return ToShape({.ranked = true, .sizes = c.OutputTensor(port).stored});
}

}  // namespace tshape
