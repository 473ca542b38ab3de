#ifndef SHAPE_OPS_TF_FUNCTION_ATTRIBUTE_H_
#define SHAPE_OPS_TF_FUNCTION_ATTRIBUTE_H_

#include <optional>
#include <variant>

#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/graph/attribute.h"
#include "shape/infer/context.h"

namespace tshape::tf_ops {

// The function that an attribute names, unless the model lacks it.
inline std::optional<FunctionId> FindFunction(Context& c,
                                              absl::string_view name) {
  const Attribute* attribute = c.FindAttribute(name);
  if (attribute == nullptr ||
      !std::holds_alternative<absl::Span<const FunctionId>>(attribute->values))
    return std::nullopt;
  return c.One<FunctionId>(name);
}

}  // namespace tshape::tf_ops

#endif  // SHAPE_OPS_TF_FUNCTION_ATTRIBUTE_H_
