#ifndef SHAPE_FORMATS_MLIR_BYTECODE_H_
#define SHAPE_FORMATS_MLIR_BYTECODE_H_

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "shape/formats/mlir/syntax.h"

namespace tshape::mlir {

// The module that the parser would give for the text of `bytes`, which must
// outlive it. VHLO becomes StableHLO. An operation that cannot be decoded has a
// name for which there is no rule.
absl::StatusOr<Module> ReadBytecode(absl::string_view bytes);

}  // namespace tshape::mlir

#endif  // SHAPE_FORMATS_MLIR_BYTECODE_H_
