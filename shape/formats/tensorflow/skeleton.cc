#include "shape/formats/tensorflow/skeleton.h"

#include <sys/types.h>
#include <unistd.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <new>
#include <optional>
#include <utility>

#include "absl/strings/string_view.h"
#include "shape/core/checkpoint.h"
#include "shape/core/wire.h"
#include "shape/formats/tensorflow/fields.h"

namespace tshape::tensorflow {
namespace {

// The messages on the way to a constant's elements.
enum class Message : uint8_t {
  kGraph,
  kLibrary,
  kFunction,
  kNode,
  kAttrEntry,
  kAttrValue,
  kTensor,
};

constexpr struct {
  Message outer;
  FieldName field;
  Message inner;
} kWayToTensors[] = {
    {Message::kGraph, kNode, Message::kNode},
    {Message::kNode, kAttr, Message::kAttrEntry},
    {Message::kAttrEntry, kValue, Message::kAttrValue},
    {Message::kAttrValue, kTensor, Message::kTensor},
    {Message::kGraph, kLibrary, Message::kLibrary},
    {Message::kLibrary, kFunction, Message::kFunction},
    {Message::kFunction, kNodeDef, Message::kNode},
};

std::optional<Message> MessageIn(Message outer, uint64_t number) {
  for (const auto& step : kWayToTensors) {
    if (step.outer == outer && step.field.number == number) return step.inner;
  }
  return std::nullopt;
}

// TensorProto's lists of elements have the numbers after `tensor_content`.
bool HoldsElements(Message message, uint64_t number) {
  constexpr uint64_t kLastList = 18;
  return message == Message::kTensor && number >= kTensorContent.number &&
         number <= kLastList;
}

// A tag, and a length or an integer.
constexpr size_t kLongestHeader = 20;

// What is read after a weight. It doubles for as long as no weight follows.
constexpr size_t kLeastWindowBytes = 2 << 10;
constexpr size_t kMostWindowBytes = 32 << 10;

constexpr size_t kUsualStubs = 2048;
constexpr size_t kFirstBlockBytes = 768 << 10;
constexpr size_t kMostBytesOfSmallBlock = 4 << 20;

}  // namespace

// Reads the file by system calls, since a fault in its mapping costs ten of
// those. Each byte is read once, so what was parsed is what is copied.
class Skeleton::Builder {
 public:
  Builder(absl::string_view mapping, int descriptor, size_t least_weight_bytes)
      : descriptor_(descriptor), least_weight_bytes_(least_weight_bytes) {
    made_.file_bytes_ = mapping;
    // To grow, it would take the room behind the skeleton's block.
    made_.stubs_.reserve(kUsualStubs);
  }

  std::optional<Skeleton> Build() && {
    const size_t size = made_.file_bytes_.size();
    Walk(Message::kGraph, 0, size);
    CopyUpTo(size);
    if (has_failed_) return std::nullopt;
    ShrinkToFit();
    return std::move(made_);
  }

 private:
  void Walk(Message message, size_t start, size_t end) {
    while (start < end && !has_failed_) {
      const absl::string_view header = Peek(start, end);
      absl::string_view rest = header;
      const uint64_t tag = ConsumeVarint(rest).value_or(0);
      if (static_cast<WireType>(tag & 7) != WireType::kDelimited) {
        rest = header;
        if (!ConsumeField(rest)) return;
        start += header.size() - rest.size();
        continue;
      }
      const size_t length = start + (header.size() - rest.size());
      const std::optional<uint64_t> size = ConsumeVarint(rest);
      const size_t payload = start + (header.size() - rest.size());
      if (!size || *size > end - payload) return;
      if (*size >= least_weight_bytes_)
        Shorten(message, tag >> 3, {start, length, payload, payload + *size});
      start = payload + *size;
    }
  }

  // Where the parts of a delimited field are in the file.
  struct Extent {
    size_t tag;
    size_t length;
    size_t payload;
    size_t end;
  };

  void Shorten(Message message, uint64_t number, const Extent& field) {
    if (HoldsElements(message, number)) return AddStub(number, field);
    const std::optional<Message> inner = MessageIn(message, number);
    if (!inner) return;
    const size_t length = PlaceOf(field.length);
    const size_t payload = PlaceOf(field.payload);
    const size_t stubs = made_.stubs_.size();
    Walk(*inner, field.payload, field.end);
    if (made_.stubs_.size() == stubs) return;
    // The new length is padded to the bytes of the old, as a varint may be.
    size_t size = PlaceOf(field.end) - payload;
    for (size_t i = length; i < payload; ++i, size >>= 7) {
      made_.bytes_.get()[i] =
          static_cast<char>((size & 0x7f) | (i + 1 < payload ? 0x80 : 0));
    }
  }

