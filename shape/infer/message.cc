#include "shape/infer/message.h"

#include <string>
#include <variant>

#include "absl/strings/string_view.h"
#include "shape/infer/shape.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/expr.h"
#include "shape/symbolic/facts.h"
#include "shape/symbolic/print.h"

namespace tshape {

std::string Message::Format(Facts& facts) const {
  std::string text;
  for (size_t i = 0; i < format.size(); ++i) {
    const size_t index =
        i + 1 < format.size() ? format[i + 1] - '0' : arguments.size();
    if (format[i] != '$' || index >= arguments.size()) {
      text += format[i];
      continue;
    }
    ++i;
    const auto& value = arguments.begin()[index].value;
    if (const Dim* dim = std::get_if<Dim>(&value)) {
      text += ToString(Shown(*dim, facts));
    } else if (const Shape* const* shape = std::get_if<const Shape*>(&value)) {
      text += ToString(Shown(**shape, facts));
    } else {
      text += std::get<absl::string_view>(value);
    }
  }
  return text;
}

Dim Shown(Dim dim, Facts& facts) {
  if (!dim.is_formula()) return dim;
  dim = facts.Readable(dim);
  return dim.is_formula() && dim.expr().has_opaque_symbol ? Dim::Unknown()
                                                          : dim;
}

Shape Shown(const Shape& shape, Facts& facts) {
  Shape shown = shape;
  for (int axis = 0; axis < shape.size(); ++axis) {
    if (const Dim size = shape.dims()[axis]; size.is_formula())
      shown.Set(axis, Shown(size, facts));
  }
  return shown;
}

}  // namespace tshape
