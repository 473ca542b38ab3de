#include "shape/core/tensor_shape.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/core/checked.h"
#include "shape/core/data_type.h"
#include "shape/core/limits.h"
#include "shape/core/sizes.h"

namespace tshape {
namespace {

[[gnu::cold]] absl::Status RankError(int64_t rank) {
  return absl::InvalidArgumentError(
      absl::StrCat("the rank ", rank, " is not from 0 to ", limits::kRank));
}

[[gnu::cold]] absl::Status SizeError(int64_t size, size_t axis) {
  return absl::InvalidArgumentError(
      absl::StrCat("axis ", axis, " cannot have the size ", size));
}

[[gnu::cold]] absl::Status ShapeError(const PartialShape& shape,
                                      absl::string_view problem) {
  return absl::InvalidArgumentError(
      absl::StrCat("the shape ", shape.DebugString(), " ", problem));
}

[[gnu::cold]] absl::Status OverflowError() {
  return absl::OutOfRangeError(
      "the product of a shape's sizes does not fit int64");
}

bool AreCompatible(int64_t a, int64_t b) {
  return a == b || a == kUnknownSize || b == kUnknownSize;
}

}  // namespace

template <bool kPartial>
template <typename SizeOf>
auto BasicShape<kPartial>::Generate(size_t rank, SizeOf size_of)
    -> absl::StatusOr<BasicShape> {
  // One variable is returned on every path, so that it is built in place.
  absl::StatusOr<BasicShape> result(absl::in_place);
  BasicShape& shape = *result;
  if (rank > limits::kRank) {
    result = RankError(rank);
    return result;
  }
  shape.has_rank_ = true;
  int64_t* const sizes = shape.sizes_.Allocate(rank);
  int64_t product = 1;
  // The lowest size decides the count, if it is unknown or 0.
  int64_t lowest = 1;
  for (size_t axis = 0; axis < rank; ++axis) {
    const int64_t size = size_of(axis);
    if (size < (kPartial ? kUnknownSize : 0)) {
      result = SizeError(size, axis);
      return result;
    }
    const std::optional<int64_t> next =
        CheckedMul(product, std::max<int64_t>(size, 1));
    if (!next) {
      result = OverflowError();
      return result;
    }
    product = *next;
    lowest = std::min(lowest, size);
    sizes[axis] = size;
  }
  shape.num_elements_ = lowest < 1 ? lowest : product;
  return result;
}

template <bool kPartial>
auto BasicShape<kPartial>::Create(absl::Span<const int64_t> sizes)
    -> absl::StatusOr<BasicShape> {
  return Generate(sizes.size(), [=](size_t axis) { return sizes[axis]; });
}

template <bool kPartial>
auto BasicShape<kPartial>::Scalar() -> BasicShape {
  return TensorShape();
}

template <bool kPartial>
auto BasicShape<kPartial>::OfRank(int rank) -> absl::StatusOr<BasicShape>
  requires kPartial
{
  if (rank < 0) return RankError(rank);
  return Generate(rank, [](size_t) { return kUnknownSize; });
}

template <bool kPartial>
absl::StatusOr<TensorShape> BasicShape<kPartial>::ToTensorShape() const {
  if (!IsFullyDefined()) return ShapeError(*this, "is not fully defined");
  return TensorShape::Create(sizes());
}

template <bool kPartial>
absl::StatusOr<int64_t> BasicShape<kPartial>::ByteSize(DataType type) const {
  if (!IsFullyDefined()) return ShapeError(*this, "is not fully defined");
  if (BitWidth(type) == 0) {
    return absl::InvalidArgumentError(absl::StrCat(
        "elements of type ", DataTypeName(type), " have no fixed size"));
  }
  const std::optional<int64_t> bytes =
      PackedBytes(sizes(), std::max(BitWidth(type), 8));
  if (bytes) return *bytes;
  return absl::OutOfRangeError(absl::StrCat(
      "the bytes of ", DataTypeName(type), DebugString(), " do not fit int64"));
}

template <bool kPartial>
auto BasicShape<kPartial>::Splice(int axis, int count,
                                  absl::Span<const int64_t> replacement) const
    -> absl::StatusOr<BasicShape> {
  if (axis < 0 || (has_rank_ && axis > rank() - count)) {
    return ShapeError(*this, absl::StrCat("has no axis ", axis));
  }
  if (!has_rank_) {
    absl::Status status = Create(replacement).status();
    if (!status.ok()) return status;
    return *this;
  }
  const size_t added = replacement.size();
  return Generate(rank() - count + added, [&](size_t i) {
    if (i < axis) return sizes()[i];
    return i < axis + added ? replacement[i - axis]
                            : sizes()[i - added + count];
  });
}

template <bool kPartial>
auto BasicShape<kPartial>::Append(int64_t size) const
    -> absl::StatusOr<BasicShape> {
  return Insert(sizes().size(), size);
}

template <bool kPartial>
auto BasicShape<kPartial>::Insert(int axis, int64_t size) const
    -> absl::StatusOr<BasicShape> {
  return Splice(axis, 0, {size});
}

template <bool kPartial>
auto BasicShape<kPartial>::Replace(int axis, int64_t size) const
    -> absl::StatusOr<BasicShape> {
  return Splice(axis, 1, {size});
}

template <bool kPartial>
auto BasicShape<kPartial>::Remove(int axis) const
    -> absl::StatusOr<BasicShape> {
  return Splice(axis, 1, {});
}

template <bool kPartial>
auto BasicShape<kPartial>::Concatenate(const BasicShape& other) const
    -> absl::StatusOr<BasicShape> {
  if (!other.has_rank_) return other;
  return Splice(sizes().size(), 0, other.sizes());
}

template <bool kPartial>
bool BasicShape<kPartial>::IsCompatibleWith(const BasicShape& other) const {
  return !has_rank_ || !other.has_rank_ ||
         std::equal(begin(), end(), other.begin(), other.end(), AreCompatible);
}

template <bool kPartial>
auto BasicShape<kPartial>::MergeWith(const BasicShape& other) const
    -> absl::StatusOr<BasicShape> {
  if (!has_rank_) return other;
  if (!other.has_rank_) return *this;
  if (!IsCompatibleWith(other)) {
    return ShapeError(*this, "is incompatible with " + other.DebugString());
  }
  return Generate(rank(), [a = begin(), b = other.begin()](size_t i) {
    return std::max(a[i], b[i]);
  });
}

template <bool kPartial>
PartialShape BasicShape<kPartial>::MostSpecificCommonShape(
    const BasicShape& other) const {
  if (!has_rank_ || rank() != other.rank()) return {};
  // Forgetting sizes keeps a shape valid.
  return *PartialShape::Generate(rank(), [&](size_t i) {
    return sizes()[i] == other[i] ? sizes()[i] : kUnknownSize;
  });
}

template <bool kPartial>
auto BasicShape<kPartial>::BroadcastWith(const BasicShape& other) const
    -> absl::StatusOr<BasicShape> {
  if (!has_rank_ || !other.has_rank_) return BasicShape();
  const size_t result_rank = std::max(rank(), other.rank());
  const auto aligned = [&](const BasicShape& shape, size_t axis) {
    const size_t missing = result_rank - shape.sizes().size();
    return axis < missing ? 1 : shape[axis - missing];
  };
  for (size_t axis = 0; axis < result_rank; ++axis) {
    const int64_t a = aligned(*this, axis);
    const int64_t b = aligned(other, axis);
    if (a != 1 && b != 1 && !AreCompatible(a, b)) {
      return ShapeError(*this,
                        "does not broadcast with " + other.DebugString());
    }
  }
  return Generate(result_rank, [&](size_t axis) {
    const int64_t a = aligned(*this, axis);
    const int64_t b = aligned(other, axis);
    if (a == 1) return b;
    return b == 1 ? a : std::max(a, b);
  });
}

template <bool kPartial>
std::string BasicShape<kPartial>::DebugString() const {
  if (!has_rank_) return "<unknown>";
  const auto format = [](std::string* out, int64_t size) {
    absl::StrAppend(out, size == kUnknownSize ? absl::AlphaNum("?") : size);
  };
  return absl::StrCat("[", absl::StrJoin(sizes(), ",", format), "]");
}

template class BasicShape<false>;
template class BasicShape<true>;

}  // namespace tshape
