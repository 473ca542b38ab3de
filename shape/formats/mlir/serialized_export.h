#ifndef SHAPE_FORMATS_MLIR_SERIALIZED_EXPORT_H_
#define SHAPE_FORMATS_MLIR_SERIALIZED_EXPORT_H_

#include <optional>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "shape/core/pool.h"
#include "shape/formats/mlir/syntax.h"

// What JAX's `Exported.serialize()` gives: a flatbuffer that holds a portable
// artifact, and the arguments of the function that it was made from.
namespace tshape::mlir {

// `bytes` if they are bytecode, or the module inside them if they are such a
// flatbuffer. Otherwise nothing.
std::optional<absl::string_view> BytecodeIn(absl::string_view bytes);

// `bytes` must be such a flatbuffer. The result has views of them.
absl::StatusOr<const Exported*> ReadExported(absl::string_view bytes,
                                             Pool& pool);

}  // namespace tshape::mlir

#endif  // SHAPE_FORMATS_MLIR_SERIALIZED_EXPORT_H_
