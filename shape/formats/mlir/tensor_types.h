#ifndef SHAPE_FORMATS_MLIR_TENSOR_TYPES_H_
#define SHAPE_FORMATS_MLIR_TENSOR_TYPES_H_

#include "shape/graph/attribute.h"
#include "shape/graph/graph.h"
#include "shape/mlir_types/parser.h"

namespace tshape::mlir {

// A value of any type as a tensor. A size or a witness is a scalar, a shape is
// a vector of int64, and a tuple is a scalar variant.
Tensor TensorOfType(const Type& type);

inline DeclaredShape ShapeOf(const Type& type) {
  return {type.ranked, type.sizes};
}

// Whether it orders nodes, and carries no data.
bool IsControl(const Type& type);

// False for null.
bool IsStatic(const Type* type);

// What orders the effects of StableHLO.
bool IsToken(const Type& type);

}  // namespace tshape::mlir

#endif  // SHAPE_FORMATS_MLIR_TENSOR_TYPES_H_
