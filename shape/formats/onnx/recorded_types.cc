#include "shape/formats/onnx/recorded_types.h"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "shape/core/hash_table.h"
#include "shape/core/limits.h"
#include "shape/core/wire.h"
#include "shape/formats/onnx/encode.h"
#include "shape/formats/onnx/fields.h"
#include "shape/graph/edits.h"

namespace tshape::onnx {
namespace {

using StoredShape = Edits::StoredShape;

// `message` with what `change` makes of each of its fields of the tag.
template <typename Change>
std::string Changed(absl::string_view message, Tag tag, Change change) {
  std::string fields;
  for (const absl::string_view payload : Payloads(message, tag))
    fields += Field(tag, change(payload));
  return With(message, tag, std::move(fields));
}

// A Dimension, which keeps its denotation.
std::string WithoutSize(absl::string_view dim) {
  return With(With(dim, shape_proto::kDimValue, ""), shape_proto::kDimParam,
              "");
}

std::string TypeWithoutSizes(absl::string_view old, int depth) {
  if (depth > limits::kNesting) return "";
  std::string type(old);
  for (const Tag kind : {type_proto::kTensor, type_proto::kSparseTensor}) {
    type = Changed(type, kind, [](absl::string_view tensor) {
      return Changed(tensor, type_proto::kShape, [](absl::string_view shape) {
        return Changed(shape, shape_proto::kDim, WithoutSize);
      });
    });
  }
  for (const Tag kind :
       {type_proto::kSequence, type_proto::kOptional, type_proto::kMap}) {
    const Tag inner = kind == type_proto::kMap ? type_proto::kValueType
                                               : type_proto::kItemType;
    type = Changed(type, kind, [&](absl::string_view container) {
      return Changed(container, inner, [&](absl::string_view item) {
        return TypeWithoutSizes(item, depth + 1);
      });
    });
  }
  return type;
}

// A TensorShapeProto.
std::string NewShape(absl::string_view old, const StoredShape& edit,
                     const HashSet<absl::string_view>& new_names) {
  const std::vector<int64_t>& sizes = *edit.sizes;
  std::vector<absl::string_view> dims = Payloads(old, shape_proto::kDim);
  if (dims.size() != sizes.size()) dims.assign(sizes.size(), {});
  bool is_stale = false;
  for (size_t axis = 0; axis < sizes.size(); ++axis) {
    const absl::string_view value =
        LastPayload(dims[axis], shape_proto::kDimValue);
    is_stale |= !value.empty() && IntegerOf(value) >= 0 &&
                sizes[axis] != StoredShape::kAsRecorded &&
                sizes[axis] != IntegerOf(value);
  }
  std::string fields;
  for (size_t axis = 0; axis < sizes.size(); ++axis) {
    std::string dim(dims[axis]);
    if (sizes[axis] != StoredShape::kAsRecorded || is_stale ||
        new_names.contains(LastPayload(dim, shape_proto::kDimParam))) {
      std::string size;
      if (sizes[axis] >= 0) {
        size = Field(shape_proto::kDimValue, sizes[axis]);
      } else if (axis < edit.formulas.size() && !edit.formulas[axis].empty()) {
        size = Field(shape_proto::kDimParam, edit.formulas[axis]);
      }
      dim = absl::StrCat(size, WithoutSize(dim));
    }
    fields += Field(shape_proto::kDim, dim);
  }
  return With(old, shape_proto::kDim, std::move(fields));
}

}  // namespace

std::optional<std::string> WithShape(
    absl::string_view old, const StoredShape& edit,
    const HashSet<absl::string_view>& new_names) {
  const absl::string_view type = LastPayload(old, value_info_proto::kType);
  if (!type.empty() && Payloads(type, type_proto::kTensor).empty())
    return std::nullopt;
  std::string tensor(LastPayload(type, type_proto::kTensor));
  if (IntegerOf(LastPayload(tensor, type_proto::kElementType)) == 0) {
    const int64_t number = NumberOfType(edit.dtype);
    if (number == 0) return std::nullopt;
    tensor = With(tensor, type_proto::kElementType,
                  Field(type_proto::kElementType, number));
  }
  if (edit.sizes) {
    tensor = With(tensor, type_proto::kShape,
                  Field(type_proto::kShape,
                        NewShape(LastPayload(tensor, type_proto::kShape), edit,
                                 new_names)));
  }
  return With(
      old, value_info_proto::kType,
      Field(value_info_proto::kType, With(type, type_proto::kTensor,
                                          Field(type_proto::kTensor, tensor))));
}

std::string WithoutSizes(absl::string_view info) {
  return Changed(info, value_info_proto::kType, [](absl::string_view type) {
    return TypeWithoutSizes(type, 0);
  });
}

bool LacksRank(absl::string_view info) {
  const std::vector<absl::string_view> tensors =
      Payloads(LastPayload(info, value_info_proto::kType), type_proto::kTensor);
  return !tensors.empty() &&
         Payloads(tensors.back(), type_proto::kShape).empty();
}

}  // namespace tshape::onnx
