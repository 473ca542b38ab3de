#ifndef SHAPE_FORMATS_MLIR_EMBEDDED_H_
#define SHAPE_FORMATS_MLIR_EMBEDDED_H_

#include "shape/graph/graph.h"

namespace tshape::mlir {

// Makes a call of each node that carries a module, as XlaCallModule
// does. One that cannot be read stays as it is, and the graph gets a warning.
void OpenEmbeddedModules(Graph& graph);

}  // namespace tshape::mlir

#endif  // SHAPE_FORMATS_MLIR_EMBEDDED_H_
