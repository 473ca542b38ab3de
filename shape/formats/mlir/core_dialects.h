#ifndef SHAPE_FORMATS_MLIR_CORE_DIALECTS_H_
#define SHAPE_FORMATS_MLIR_CORE_DIALECTS_H_

#include "absl/strings/string_view.h"
#include "shape/formats/mlir/builder.h"

namespace tshape::mlir {

// For MLIR's own dialects, and any that has no lowering of its own. `name` has
// its dialect's prefix.
Builder::Lowering CoreLowering(Builder& builder, absl::string_view name);

}  // namespace tshape::mlir

#endif  // SHAPE_FORMATS_MLIR_CORE_DIALECTS_H_
