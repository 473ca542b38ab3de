#include "shape/core/xla_shape.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/types/span.h"
#include "shape/core/checked.h"
#include "shape/core/limits.h"
#include "shape/core/sizes.h"
#include "shape/core/status_macros.h"
#include "shape/core/tensor_shape.h"
#include "shape/core/xla_layout.h"
#include "shape/core/xla_type.h"

namespace tshape {
namespace {

// XLA marks every fifth element of a tuple with its index.
constexpr size_t kIndexInterval = 5;

absl::Status NoArray(const XlaShape& shape) {
  return absl::InvalidArgumentError(absl::StrCat(
      "XLA's ", XlaTypeName(shape.type()), " is not the shape of one tensor"));
}

std::optional<int64_t> Times(std::optional<int64_t> a,
                             std::optional<int64_t> b) {
  return a && b ? CheckedMul(*a, *b) : std::nullopt;
}

std::optional<int64_t> RoundUp(std::optional<int64_t> n, int64_t unit) {
  return n ? CheckedMul(*n / unit + (*n % unit != 0), unit) : n;
}

int64_t LargestPart(const XlaLayout& layout, int64_t axis, int64_t extent) {
  const auto split =
      std::ranges::find(layout.splits, axis, &XlaLayout::Split::axis);
  if (split == layout.splits.end()) return extent;
  int64_t largest = 0;
  int64_t start = 0;
  for (const int64_t index : split->indices)
    largest = std::max(largest, index - std::exchange(start, index));
  return std::max(largest, extent - start);
}

void AppendSize(std::string* out, XlaSize size) {
  if (size.is_unbounded()) {
    *out += '?';
  } else {
    absl::StrAppend(out, size.is_dynamic ? "<=" : "", size.extent);
  }
}

}  // namespace

absl::StatusOr<XlaShape> XlaShape::Array(XlaType type,
                                         std::vector<XlaSize> sizes,
                                         std::optional<XlaLayout> layout) {
  XlaShape shape(type);
  if (!shape.is_array()) {
    return absl::InvalidArgumentError(
        absl::StrCat("no array has elements of type ", XlaTypeName(type)));
  }
  if (sizes.size() > limits::kRank) return internal::RankError(sizes.size());
  std::optional<int64_t> count = 1;
  for (size_t axis = 0; axis < sizes.size(); ++axis) {
    if (sizes[axis].extent < 0 && !sizes[axis].is_unbounded())
      return internal::SizeError(sizes[axis].extent, 0, axis);
    count = Times(count, std::max<int64_t>(sizes[axis].extent, 1));
  }
  if (layout) TSHAPE_RETURN_IF_ERROR(layout->Check(sizes.size()));
  shape.sizes_ = std::move(sizes);
  // A scalar's plain layout says nothing, and XLA does not print it.
  if (!shape.sizes_.empty() || layout != XlaLayout())
    shape.layout_ = std::move(layout);
  TSHAPE_RETURN_IF_ERROR(shape.BytesOf(count).status());
  return shape;
}

absl::StatusOr<XlaShape> XlaShape::FromPartialShape(
    XlaType type, const PartialShape& shape, absl::Span<const int64_t> bounds,
    std::optional<XlaLayout> layout) {
  if (!shape.has_rank())
    return absl::InvalidArgumentError("XLA cannot express an unknown rank");
  if (!bounds.empty() && bounds.size() != shape.sizes().size()) {
    return absl::InvalidArgumentError(absl::StrCat(
        "there are ", bounds.size(), " bounds for ", shape.rank(), " axes"));
  }
  std::vector<XlaSize> sizes;
  for (int axis = 0; axis < shape.rank(); ++axis) {
    const int64_t bound = bounds.empty() ? kUnknownSize : bounds[axis];
    if (shape[axis] != kUnknownSize && bound != kUnknownSize) {
      return absl::InvalidArgumentError(
          absl::StrCat("axis ", axis, " has both a size and a bound"));
    }
    sizes.push_back(shape[axis] == kUnknownSize ? XlaSize::AtMost(bound)
                                                : XlaSize::Static(shape[axis]));
  }
  return Array(type, std::move(sizes), std::move(layout));
}

absl::StatusOr<XlaShape> XlaShape::Tuple(std::vector<XlaShape> elements) {
  XlaShape shape;
  for (const XlaShape& element : elements)
    shape.depth_ = std::max(shape.depth_, element.depth_ + 1);
  if (shape.depth_ > limits::kTupleNesting) {
    return absl::InvalidArgumentError(
        absl::StrCat("tuples nest past the limit of ", limits::kTupleNesting));
  }
  shape.elements_ = std::move(elements);
  return shape;
}

absl::StatusOr<XlaShape> XlaShape::Buffer(XlaShape array) {
  if (!array.is_array()) return NoArray(array);
  XlaShape shape(XlaType::kBuffer);
  shape.depth_ = 1;
  shape.elements_.push_back(std::move(array));
  return shape;
}

bool XlaShape::IsStatic() const {
  return std::ranges::none_of(sizes_, &XlaSize::is_dynamic) &&
         std::ranges::all_of(elements_, &XlaShape::IsStatic);
}

absl::StatusOr<PartialShape> XlaShape::ToPartialShape() const {
  if (!is_array()) return NoArray(*this);
  std::vector<int64_t> sizes;
  sizes.reserve(sizes_.size());
  for (const XlaSize size : sizes_)
    sizes.push_back(size.is_dynamic ? kUnknownSize : size.extent);
  return PartialShape::Create(sizes);
}

absl::StatusOr<int64_t> XlaShape::BytesOf(std::optional<int64_t> count) const {
  const int64_t bits = layout_ && layout_->element_bits != 0
                           ? layout_->element_bits
                           : std::max(BitWidth(type_), 8);
  if (count && std::in_range<int16_t>(bits)) {
    if (const auto bytes = PackedBytes({*count}, bits)) return *bytes;
  }
  return absl::OutOfRangeError(
      absl::StrCat("the bytes of ", ToString(), " overflow"));
}

absl::Status XlaShape::CheckSized() const {
  if (!is_array()) return NoArray(*this);
  if (std::ranges::none_of(sizes_, &XlaSize::is_unbounded))
    return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrCat(ToString(), " is unbounded, so it has no size in bytes"));
}

