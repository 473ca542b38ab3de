#ifndef SHAPE_CORE_TENSOR_SHAPE_H_
#define SHAPE_CORE_TENSOR_SHAPE_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <ostream>
#include <string>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "shape/core/data_type.h"
#include "shape/core/limits.h"

namespace tshape {

inline constexpr int kUnknownRank = -1;
inline constexpr int64_t kUnknownSize = -1;

namespace internal {

// A rank, and sizes that are written once. Filling an InlinedVector takes
// several times as long.
class SizeStorage {
 public:
  static constexpr int kInlineCapacity = 6;

  // `rank` is 0 or kUnknownRank.
  explicit SizeStorage(int rank) : rank_(rank) {}
  SizeStorage(const SizeStorage& other)
      : data_(other.data_), rank_(other.rank_) {
    if (spilled()) data_.heap = Clone(other.span());
  }
  SizeStorage(SizeStorage&& other) noexcept
      : data_(other.data_), rank_(other.rank_) {
    if (spilled()) other.rank_ = 0;
  }
  SizeStorage& operator=(SizeStorage other) noexcept {
    std::swap(data_, other.data_);
    std::swap(rank_, other.rank_);
    return *this;
  }
  ~SizeStorage() {
    if (spilled()) delete[] data_.heap;
  }

  // Only while there are no sizes.
  int64_t* Allocate(int rank) {
    if (rank > kInlineCapacity) data_.heap = new int64_t[rank];
    rank_ = rank;
    return spilled() ? data_.heap : data_.local;
  }

  int rank() const { return rank_; }
  absl::Span<const int64_t> span() const {
    return {spilled() ? data_.heap : data_.local,
            static_cast<size_t>(std::max(rank_, 0))};
  }

 private:
  static int64_t* Clone(absl::Span<const int64_t> sizes);
  bool spilled() const { return rank_ > kInlineCapacity; }

  union {
    int64_t local[kInlineCapacity];
    int64_t* heap;
  } data_;
  int rank_;
};

[[gnu::cold]] absl::Status RankError(int64_t rank);
// For a size that is below `least`, or else makes the product overflow.
[[gnu::cold]] absl::Status SizeError(int64_t size, int64_t least, size_t axis);

}  // namespace internal

template <bool kPartial>
class BasicShape;

// A shape whose rank and sizes are all known. By default, a scalar.
using TensorShape = BasicShape<false>;

// A shape whose rank, or any of whose sizes, may be unknown. By default, its
// rank is unknown.
using PartialShape = BasicShape<true>;

// The sizes of a tensor, with TensorFlow's semantics. A shape is immutable and
// always valid: its rank is at most limits::kRank, and the product of its
// positive sizes fits int64, even beside a size that is 0 or unknown.
//
// An axis counts from 0. Changing an unknown rank gives an unknown rank.
template <bool kPartial>
class BasicShape {
 public:
  using value_type = int64_t;
  using const_iterator = const int64_t*;

  // Not defaulted, or `BasicShape()` would first be filled with zeros.
  BasicShape() : sizes_(kPartial ? kUnknownRank : 0) {}

  // Every TensorShape is a PartialShape.
  template <bool kOther>
    requires(kPartial && !kOther)
  BasicShape(const BasicShape<kOther>& shape)
      : sizes_(shape.sizes_), num_elements_(shape.num_elements()) {}

  [[gnu::always_inline]] static absl::StatusOr<BasicShape> Create(
      absl::Span<const int64_t> sizes) {
    return Generate(sizes.size(), [=](size_t axis) { return sizes[axis]; });
  }
  static BasicShape Scalar();
  static absl::StatusOr<BasicShape> OfRank(int rank)
    requires kPartial;

  bool has_rank() const { return rank() != kUnknownRank; }
  int rank() const { return sizes_.rank(); }

  // Empty for an unknown rank.
  absl::Span<const int64_t> sizes() const { return sizes_.span(); }
  const_iterator begin() const { return sizes().begin(); }
  const_iterator end() const { return sizes().end(); }

  // `axis` must be below the rank.
  int64_t operator[](int axis) const { return sizes()[axis]; }

  // kUnknownSize unless fully defined, even if a size is 0.
  int64_t num_elements() const { return num_elements_; }
  // Every tensor of this shape has a multiple of so many elements.
  int64_t KnownFactor() const;
  bool IsFullyDefined() const { return num_elements_ != kUnknownSize; }
  absl::StatusOr<TensorShape> ToTensorShape() const;

