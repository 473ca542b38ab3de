#include "shape/core/tensor_spec.h"

#include <algorithm>
#include <cstdint>
#include <string>

#include "absl/numeric/int128.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "shape/core/checked.h"
#include "shape/core/data_type.h"
#include "shape/core/sizes.h"
#include "shape/core/status_macros.h"
#include "shape/core/tensor_shape.h"

namespace tshape {

absl::StatusOr<int64_t> TensorSpec::ByteSize(Packing packing) const {
  TSHAPE_ASSIGN_OR_RETURN(const int64_t whole, shape.ByteSize(dtype));
  if (packing == Packing::kWholeBytes) return whole;
  return PackedBytes(shape.sizes(), BitWidth(dtype)).value_or(whole);
}

absl::Status TensorSpec::CheckBuffer(int64_t bytes, Packing packing) const {
  if (shape.IsFullyDefined()) {
    TSHAPE_ASSIGN_OR_RETURN(const int64_t needed, ByteSize(packing));
    if (bytes == needed) return absl::OkStatus();
    return absl::InvalidArgumentError(
        absl::StrCat(DebugString(), " takes ", needed, " bytes, not ", bytes));
  }
  TSHAPE_ASSIGN_OR_RETURN(const int64_t whole, TensorShape().ByteSize(dtype));
  const int64_t bits =
      packing == Packing::kPacked ? BitWidth(dtype) : 8 * whole;
  // The largest tensor that the buffer can hold must reach its last byte.
  const absl::int128 room = absl::int128(bytes) * 8;
  const absl::int128 most = std::min<absl::int128>(room / bits, kInt64Max);
  const int64_t factor = shape.KnownFactor();
  const absl::int128 count = factor == 0 ? 0 : most - most % factor;
  if (bytes >= 0 && count * bits > room - 8) return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrCat("no tensor of ", DebugString(), " takes ", bytes, " bytes"));
}

bool TensorSpec::IsCompatibleWith(const TensorSpec& other) const {
  return (dtype == other.dtype || dtype == DataType::kUnknown ||
          other.dtype == DataType::kUnknown) &&
         shape.IsCompatibleWith(other.shape);
}

std::string TensorSpec::DebugString() const {
  return absl::StrCat(DataTypeName(dtype), shape.DebugString());
}

}  // namespace tshape
