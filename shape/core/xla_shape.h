#ifndef SHAPE_CORE_XLA_SHAPE_H_
#define SHAPE_CORE_XLA_SHAPE_H_

#include <cstdint>
#include <optional>
#include <ostream>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "shape/core/tensor_shape.h"
#include "shape/core/xla_layout.h"
#include "shape/core/xla_type.h"

namespace tshape {

// `8`, `<=8` or `?`.
struct XlaSize {
  static XlaSize Static(int64_t size) { return {size, false}; }
  static XlaSize AtMost(int64_t bound) { return {bound, true}; }
  static XlaSize Unbounded() { return {kUnknownSize, true}; }

  bool is_unbounded() const { return is_dynamic && extent == kUnknownSize; }

  friend bool operator==(XlaSize, XlaSize) = default;

  // The size or its bound; kUnknownSize if there is neither.
  int64_t extent = 0;
  bool is_dynamic = false;
};

// XLA's type of a value: an array, a tuple, a token, an opaque pointer, or a
// buffer that holds an array. It is immutable and always valid: the rank is
// known, the layout suits it, and the bytes fit int64. By default, `()`.
class XlaShape {
 public:
  XlaShape() = default;

  static absl::StatusOr<XlaShape> Array(
      XlaType type, std::vector<XlaSize> sizes,
      std::optional<XlaLayout> layout = std::nullopt);
  // An unknown size is unbounded, unless `bounds`, which is empty or has an
  // entry for each axis, has other than kUnknownSize for it.
  static absl::StatusOr<XlaShape> FromPartialShape(
      XlaType type, const PartialShape& shape,
      absl::Span<const int64_t> bounds = {},
      std::optional<XlaLayout> layout = std::nullopt);
  // Tuples nest at most limits::kTupleNesting deep.
  static absl::StatusOr<XlaShape> Tuple(std::vector<XlaShape> elements);
  static absl::StatusOr<XlaShape> Buffer(XlaShape array);
  static XlaShape Token() { return XlaShape(XlaType::kToken); }
  static XlaShape Opaque() { return XlaShape(XlaType::kOpaque); }

  // An array's element type; else kTuple, kToken, kOpaque or kBuffer.
  XlaType type() const { return type_; }
  bool is_array() const { return BitWidth(type_) != 0; }
  // These two are empty but for an array.
  absl::Span<const XlaSize> sizes() const { return sizes_; }
  const std::optional<XlaLayout>& layout() const { return layout_; }
  // Those of a tuple, or a buffer's one array.
  absl::Span<const XlaShape> elements() const { return elements_; }

  // Whether no size in it, at any depth, is dynamic.
  bool IsStatic() const;

  // An array's sizes, each dynamic one being unknown.
  absl::StatusOr<PartialShape> ToPartialShape() const;

  // As XLA's ByteSizeOf. A bounded size counts as its bound, and an unbounded
  // one is an error. An element takes whole bytes unless the layout has E(n).
  // A tuple is only its table of pointers.
  absl::StatusOr<int64_t> ByteSize(int pointer_bytes = 8) const;
  // An array's bytes with the padding of its first tile and of its tail, as
  // XLA's ArraySize. An array that is split counts its largest part.
  absl::StatusOr<int64_t> TiledByteSize() const;

  // As XLA prints it: "(f32[8,<=96]{1,0}, token[])".
  std::string ToString() const;

  friend bool operator==(const XlaShape&, const XlaShape&) = default;

  template <typename Hash>
  friend Hash AbslHashValue(Hash hash, const XlaShape& shape) {
    for (const XlaSize size : shape.sizes_)
      hash = Hash::combine(std::move(hash), size.extent, size.is_dynamic);
    return Hash::combine(std::move(hash), shape.type_, shape.elements_);
  }

  friend std::ostream& operator<<(std::ostream& out, const XlaShape& shape) {
    return out << shape.ToString();
  }

 private:
  explicit XlaShape(XlaType type) : type_(type) {}

  // The bytes of so many of this array's elements.
  absl::StatusOr<int64_t> BytesOf(std::optional<int64_t> count) const;
  // An error unless this is an array with no unbounded size.
  absl::Status CheckSized() const;

  XlaType type_ = XlaType::kTuple;
  int depth_ = 0;
  std::vector<XlaSize> sizes_;
  std::optional<XlaLayout> layout_;
  std::vector<XlaShape> elements_;
};

}  // namespace tshape

#endif  // SHAPE_CORE_XLA_SHAPE_H_