  // As TensorFlow stores a tensor, in at least a byte for each element.
  absl::StatusOr<int64_t> ByteSize(DataType type) const;

  absl::StatusOr<BasicShape> Append(int64_t size) const;
  absl::StatusOr<BasicShape> Insert(int axis, int64_t size) const;
  absl::StatusOr<BasicShape> Replace(int axis, int64_t size) const;
  absl::StatusOr<BasicShape> Remove(int axis) const;
  absl::StatusOr<BasicShape> Concatenate(const BasicShape& other) const;
  // The axes before `axis`, and the rest. A negative one counts from the end.
  absl::StatusOr<std::pair<BasicShape, BasicShape>> SplitAt(int axis) const;
  // As tf.reshape: one of `sizes` may be -1, for whatever is left over. An
  // error only if no tensor of this shape can be reshaped so.
  absl::StatusOr<BasicShape> Reshape(absl::Span<const int64_t> sizes) const;

  // Whether some tensor has both shapes.
  bool IsCompatibleWith(const BasicShape& other) const;
  // All that either shape knows; an error unless they are compatible.
  absl::StatusOr<BasicShape> MergeWith(const BasicShape& other) const;
  // Only what both shapes know.
  PartialShape MostSpecificCommonShape(const BasicShape& other) const;
  // By NumPy's rule; an error only if no tensors of these shapes broadcast.
  absl::StatusOr<BasicShape> BroadcastWith(const BasicShape& other) const;

  // Two unknown sizes are identical, and so are two unknown ranks.
  bool IsIdenticalTo(const BasicShape& other) const {
    return rank() == other.rank() && sizes() == other.sizes();
  }

  // "[2,?,3]", "[]" or "<unknown>".
  std::string DebugString() const;

  friend bool operator==(const BasicShape& a, const BasicShape& b) {
    return a.IsIdenticalTo(b);
  }

  template <typename Hash>
  friend Hash AbslHashValue(Hash hash, const BasicShape& shape) {
    return Hash::combine(std::move(hash), shape.rank(), shape.sizes());
  }

  friend std::ostream& operator<<(std::ostream& out, const BasicShape& shape) {
    return out << shape.DebugString();
  }

 private:
  friend class BasicShape<!kPartial>;

  // A valid shape with `size_of(axis)` for each axis below `rank`.
  template <typename SizeOf>
  static absl::StatusOr<BasicShape> Generate(size_t rank, SizeOf size_of);

  // Replaces `count` sizes, from `axis` on.
  absl::StatusOr<BasicShape> Splice(
      int axis, int count, absl::Span<const int64_t> replacement) const;

  internal::SizeStorage sizes_;
  int64_t num_elements_ = kPartial ? kUnknownSize : 1;
};

template <bool kPartial>
template <typename SizeOf>
[[gnu::always_inline]] inline auto BasicShape<kPartial>::Generate(
    size_t rank, SizeOf size_of) -> absl::StatusOr<BasicShape> {
  constexpr int64_t kLeast = kPartial ? kUnknownSize : 0;
  // One variable is returned on every path, so that it is built in place.
  absl::StatusOr<BasicShape> result(std::in_place);
  BasicShape& shape = *result;
  if (rank > limits::kRank) [[unlikely]] {
    result = internal::RankError(rank);
    return result;
  }
  int64_t* const sizes = shape.sizes_.Allocate(rank);
  int64_t product = 1;
  // The lowest size decides the count, if it is unknown or 0.
  int64_t lowest = 1;
  for (size_t axis = 0; axis < rank; ++axis) {
    const int64_t size = size_of(axis);
    sizes[axis] = size;
    if (size > 0 ? __builtin_mul_overflow(product, size, &product)
                 : size < kLeast) [[unlikely]] {
      result = internal::SizeError(size, kLeast, axis);
      return result;
    }
    if (size <= 0) lowest = std::min(lowest, size);
  }
  shape.num_elements_ = lowest < 1 ? lowest : product;
  return result;
}

extern template class BasicShape<false>;
extern template class BasicShape<true>;

}  // namespace tshape

#endif  // SHAPE_CORE_TENSOR_SHAPE_H_
