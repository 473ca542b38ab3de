#ifndef SHAPE_FORMATS_MLIR_OPENING_H_
#define SHAPE_FORMATS_MLIR_OPENING_H_

#include "absl/strings/string_view.h"

namespace tshape::mlir {

// Whether `text` is or holds bytecode, or the first thing in it is a module, a
// function or an alias.
bool OpensAsMlir(absl::string_view text);

}  // namespace tshape::mlir

#endif  // SHAPE_FORMATS_MLIR_OPENING_H_
