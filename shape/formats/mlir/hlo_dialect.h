#ifndef SHAPE_FORMATS_MLIR_HLO_DIALECT_H_
#define SHAPE_FORMATS_MLIR_HLO_DIALECT_H_

#include "absl/strings/string_view.h"
#include "shape/formats/mlir/builder.h"

namespace tshape::mlir {

// For the operations of `stablehlo` and `mhlo`. `name` has its dialect's
// prefix.
Builder::Lowering HloLowering(Builder& builder, absl::string_view name);

}  // namespace tshape::mlir

#endif  // SHAPE_FORMATS_MLIR_HLO_DIALECT_H_
