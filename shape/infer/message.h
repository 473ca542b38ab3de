#ifndef SHAPE_INFER_MESSAGE_H_
#define SHAPE_INFER_MESSAGE_H_

#include <concepts>
#include <initializer_list>
#include <string>
#include <variant>

#include "absl/strings/string_view.h"
#include "shape/infer/shape.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/facts.h"

namespace tshape {

// A format string with $0 to $9, and its arguments. It is formatted only if it
// is shown. It does not own the arguments, so use it only as a function's
// parameter.
struct Message {
  struct Argument {
    Argument(Dim dim) : value(dim) {}
    Argument(std::integral auto number) : value(Dim(number)) {}
    Argument(const Shape& shape) : value(&shape) {}
    Argument(const std::convertible_to<absl::string_view> auto& text)
        : value(absl::string_view(text)) {}

    std::variant<Dim, const Shape*, absl::string_view> value;
  };

  // Writes formulas in the form that `facts` finds readable.
  std::string Format(Facts& facts) const;

  absl::string_view format;
  std::initializer_list<Argument> arguments;
};

// As a person should see it: simplified, and unknown where inference lost
// track.
Dim Shown(Dim dim, Facts& facts);
Shape Shown(const Shape& shape, Facts& facts);

}  // namespace tshape

#endif  // SHAPE_INFER_MESSAGE_H_
