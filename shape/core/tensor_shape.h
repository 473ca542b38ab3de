#ifndef SHAPE_CORE_TENSOR_SHAPE_H_
#define SHAPE_CORE_TENSOR_SHAPE_H_

#include <cstddef>
#include <cstdint>
#include <ostream>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "shape/core/data_type.h"

namespace tshape {

inline constexpr int kUnknownRank = -1;
inline constexpr int64_t kUnknownSize = -1;

namespace internal {

// Sizes that are written once. Filling an InlinedVector takes twice as long.
class SizeStorage {
 public:
  int64_t* Allocate(size_t count) {
    if (count > kInlineCapacity) {
      spilled_.resize(count);
      return spilled_.data();
    }
    inline_count_ = count;
    return inline_;
  }

  absl::Span<const int64_t> span() const {
    if (!spilled_.empty()) return spilled_;
    return {inline_, inline_count_};
  }

 private:
  static constexpr size_t kInlineCapacity = 6;

  int64_t inline_[kInlineCapacity] = {};
  size_t inline_count_ = 0;
  std::vector<int64_t> spilled_;
};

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

  BasicShape() = default;

  // Every TensorShape is a PartialShape.
  template <bool kOther>
    requires(kPartial && !kOther)
  BasicShape(const BasicShape<kOther>& shape)
      : sizes_(shape.sizes_),
        num_elements_(shape.num_elements()),
        has_rank_(true) {}

  static absl::StatusOr<BasicShape> Create(absl::Span<const int64_t> sizes);
  static BasicShape Scalar();
  static absl::StatusOr<BasicShape> OfRank(int rank)
    requires kPartial;

  bool has_rank() const { return has_rank_; }
  int rank() const { return has_rank_ ? sizes().size() : kUnknownRank; }

  // Empty for an unknown rank.
  absl::Span<const int64_t> sizes() const { return sizes_.span(); }
  const_iterator begin() const { return sizes().begin(); }
  const_iterator end() const { return sizes().end(); }

  // `axis` must be below the rank.
  int64_t operator[](int axis) const { return sizes()[axis]; }

  // kUnknownSize unless fully defined, even if a size is 0.
  int64_t num_elements() const { return num_elements_; }
  bool IsFullyDefined() const { return num_elements_ != kUnknownSize; }
  absl::StatusOr<TensorShape> ToTensorShape() const;

  // As TensorFlow stores a tensor, in at least a byte for each element.
  absl::StatusOr<int64_t> ByteSize(DataType type) const;

  absl::StatusOr<BasicShape> Append(int64_t size) const;
  absl::StatusOr<BasicShape> Insert(int axis, int64_t size) const;
  absl::StatusOr<BasicShape> Replace(int axis, int64_t size) const;
  absl::StatusOr<BasicShape> Remove(int axis) const;
  absl::StatusOr<BasicShape> Concatenate(const BasicShape& other) const;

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
    return has_rank_ == other.has_rank_ && sizes() == other.sizes();
  }

  // "[2,?,3]", "[]" or "<unknown>".
  std::string DebugString() const;

  friend bool operator==(const BasicShape& a, const BasicShape& b) {
    return a.IsIdenticalTo(b);
  }

  template <typename Hash>
  friend Hash AbslHashValue(Hash hash, const BasicShape& shape) {
    return Hash::combine(std::move(hash), shape.has_rank_, shape.sizes());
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
  bool has_rank_ = !kPartial;
};

extern template class BasicShape<false>;
extern template class BasicShape<true>;

}  // namespace tshape

#endif  // SHAPE_CORE_TENSOR_SHAPE_H_
