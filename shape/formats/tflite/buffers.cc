#include "shape/formats/tflite/buffers.h"

#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/core/sizes.h"
#include "shape/files/file_parts.h"
#include "shape/schema/tflite_generated.h"

namespace tshape::tflite {
namespace {

constexpr PayloadSlots kBufferSlots = {
    fb::Buffer::VT_DATA, fb::Buffer::VT_OFFSET, fb::Buffer::VT_SIZE};

// Up to this size a buffer is read at once. It is likely to hold sizes or axes.
constexpr size_t kSmallBytes = 64;
// From this size on, a buffer is not worth a copy.
constexpr size_t kLargeBytes = 1 << 20;

// A builder writes a buffer's table, its vector's length and then its bytes.
// Padding or a vtable may follow, and then comes the previous buffer's table.
constexpr size_t kBytesBeforeData = 12;
constexpr size_t kMostBytesAfterData = 32;
// A table with an offset and a size, without its padding and its vtable.
constexpr size_t kBytesOfOffsetTable = 20;

}  // namespace

absl::StatusOr<Extent> FindPayload(const Flatbuffer& flatbuffer,
                                   const Table& table, PayloadSlots slots) {
  if (table.Has(slots.vector)) return table.Vector(slots.vector, 1);
  const auto offset = table.Get<uint64_t>(slots.offset);
  if (offset <= 1) return Extent();
  const auto size = table.Get<uint64_t>(slots.size);
  const size_t end = flatbuffer.file().size();
  if (offset <= end && size <= end - offset) return Extent{offset, size};
  return absl::DataLossError(absl::StrCat("its ", size, " bytes at offset ",
                                          offset, " lie past the file's ", end,
                                          " bytes: the file is truncated"));
}

Bulk FindWeights(const BulkSearch& search) {
  Bulk weights;
  const auto add = [&](absl::string_view part) {
    if (part.size() >= search.least_bytes) weights.push_back(part);
  };
  if (search.bytes.size() > kMostFlatbufferBytes)
    add(search.bytes.substr(kMostFlatbufferBytes));
  // Tables that lie far apart are quicker to copy, one small block for each,
  // than to fault in.
  constexpr int kBlockBits = 10;
  constexpr size_t kFarApartBytes = 8 << 10;
  const size_t count = Flatbuffer(search.bytes, search.descriptor, kBlockBits)
                           .Root()
                           .Vector(fb::Model::VT_BUFFERS, 4)
                           .count;
  const bool is_sparse = search.bytes.size() / kFarApartBytes > count;
  Flatbuffer flatbuffer(
      search.bytes, is_sparse ? search.descriptor : kNoDescriptor, kBlockBits);
  const TableList tables = flatbuffer.Root().Tables(fb::Model::VT_BUFFERS);
  for (size_t i = 0; i < tables.size() && !flatbuffer.is_broken(); ++i) {
    const Table table = tables[i];
    Extent buffer = table.Vector(kBufferSlots.vector, 1);
    if (!buffer.is_present()) {
      buffer = {table.Get<uint64_t>(kBufferSlots.offset),
                table.Get<uint64_t>(kBufferSlots.size)};
    }
    // A buffer that a truncation has cut short is still not worth a copy.
    if (buffer.position > 1 && buffer.position <= search.bytes.size())
      add(search.bytes.substr(buffer.position, buffer.count));
  }
  return weights;
}

Buffers::Buffers(Flatbuffer& flatbuffer, const Table& model,
                 std::shared_ptr<const SourceFile> file)
    : flatbuffer_(flatbuffer),
      tables_(model.Tables(fb::Model::VT_BUFFERS)),
      file_(std::move(file)) {}

bool Buffers::HasOneOf(size_t least_bytes) {
  // A table has room for its bytes beside it, or says that they are elsewhere.
  for (const bool is_beside : {true, false}) {
    for (size_t i = 1; i < tables_.size(); ++i) {
      const size_t room = tables_.PositionOf(i - 1) - tables_.PositionOf(i);
      const bool is_likely = is_beside ? room >= least_bytes
                                       : room >= kBytesOfOffsetTable &&
                                             room <= 2 * kBytesOfOffsetTable;
      if (is_likely && Find(i).value_or(Extent()).count >= least_bytes)
        return true;
    }
  }
  return false;
}

absl::StatusOr<Extent> Buffers::Find(uint32_t index) {
  if (index == 0) return Extent();
  if (index >= tables_.size()) {
    return absl::InvalidArgumentError(absl::StrCat(
        "it refers to buffer ", index, ", but there are ", tables_.size()));
  }
  return FindPayload(flatbuffer_, tables_[index], kBufferSlots);
}

absl::StatusOr<Extent> Buffers::Find(uint32_t index,
                                     absl::Span<const int64_t> shape,
                                     int bits) {
  if (file_ == nullptr || index == 0 || index >= tables_.size())
    return Find(index);
  const size_t start = tables_.PositionOf(index) + kBytesBeforeData;
  const size_t end = tables_.PositionOf(index - 1);
  if (end <= start + kSmallBytes || end >= flatbuffer_.file().size())
    return Find(index);
  const size_t needed = PackedBytes(shape, bits).value_or(0);
  const size_t room = end - start;
  if (needed > kSmallBytes && needed <= room &&
      room - needed <= kMostBytesAfterData) {
    return Extent{start, needed};
  }
  return Find(index);
}

bool Buffers::MayBeGuessed(const Constant* constant) const {
  return file_ != nullptr && constant != nullptr &&
         constant->data.size() > kSmallBytes;
}

void Buffers::Lend(uint32_t index, Extent buffer, size_t length,
                   Constant& constant) {
  if (!buffer.is_present()) return;
  if (file_ == nullptr || buffer.count <= kSmallBytes) {
    constant.data = flatbuffer_.Bytes(buffer.position, length);
    return;
  }
  // Only for its size, and to tell which constants share a buffer.
  constant.data = flatbuffer_.file().substr(buffer.position, length);
  if (constant.encoding == Constant::Encoding::kUnreadable) return;
  Unread& unread = unread_.emplace_back(Unread{index, length});
  unread.fetch = [this, &unread] { return Fetch(unread); };
  constant.fetch = &unread.fetch;
}

std::optional<absl::string_view> Buffers::Fetch(const Unread& unread) {
  const std::scoped_lock lock(mutex_);
  const absl::StatusOr<Extent> buffer = Find(unread.index);
  if (!buffer.ok() || flatbuffer_.is_broken() ||
      (buffer->count != 0 && buffer->count < unread.length)) {
    file_->NoteCorruption();
    return std::nullopt;
  }
  if (buffer->count == 0) return std::nullopt;
  if (unread.length < kLargeBytes && !file_->is_settled()) {
    const absl::string_view copy =
        flatbuffer_.parts().From(buffer->position, unread.length);
    if (!copy.empty()) return copy.substr(0, unread.length);
  }
  if (!file_->Settle().ok()) return std::nullopt;
  return flatbuffer_.file().substr(buffer->position, unread.length);
}

}  // namespace tshape::tflite
