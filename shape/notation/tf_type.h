#ifndef SHAPE_NOTATION_TF_TYPE_H_
#define SHAPE_NOTATION_TF_TYPE_H_

#include <optional>

#include "absl/strings/string_view.h"
#include "shape/core/data_type.h"

namespace tshape {

// As ParseDataType, and the three names that TensorFlow has only in C++.
inline std::optional<DataType> ParseOpDefDataType(absl::string_view name) {
  if (name == "float") return DataType::kFloat32;
  if (name == "double") return DataType::kFloat64;
  if (name == "half") return DataType::kFloat16;
  return ParseDataType(name);
}

}  // namespace tshape

#endif  // SHAPE_NOTATION_TF_TYPE_H_