absl::StatusOr<int64_t> XlaShape::ByteSize(int pointer_bytes) const {
  if (pointer_bytes < 1)
    return absl::InvalidArgumentError("a pointer takes at least one byte");
  if (type_ == XlaType::kToken) return 0;
  if (type_ == XlaType::kOpaque) return pointer_bytes;
  if (type_ == XlaType::kTuple) return std::ssize(elements_) * pointer_bytes;
  if (type_ == XlaType::kBuffer) return elements_[0].ByteSize();
  TSHAPE_RETURN_IF_ERROR(CheckSized());
  std::optional<int64_t> count = 1;
  for (const XlaSize size : sizes_) count = Times(count, size.extent);
  return BytesOf(count);
}

absl::StatusOr<int64_t> XlaShape::TiledByteSize() const {
  TSHAPE_RETURN_IF_ERROR(CheckSized());
  if (!layout_ || layout_->tiles.empty()) return ByteSize();
  const std::vector<int64_t>& tile = layout_->tiles[0];
  std::optional<int64_t> count = 1;
  // From the most major axis, so that a `*` is seen before the size it joins.
  std::optional<int64_t> joined = 1;
  for (size_t i = std::max(tile.size(), sizes_.size()); i-- > 0;) {
    if (i < sizes_.size()) {
      const int64_t extent = sizes_[layout_->minor_to_major[i]].extent;
      joined =
          Times(joined, LargestPart(*layout_, sizes_.size() - 1 - i, extent));
    }
    const int64_t unit = i < tile.size() ? tile[tile.size() - 1 - i] : 1;
    if (unit != XlaLayout::kCombine)
      count = Times(count, RoundUp(std::exchange(joined, 1), unit));
  }
  return BytesOf(RoundUp(count, layout_->tail_alignment));
}

std::string XlaShape::ToString() const {
  if (type_ != XlaType::kTuple && type_ != XlaType::kBuffer) {
    return absl::StrCat(XlaTypeName(type_), "[",
                        absl::StrJoin(sizes_, ",", AppendSize), "]",
                        layout_ ? layout_->ToString() : "");
  }
  std::string text = type_ == XlaType::kBuffer ? "b(" : "(";
  for (size_t i = 0; i < elements_.size(); ++i) {
    if (i > 0) text += ", ";
    if (i > 0 && i % kIndexInterval == 0)
      absl::StrAppend(&text, "/*index=", i, "*/");
    text += elements_[i].ToString();
  }
  return text + ")";
}

}  // namespace tshape
