#ifndef SHAPE_FORMATS_MLIR_SHARDINGS_H_
#define SHAPE_FORMATS_MLIR_SHARDINGS_H_

#include <optional>

#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/formats/mlir/builder.h"
#include "shape/formats/mlir/syntax.h"
#include "shape/graph/attribute.h"

namespace tshape::mlir {

// For each of the shardings in the attribute `name` of an
// `sdy.manual_computation`, the number of parts into which the manual axes of
// the mesh cut each dimension. Nothing if that cannot be read.
std::optional<absl::Span<const DeclaredShape>> ManualParts(
    Builder& builder, const Operation& operation, absl::string_view name);

}  // namespace tshape::mlir

#endif  // SHAPE_FORMATS_MLIR_SHARDINGS_H_
