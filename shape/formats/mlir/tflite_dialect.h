#ifndef SHAPE_FORMATS_MLIR_TFLITE_DIALECT_H_
#define SHAPE_FORMATS_MLIR_TFLITE_DIALECT_H_

#include "absl/strings/string_view.h"
#include "shape/formats/mlir/builder.h"

namespace tshape::mlir {

// For the operations of `tfl`, which become what TFLite's converter would
// export. `name` has its dialect's prefix.
Builder::Lowering TfLiteLowering(Builder& builder, absl::string_view name);

}  // namespace tshape::mlir

#endif  // SHAPE_FORMATS_MLIR_TFLITE_DIALECT_H_
