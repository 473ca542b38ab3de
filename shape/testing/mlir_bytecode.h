#ifndef SHAPE_TESTING_MLIR_BYTECODE_H_
#define SHAPE_TESTING_MLIR_BYTECODE_H_

#include <optional>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"

// Writes what the readers of MLIR's bytecode and of JAX's exports read. It does
// not verify, and MLIR's own tools need not accept what it writes.
namespace tshape {

struct BytecodeForm {
  int version = 6;
  // Whether StableHLO and `func` become VHLO.
  bool is_portable = false;
};

// Nothing if `text` is no module.
std::optional<std::string> ToBytecode(absl::string_view text,
                                      const BytecodeForm& form = {});

struct ExportedArgument {
  std::vector<std::string> sizes;
  bool is_kept = true;
};

// As `Exported.serialize()`, with arguments of float32.
std::string ToSerializedExport(absl::string_view bytecode,
                               const std::vector<ExportedArgument>& arguments);

// A GraphDef in text whose node `y` calls `module` on the float32 input `x`.
// `attributes` are further fields of that node.
std::string AroundXlaCallModule(absl::string_view module,
                                absl::string_view attributes = "");

}  // namespace tshape

#endif  // SHAPE_TESTING_MLIR_BYTECODE_H_
