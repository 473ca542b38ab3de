#ifndef SHAPE_GRAPH_ATTRIBUTE_H_
#define SHAPE_GRAPH_ATTRIBUTE_H_

#include <cstdint>
#include <variant>

#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/core/data_type.h"
#include "shape/graph/constant.h"

namespace tshape {

// A shape as a file writes it. A size of -1 is unknown; none is lower.
struct DeclaredShape {
  bool ranked = false;
  absl::Span<const int64_t> sizes;
};

// An index into Graph::functions.
enum class FunctionId : int32_t {};

// A named option of a node. A single value is a list of one, a bool is an
// integer, and an enum is the string that names it.
struct Attribute {
  using Values =
      std::variant<std::monostate,  // An empty list of any type.
                   absl::Span<const int64_t>, absl::Span<const double>,
                   absl::Span<const absl::string_view>,
                   absl::Span<const DataType>, absl::Span<const DeclaredShape>,
                   absl::Span<const Constant>, absl::Span<const FunctionId>>;

  absl::string_view name;
  Values values;
};

inline const Attribute* FindAttribute(absl::Span<const Attribute> attributes,
                                      absl::string_view name) {
  for (const Attribute& attribute : attributes) {
    if (attribute.name == name) return &attribute;
  }
  return nullptr;
}

// Empty if `attribute` is null or of another type.
template <typename T>
absl::Span<const T> ValuesOf(const Attribute* attribute) {
  if (attribute == nullptr) return {};
  const auto* values = std::get_if<absl::Span<const T>>(&attribute->values);
  return values != nullptr ? *values : absl::Span<const T>();
}

}  // namespace tshape

#endif  // SHAPE_GRAPH_ATTRIBUTE_H_
