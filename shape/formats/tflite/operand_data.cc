#include "shape/formats/tflite/operand_data.h"

#include <bit>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/core/data_type.h"
#include "shape/core/sizes.h"
#include "shape/formats/tflite/bytes.h"
#include "shape/graph/constant.h"

namespace tshape::tflite {
namespace {

using Sizes = absl::Span<const int64_t>;

absl::StatusOr<std::string> Encode(Sizes elements, DataType dtype) {
  const int width = BitWidth(dtype) / 8;
  if (!IsInteger(dtype) || width == 0) {
    return absl::FailedPreconditionError(absl::StrCat(
        "integers cannot be stored in its type, ", DataTypeName(dtype)));
  }
  std::string data;
  for (const int64_t element : elements) {
    if (!Fits(element, width, IsSignedInteger(dtype))) {
      return absl::FailedPreconditionError(absl::StrCat(
          element, " does not fit its type, ", DataTypeName(dtype)));
    }
    AppendInteger(element, width, data);
  }
  return data;
}

// Neither shape is empty of elements.
void AppendRepeated(absl::string_view data, Sizes from, Sizes to,
                    std::string& result) {
  if (from == to) {
    result += data;
    return;
  }
  const size_t slice = data.size() / from[0];
  for (int64_t i = 0; i < to[0]; ++i) {
    AppendRepeated(data.substr(from[0] == to[0] ? i * slice : 0, slice),
                   from.subspan(1), to.subspan(1), result);
  }
}

}  // namespace

absl::StatusOr<std::string> OperandData(const Tensor& old,
                                        const Edits::Operand& edit) {
  if (edit.number) {
    if (old.dtype != DataType::kFloat32 || old.constant == nullptr ||
        old.constant->shape != Sizes(edit.shape)) {
      return absl::InvalidArgumentError(
          "it is no float32 constant of that shape");
    }
    return Encode(
        std::vector<int64_t>(old.constant->data.size() / sizeof(float),
                             std::bit_cast<int32_t>(*edit.number)),
        DataType::kInt32);
  }
  if (edit.elements) {
    if (CheckedProduct(edit.shape) != std::ssize(*edit.elements)) {
      return absl::InvalidArgumentError("its elements do not fill its shape");
    }
    return Encode(*edit.elements, old.dtype);
  }
  const Constant* constant = old.constant;
  if (constant == nullptr || constant->data.empty() ||
      constant->encoding != Constant::Encoding::kLittleEndian) {
    return absl::FailedPreconditionError(
        "only a dense constant of whole bytes, held in this file, can be "
        "repeated");
  }
  if (constant->shape.size() != edit.shape.size()) {
    return absl::InvalidArgumentError("repeating it cannot change its rank");
  }
  const std::optional<int64_t> size =
      PackedBytes(edit.shape, BitWidth(old.dtype));
  if (!size || *size > std::numeric_limits<int32_t>::max()) {
    return absl::FailedPreconditionError(
        "its data would be past the 2 GB that a flatbuffer can hold");
  }
  std::string data;
  data.reserve(*size);
  if (*size != 0) {
    AppendRepeated(constant->data, constant->shape, edit.shape, data);
  }
  return data;
}

}  // namespace tshape::tflite
