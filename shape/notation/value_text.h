#ifndef SHAPE_NOTATION_VALUE_TEXT_H_
#define SHAPE_NOTATION_VALUE_TEXT_H_

#include <cstdint>
#include <variant>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "shape/symbolic/arena.h"
#include "shape/symbolic/dim.h"

namespace tshape {

// An integer, a formula or `?`; a truth value; or a number with a point or an
// exponent.
using WrittenElement = std::variant<Dim, bool, double>;

// A small tensor as a person typed it.
struct WrittenValue {
  std::vector<int64_t> shape;
  // In row-major order.
  std::vector<WrittenElement> elements;
};

// Reads `3`, `2*n`, `true`, `0.5`, `h,w`, `(h, w)` or `[[0,1],[2,?]]`, making
// its names input symbols of `arena`.
absl::StatusOr<WrittenValue> ParseValue(absl::string_view text, Arena& arena);

}  // namespace tshape

#endif  // SHAPE_NOTATION_VALUE_TEXT_H_
