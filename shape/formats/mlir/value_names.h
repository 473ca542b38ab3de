#ifndef SHAPE_FORMATS_MLIR_VALUE_NAMES_H_
#define SHAPE_FORMATS_MLIR_VALUE_NAMES_H_

#include "shape/formats/mlir/syntax.h"

namespace tshape::mlir {

// Gives each value the name that MLIR would print for it, so that a report on
// bytecode can be read beside the module's text.
void NameValues(Module& module);

}  // namespace tshape::mlir

#endif  // SHAPE_FORMATS_MLIR_VALUE_NAMES_H_
