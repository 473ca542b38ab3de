#ifndef SHAPE_FORMATS_TFLITE_TABLE_H_
#define SHAPE_FORMATS_TFLITE_TABLE_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/files/file_parts.h"

// Reads a flatbuffer that nobody has verified. Each field is checked as it is
// read, by the rules of the flatbuffers verifier. One that fails reads as
// absent, and marks the Flatbuffer as broken.
namespace tshape::tflite {

// Whatever lies past this is behind the flatbuffer.
inline constexpr size_t kMostFlatbufferBytes = (size_t{1} << 31) - 2;

// A field's place in its vtable, such as fb::Tensor::VT_NAME.
using Slot = uint16_t;

class Table;

// The elements of a vector, which lie inside the flatbuffer but are not read.
struct Extent {
  bool is_present() const { return position != 0; }

  size_t position = 0;
  size_t count = 0;
};

class Flatbuffer {
 public:
  // Takes what a FileParts takes.
  template <typename... More>
  explicit Flatbuffer(absl::string_view file, More... more)
      : file_(file),
        size_(file.substr(0, kMostFlatbufferBytes).size()),
        parts_(file, more...) {}
  Flatbuffer(const Flatbuffer&) = delete;
  Flatbuffer& operator=(const Flatbuffer&) = delete;

  // With whatever follows the flatbuffer. It may be a mapping, and may change.
  absl::string_view file() const { return file_; }
  bool is_broken() const { return is_broken_; }
  FileParts& parts() { return parts_; }

  Table Root();
  Table TableAt(size_t position);

  // `length` bytes of the file, which do not change. Nothing if it is broken.
  absl::string_view Bytes(size_t position, size_t length) {
    if (length == 0) return "";
    const absl::string_view bytes = parts_.From(position, length);
    if (!bytes.empty()) return bytes.substr(0, length);
    is_broken_ = true;
    return {};
  }

 private:
  friend class Table;

  struct Vtable {
    size_t position = SIZE_MAX;
    absl::string_view bytes;
  };

  // Its bytes are null if it is broken.
  Vtable ReadVtable(size_t position);

  // Like FileParts::From(), for a number of `width` bytes.
  absl::string_view FromNumber(size_t position, size_t width) {
    absl::string_view bytes;
    if (position % width == 0 && position < size_ && width <= size_ - position)
      bytes = parts_.From(position, width);
    is_broken_ |= bytes.empty();
    return bytes;
  }

  absl::string_view file_;
  size_t size_;
  FileParts parts_;
  // Many tables share a few.
  std::array<Vtable, 32> recent_vtables_;
  bool is_broken_ = false;
};

template <typename Number>
Number LoadNumber(const void* address) {
  Number number;
  std::memcpy(&number, address, sizeof number);
  return number;
}

class TableList;

class Table {
 public:
  // An absent table, which has no fields.
  Table() = default;

  bool is_present() const { return flatbuffer_ != nullptr; }
  bool Has(Slot slot) const { return OffsetOf(slot) != 0; }

  // Null if the field is absent.
  const char* Address(Slot slot, size_t width) const {
    const size_t offset = OffsetOf(slot);
    return offset == 0 ? nullptr : NumberAt(offset, width);
  }

  template <typename Number>
  [[gnu::always_inline]] Number Get(Slot slot) const {
    const char* address = Address(slot, sizeof(Number));
    return address == nullptr ? Number() : LoadNumber<Number>(address);
  }
  bool Flag(Slot slot) const { return Get<uint8_t>(slot) != 0; }

  Table Child(Slot slot) const {
    const size_t offset = Follow(slot);
    return offset == 0 ? Table() : flatbuffer_->TableAt(position_ + offset);
  }

  // Its elements have `width` bytes each.
  Extent Vector(Slot slot, size_t width) const {
    const size_t offset = Follow(slot);
    const char* length = offset == 0 ? nullptr : NumberAt(offset, 4);
    if (length == nullptr) return {};
    const Extent vector = {position_ + offset + 4,
                           LoadNumber<uint32_t>(length)};
    if (vector.count * width <= flatbuffer_->size_ - vector.position)
      return vector;
    flatbuffer_->is_broken_ = true;
    return {};
  }

