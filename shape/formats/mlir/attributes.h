#ifndef SHAPE_FORMATS_MLIR_ATTRIBUTES_H_
#define SHAPE_FORMATS_MLIR_ATTRIBUTES_H_

#include <cstdint>

#include "absl/container/inlined_vector.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/core/pool.h"
#include "shape/formats/mlir/builder.h"
#include "shape/formats/mlir/syntax.h"
#include "shape/graph/attribute.h"
#include "shape/graph/constant.h"

namespace tshape::mlir {

using Attributes = absl::InlinedVector<Attribute, 10>;

enum class DenseAs : uint8_t { kList, kConstant };

// Those that a rule can read. Each field of a struct or a dictionary is an
// attribute of its own. A matrix of integers is a list, beside its sizes in
// `NAME_shape`.
Attributes AttributesOf(Builder& builder, const Operation& operation,
                        DenseAs dense_as);

// The value of a number or of dense elements, which stay as they are written.
// Null, after a failure, for another attribute.
const Constant* ConstantOf(Builder& builder, const Operation& at,
                           const Attr* value);

template <typename T>
Attribute SingleAttribute(absl::string_view name, T value, Pool& pool) {
  return {name, absl::MakeConstSpan(pool.New(value), 1)};
}

}  // namespace tshape::mlir

#endif  // SHAPE_FORMATS_MLIR_ATTRIBUTES_H_
