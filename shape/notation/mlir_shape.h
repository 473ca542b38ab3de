#ifndef SHAPE_NOTATION_MLIR_SHAPE_H_
#define SHAPE_NOTATION_MLIR_SHAPE_H_

#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "shape/core/data_type.h"
#include "shape/core/tensor_shape.h"
#include "shape/notation/any_shape.h"

// One shape as MLIR writes it.
namespace tshape {

// A tensor type, a tuple of them, a token, or `#tf_type.shape<...>`.
absl::StatusOr<AnyShape> ParseMlirShape(absl::string_view text);
bool LooksLikeMlirShape(absl::string_view text);

// `ui8`, `complex<f32>`, `!tf_type.string`.
std::optional<DataType> ParseMlirElement(absl::string_view text);

// `tensor<?x3xf32, #stablehlo.bounds<8, ?>>`.
absl::StatusOr<std::string> ToMlirType(const AnyShape& any);

// `#tf_type.shape<?x3>`.
std::string ToMlirAttribute(const PartialShape& shape);

}  // namespace tshape

#endif  // SHAPE_NOTATION_MLIR_SHAPE_H_