  // The first `length` bytes of one of this table's vectors.
  absl::string_view Bytes(Extent vector, size_t length) const {
    if (!vector.is_present()) return {};
    const size_t offset = vector.position - position_;
    if (offset + length <= at_hand_.size())
      return {at_hand_.data() + offset, length};
    return flatbuffer_->Bytes(vector.position, length);
  }

  absl::Span<const int32_t> Integers(Slot slot) const {
    const absl::string_view bytes = Elements(slot, 4, 0);
    return {reinterpret_cast<const int32_t*>(bytes.data()), bytes.size() / 4};
  }

  absl::string_view String(Slot slot) const {
    const absl::string_view bytes = Elements(slot, 1, 1);
    if (bytes.empty()) return "";
    if (bytes.back() == '\0') return {bytes.data(), bytes.size() - 1};
    flatbuffer_->is_broken_ = true;
    return "";
  }

  TableList Tables(Slot slot) const;

  // Two tables with one vtable and equal bytes have equal numbers.
  absl::string_view vtable() const { return vtable_; }
  // The table's own bytes, and some that follow; perhaps not all of its own.
  absl::string_view at_hand() const { return at_hand_; }
  size_t OffsetOf(Slot slot) const {
    return slot < vtable_.size() ? LoadNumber<uint16_t>(vtable_.data() + slot)
                                 : 0;
  }

 private:
  friend class Flatbuffer;

  // `offset` counts from the table's start, here and in Follow().
  const char* NumberAt(size_t offset, size_t width) const {
    if (offset + width <= at_hand_.size() && (position_ + offset) % width == 0)
      return at_hand_.data() + offset;
    return FarNumberAt(offset, width);
  }
  const char* FarNumberAt(size_t offset, size_t width) const;

  // Those of a vector, and `extra` bytes more.
  [[gnu::always_inline]] absl::string_view Elements(Slot slot, size_t width,
                                                    size_t extra) const {
    const size_t offset = Follow(slot);
    if (offset == 0) return {};
    if (offset % 4 == 0 && offset + 4 <= at_hand_.size()) {
      const char* const length = at_hand_.data() + offset;
      const size_t size = LoadNumber<uint32_t>(length) * width + extra;
      if (offset + 4 + size <= at_hand_.size()) return {length + 4, size};
    }
    return FarElements(slot, width, extra);
  }
  absl::string_view FarElements(Slot slot, size_t width, size_t extra) const;

  // What the field refers to; 0 if it is absent.
  [[gnu::always_inline]] size_t Follow(Slot slot) const {
    const size_t offset = OffsetOf(slot);
    const char* field = offset == 0 ? nullptr : NumberAt(offset, 4);
    if (field == nullptr) return 0;
    const auto distance = LoadNumber<int32_t>(field);
    if (distance > 0) return offset + distance;
    flatbuffer_->is_broken_ = true;
    return 0;
  }

  Flatbuffer* flatbuffer_ = nullptr;
  size_t position_ = 0;
  absl::string_view at_hand_;
  absl::string_view vtable_;
};

inline Table Flatbuffer::TableAt(size_t position) {
  Table table;
  const absl::string_view bytes = FromNumber(position, 4);
  if (bytes.empty()) return table;
  const size_t start = position - LoadNumber<int32_t>(bytes.data());
  Vtable& vtable = recent_vtables_[start / 2 % recent_vtables_.size()];
  if (vtable.position != start) vtable = ReadVtable(start);
  if (vtable.bytes.data() == nullptr) {
    is_broken_ = true;
    return table;
  }
  table.flatbuffer_ = this;
  table.position_ = position;
  table.at_hand_ = bytes.substr(0, size_ - position);
  table.vtable_ = vtable.bytes;
  return table;
}

class TableList {
 public:
  TableList() = default;

  size_t size() const { return entries_.size() / 4; }
  size_t PositionOf(size_t index) const {
    return position_ + 4 * index +
           LoadNumber<uint32_t>(entries_.data() + 4 * index);
  }
  Table operator[](size_t index) const {
    return flatbuffer_->TableAt(PositionOf(index));
  }

 private:
  friend class Table;

  Flatbuffer* flatbuffer_ = nullptr;
  size_t position_ = 0;
  absl::string_view entries_;
};

}  // namespace tshape::tflite

#endif  // SHAPE_FORMATS_TFLITE_TABLE_H_