  void AddStub(uint32_t number, const Extent& field) {
    const uint32_t index = made_.stubs_.size();
    const char header[] = {TagOf(kTensorContent), sizeof index};
    CopyUpTo(field.tag);
    std::memcpy(Extend(sizeof header), header, sizeof header);
    made_.stubs_.push_back({static_cast<uint32_t>(made_.size_), number,
                            static_cast<uint32_t>(field.payload),
                            static_cast<uint32_t>(field.end - field.payload)});
    std::memcpy(Extend(sizeof index), &index, sizeof index);
    done_ = field.end;
    if (done_ > window_end_) window_bytes_ = kLeastWindowBytes;
  }

  // The bytes from `start` on: enough for a field's header, but none past
  // `end`.
  absl::string_view Peek(size_t start, size_t end) {
    end = std::min(end, start + kLongestHeader);
    if (end > window_end_) MoveWindow(start);
    return {window_.get() + (start - window_start_), end - start};
  }

  void MoveWindow(size_t start) {
    Checkpoint();
    CopyUpTo(start);
    const size_t kept = window_end_ - std::min(start, window_end_);
    if (kept != 0)
      std::memmove(window_.get(), &window_[start - window_start_], kept);
    window_start_ = start;
    window_end_ = std::min(start + window_bytes_, made_.file_bytes_.size());
    Read(start + kept, window_end_, window_.get() + kept);
    window_bytes_ = std::min(2 * window_bytes_, kMostWindowBytes);
  }

  void CopyUpTo(size_t end) {
    if (const size_t held = std::min(end, window_end_); held > done_) {
      std::memcpy(Extend(held - done_), &window_[done_ - window_start_],
                  held - done_);
      done_ = held;
    }
    if (end > done_) Read(done_, end, Extend(end - done_));
    done_ = end;
  }

  void Read(size_t start, size_t end, char* to) {
    has_failed_ =
        has_failed_ || pread(descriptor_, to, end - start,
                             static_cast<off_t>(start)) != end - start;
    if (has_failed_) std::fill_n(to, end - start, 0);
  }

  // Where a byte of the file will be in the skeleton, if no weight comes first.
  size_t PlaceOf(size_t offset) const { return made_.size_ + (offset - done_); }

  char* Extend(size_t count) {
    const size_t size = made_.size_ + count;
    if (size > capacity_) Reallocate(std::max(size, NextCapacity()));
    return made_.bytes_.get() + std::exchange(made_.size_, size);
  }

  // Aims at the size that the skeleton will have if the rest of the file is
  // like its start, since each move of the block leaves a hole in the heap.
  size_t NextCapacity() const {
    if (capacity_ == 0) return kFirstBlockBytes;
    const size_t file_size = made_.file_bytes_.size();
    const size_t projected = file_size * made_.size_ / (done_ + 1) / 8 * 9;
    return std::min(std::clamp(projected, 3 * capacity_, 16 * capacity_),
                    file_size);
  }

  // Unlike a string's, this block mostly grows and shrinks where it is.
  void Reallocate(size_t capacity) {
    char* const old = made_.bytes_.release();
    void* const block = std::realloc(old, capacity);
    made_.bytes_.reset(block == nullptr ? old : static_cast<char*>(block));
    if (block == nullptr) throw std::bad_alloc();
    capacity_ = capacity;
  }

  // A small block is freed whole. glibc then keeps that much memory for the
  // next model, which would otherwise spend a quarter of its time on page
  // faults.
  void ShrinkToFit() {
    const auto small =
        capacity_ <= kMostBytesOfSmallBlock ? std::move(made_.bytes_) : nullptr;
    Reallocate(made_.size_ + 1);
    if (small != nullptr)
      std::memcpy(made_.bytes_.get(), small.get(), made_.size_);
  }

  const int descriptor_;
  const size_t least_weight_bytes_;
  bool has_failed_ = false;
  // The part of the file that was read last.
  const std::unique_ptr<char[]> window_ =
      std::make_unique_for_overwrite<char[]>(kMostWindowBytes);
  size_t window_start_ = 0;
  size_t window_end_ = 0;
  size_t window_bytes_ = kLeastWindowBytes;
  // All of the file before this offset is copied or has a stub.
  size_t done_ = 0;
  Skeleton made_;
  size_t capacity_ = 0;
};

std::optional<Skeleton> Skeleton::Of(absl::string_view mapping, int descriptor,
                                     size_t least_weight_bytes) {
  return Builder(mapping, descriptor, least_weight_bytes).Build();
}

WireField Skeleton::Restore(const WireField& field) const {
  uint32_t index = 0;
  if (field.payload.size() != sizeof index) return field;
  std::memcpy(&index, field.payload.data(), sizeof index);
  // A real constant may have the same bytes, but not at that address.
  if (index >= stubs_.size() ||
      field.payload.data() != bytes_.get() + stubs_[index].offset)
    return field;
  const Stub& stub = stubs_[index];
  return {stub.number, WireType::kDelimited,
          file_bytes_.substr(stub.start, stub.size)};
}

}  // namespace tshape::tensorflow
