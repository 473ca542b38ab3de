#ifndef SHAPE_FORMATS_MLIR_WEIGHTS_H_
#define SHAPE_FORMATS_MLIR_WEIGHTS_H_

#include "shape/files/source_file.h"

namespace tshape::mlir {

// The elements of large constants in bytecode. Text has none.
Bulk FindWeights(const BulkSearch& search);

}  // namespace tshape::mlir

#endif  // SHAPE_FORMATS_MLIR_WEIGHTS_H_
