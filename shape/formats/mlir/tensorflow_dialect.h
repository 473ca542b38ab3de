#ifndef SHAPE_FORMATS_MLIR_TENSORFLOW_DIALECT_H_
#define SHAPE_FORMATS_MLIR_TENSORFLOW_DIALECT_H_

#include "absl/strings/string_view.h"
#include "shape/formats/mlir/builder.h"

namespace tshape::mlir {

// For the operations of `tf` and `tf_device`. `name` has its dialect's prefix.
Builder::Lowering TensorFlowLowering(Builder& builder, absl::string_view name);

}  // namespace tshape::mlir

#endif  // SHAPE_FORMATS_MLIR_TENSORFLOW_DIALECT_H_
