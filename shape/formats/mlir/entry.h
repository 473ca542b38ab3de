#ifndef SHAPE_FORMATS_MLIR_ENTRY_H_
#define SHAPE_FORMATS_MLIR_ENTRY_H_

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/formats/mlir/builder.h"
#include "shape/formats/mlir/symbols.h"
#include "shape/graph/attribute.h"
#include "shape/mlir_types/parser.h"

namespace tshape::mlir {

// An argument that the model's user gives, and the module does not.
struct Input {
  // Of the function. Absent for one that JAX has left out.
  std::optional<size_t> argument;
  // As its author named it, or else "arg0".
  std::string name;
  const Type* type;
  DeclaredShape declared;
  // As a serialized export gives them; else empty.
  absl::Span<const absl::string_view> sizes = {};
};

std::vector<Input> InputsOf(const Symbols& symbols, const Symbol& function);

// Whether the model's user gets a result of that type.
bool IsOutput(const Symbol& function, const Type& result);

// Lowers the function, and all that it calls, as the graph's entry. `outputs`
// name values that replace its results.
absl::Status LowerEntry(Builder& builder, const Symbol& function,
                        absl::Span<const std::string> outputs);

}  // namespace tshape::mlir

#endif  // SHAPE_FORMATS_MLIR_ENTRY_H_
