#ifndef SHAPE_ANALYSIS_STORED_VALUES_H_
#define SHAPE_ANALYSIS_STORED_VALUES_H_

#include "shape/core/data_type.h"
#include "shape/graph/attribute.h"
#include "shape/graph/constant.h"
#include "shape/graph/graph.h"
#include "shape/infer/resource.h"
#include "shape/infer/value.h"

// What a model keeps from one run to the next: constants and variables.
namespace tshape {

// Equal for the constants that share their bytes in the file.
inline const void* IdentityOf(const Constant& constant) {
  if (constant.data.empty()) return &constant;
  return constant.data.data();
}

// Null unless `handle` is known to refer to a resource.
inline const Resource* ResourceOf(const Value& handle) {
  return handle.contents != nullptr ? handle.contents->resource : nullptr;
}

// Of unknown type and rank if code that inference cannot see may change it.
inline Value ContentOf(const Resource& variable, const Node& declaration) {
  if (variable.escaped || variable.parts.empty()) return {};
  Value content = variable.parts[0];
  const auto types =
      ValuesOf<DataType>(FindAttribute(declaration.attributes, "dtype"));
  if (!types.empty()) content.dtype = types.front();
  return content;
}

}  // namespace tshape

#endif  // SHAPE_ANALYSIS_STORED_VALUES_H_
