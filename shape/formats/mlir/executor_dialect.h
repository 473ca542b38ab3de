#ifndef SHAPE_FORMATS_MLIR_EXECUTOR_DIALECT_H_
#define SHAPE_FORMATS_MLIR_EXECUTOR_DIALECT_H_

#include "absl/strings/string_view.h"
#include "shape/formats/mlir/builder.h"

namespace tshape::mlir {

// For the operations of `tf_executor`, and of `tfl.control_node`, which is an
// island. `name` has its dialect's prefix.
Builder::Lowering ExecutorLowering(Builder& builder, absl::string_view name);

}  // namespace tshape::mlir

#endif  // SHAPE_FORMATS_MLIR_EXECUTOR_DIALECT_H_
