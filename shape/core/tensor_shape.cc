#include "shape/core/tensor_shape.h"

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/core/data_type.h"
#include "shape/core/limits.h"
#include "shape/core/sizes.h"
#include "shape/core/status_macros.h"

namespace tshape {
namespace {

[[gnu::cold]] absl::Status ShapeError(const PartialShape& shape,
                                      absl::string_view problem) {
  return absl::InvalidArgumentError(
      absl::StrCat("the shape ", shape.DebugString(), " ", problem));
}

// Fits, for the sizes of a valid shape.
int64_t PositiveProduct(absl::Span<const int64_t> sizes) {
  int64_t product = 1;
  for (const int64_t size : sizes) product *= std::max<int64_t>(size, 1);
  return product;
}

bool AreCompatible(int64_t a, int64_t b) {
  return a == b || a == kUnknownSize || b == kUnknownSize;
}

}  // namespace

namespace internal {

int64_t* SizeStorage::Clone(absl::Span<const int64_t> sizes) {
  auto* const clone = new int64_t[sizes.size()];
  std::ranges::copy(sizes, clone);
  return clone;
}

absl::Status RankError(int64_t rank) {
  return absl::InvalidArgumentError(
      absl::StrCat("the rank ", rank, " is not from 0 to ", limits::kRank));
}

absl::Status SizeError(int64_t size, int64_t least, size_t axis) {
  if (size >= least) {
    return absl::OutOfRangeError(
        "the product of a shape's sizes does not fit int64");
  }
  return absl::InvalidArgumentError(
      absl::StrCat("axis ", axis, " cannot have the size ", size));
}

}  // namespace internal

template <bool kPartial>
auto BasicShape<kPartial>::Scalar() -> BasicShape {
  return TensorShape();
}

template <bool kPartial>
auto BasicShape<kPartial>::OfRank(int rank) -> absl::StatusOr<BasicShape>
  requires kPartial
{
  if (rank < 0) return internal::RankError(rank);
  return Generate(rank, [](size_t) { return kUnknownSize; });
}

template <bool kPartial>
int64_t BasicShape<kPartial>::KnownFactor() const {
  return std::ranges::count(sizes(), 0) > 0 ? 0 : PositiveProduct(sizes());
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
  if (axis < 0 || (has_rank() && axis > rank() - count)) {
    return ShapeError(*this, absl::StrCat("has no axis ", axis));
  }
  if (!has_rank()) {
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
  if (!other.has_rank()) return other;
  return Splice(sizes().size(), 0, other.sizes());
}

template <bool kPartial>
auto BasicShape<kPartial>::SplitAt(int axis) const
    -> absl::StatusOr<std::pair<BasicShape, BasicShape>> {
  if (!has_rank()) return std::pair(*this, *this);
  if (axis < -rank() || axis > rank())
    return ShapeError(*this, absl::StrCat("cannot be split at ", axis));
  const int head = axis < 0 ? axis + rank() : axis;
  // Each part of a valid shape is valid.
  return std::pair(*Create(sizes().first(head)),
                   *Create(sizes().subspan(head)));
}

template <bool kPartial>
auto BasicShape<kPartial>::Reshape(absl::Span<const int64_t> sizes) const
    -> absl::StatusOr<BasicShape> {
  TSHAPE_ASSIGN_OR_RETURN(const PartialShape target,
                          PartialShape::Create(sizes));
  const auto refusal = [&](absl::string_view reason) {
    return ShapeError(*this,
                      absl::StrCat("cannot be reshaped to [",
                                   absl::StrJoin(sizes, ","), "]: ", reason));
  };
  const auto open = std::ranges::count(sizes, kUnknownSize);
  if (open > 1) return refusal("only one size may be -1");
  const int64_t have = KnownFactor();
  const int64_t want = target.KnownFactor();
  const bool is_counted = IsFullyDefined() || have == 0;
  int64_t rest = kUnknownSize;
  if (open == 0) {
    if (is_counted ? have != want : want % have != 0)
      return refusal("the numbers of elements differ");
  } else if (want == 0) {
    if (is_counted && have != 0)
      return refusal("the numbers of elements differ");
    // Any size would do. TensorFlow's kernel leaves out the zeros on both
    // sides.
    if (IsFullyDefined())
      rest = PositiveProduct(this->sizes()) / PositiveProduct(sizes);
  } else if (is_counted) {
    if (have % want != 0)
      return refusal(absl::StrCat(have, " is no multiple of ", want));
    rest = have / want;
  }
  return Generate(sizes.size(), [&](size_t axis) {
    return sizes[axis] == kUnknownSize ? rest : sizes[axis];
  });
}

template <bool kPartial>
bool BasicShape<kPartial>::IsCompatibleWith(const BasicShape& other) const {
  return !has_rank() || !other.has_rank() ||
         std::equal(begin(), end(), other.begin(), other.end(), AreCompatible);
}

template <bool kPartial>
auto BasicShape<kPartial>::MergeWith(const BasicShape& other) const
    -> absl::StatusOr<BasicShape> {
  if (!has_rank()) return other;
  if (!other.has_rank()) return *this;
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
  if (!has_rank() || rank() != other.rank()) return {};
  // Forgetting sizes keeps a shape valid.
  return *PartialShape::Generate(rank(), [&](size_t i) {
    return sizes()[i] == other[i] ? sizes()[i] : kUnknownSize;
  });
}

template <bool kPartial>
auto BasicShape<kPartial>::BroadcastWith(const BasicShape& other) const
    -> absl::StatusOr<BasicShape> {
  if (!has_rank() || !other.has_rank()) return BasicShape();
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
  if (!has_rank()) return "<unknown>";
  // StrJoin takes three times as long.
  constexpr int kLongestSize = std::numeric_limits<int64_t>::digits10 + 1;
  char text[limits::kRank * (kLongestSize + 1) + 1];
  char* end = text;
  *end++ = '[';
  for (const int64_t size : sizes()) {
    if (size == kUnknownSize) {
      *end++ = '?';
    } else {
      end = std::to_chars(end, end + kLongestSize, static_cast<uint64_t>(size))
                .ptr;
    }
    *end++ = ',';
  }
  if (rank() > 0) --end;
  *end++ = ']';
  return {text, end};
}

template class BasicShape<false>;
template class BasicShape<true>;

}  // namespace tshape
