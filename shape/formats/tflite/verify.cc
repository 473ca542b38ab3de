#include "shape/formats/tflite/verify.h"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/string_view.h"
#include "flatbuffers/base.h"
#include "flatbuffers/table.h"
#include "flatbuffers/verifier.h"
#include "shape/formats/peeker.h"
#include "shape/formats/tflite/views.h"
#include "shape/schema/tflite_generated.h"

namespace tshape::tflite {
namespace {

using flatbuffers::soffset_t;
using flatbuffers::uoffset_t;
using flatbuffers::voffset_t;

// What fb::Model::Verify does, short of the tables of the buffers.
bool VerifyModel(absl::string_view bytes) {
  flatbuffers::Verifier::Options options;
  // Each reference to a table takes 4 bytes, so only shared parents exceed it.
  options.max_tables = bytes.size();
  flatbuffers::Verifier verifier(reinterpret_cast<const uint8_t*>(bytes.data()),
                                 bytes.size(), options);
  if (verifier.VerifyOffset<uoffset_t>(0) == 0) return false;
  const fb::Model& model = *fb::GetModel(bytes.data());
  const auto& table = reinterpret_cast<const flatbuffers::Table&>(model);
  if (!table.VerifyTableStart(verifier) ||
      !table.VerifyField<uint32_t>(verifier, fb::Model::VT_VERSION, 4)) {
    return false;
  }
  for (voffset_t field = fb::Model::VT_OPERATOR_CODES;
       field <= fb::Model::VT_EXTERNAL_BUFFERS; field += sizeof(voffset_t)) {
    if (!table.VerifyOffset(verifier, field)) return false;
  }
  const auto tables = [&](const auto* vector) {
    return verifier.VerifyVector(vector) &&
           verifier.VerifyVectorOfTables(vector);
  };
  return tables(model.operator_codes()) && tables(model.subgraphs()) &&
         verifier.VerifyString(model.description()) &&
         verifier.VerifyVector(model.buffers()) &&
         verifier.VerifyVector(model.metadata_buffer()) &&
         tables(model.metadata()) && tables(model.signature_defs()) &&
         tables(model.external_buffer_groups()) &&
         tables(model.external_buffers());
}

// Checks what fb::Buffer::Verify would.
class BufferReader {
 public:
  BufferReader(absl::string_view bytes, int descriptor)
      : bytes_(bytes), peeker_(bytes, descriptor) {}

  std::optional<Buffer> Read(size_t table) {
    const auto vtable = table - Load<soffset_t>(table);
    const auto [entry, is_new] = layouts_.try_emplace(vtable);
    if (is_new) entry->second = ReadLayout(vtable);
    const Layout layout = entry->second;

    Buffer buffer;
    if (layout.offset != 0)
      buffer.offset = Load<uint64_t>(table + layout.offset);
    if (layout.size != 0) buffer.size = Load<uint64_t>(table + layout.size);
    if (layout.data != 0) {
      const auto distance = Load<soffset_t>(table + layout.data);
      const size_t start = table + layout.data + distance + sizeof(uoffset_t);
      const size_t length = Load<uoffset_t>(start - sizeof(uoffset_t));
      ok_ = ok_ && distance > 0 && length <= bytes_.size() - start;
      if (ok_) buffer.data = bytes_.substr(start, length);
    }
    return ok_ ? std::optional(buffer) : std::nullopt;
  }

 private:
  // Where each field is in its table; 0 if it is absent.
  struct Layout {
    voffset_t data;
    voffset_t offset;
    voffset_t size;
  };

  Layout ReadLayout(size_t vtable) {
    const auto length = Load<voffset_t>(vtable);
    ok_ = ok_ && length % sizeof(voffset_t) == 0 &&
          length <= bytes_.size() - vtable;
    const auto field = [&](voffset_t slot) {
      return slot < length ? Load<voffset_t>(vtable + slot) : voffset_t{0};
    };
    return {field(fb::Buffer::VT_DATA), field(fb::Buffer::VT_OFFSET),
            field(fb::Buffer::VT_SIZE)};
  }

  template <typename Number>
  Number Load(size_t offset) {
    const std::optional<Number> number = peeker_.Load<Number>(offset);
    ok_ = ok_ && number.has_value();
    return number.value_or(0);
  }

  absl::string_view bytes_;
  Peeker peeker_;
  absl::flat_hash_map<size_t, Layout> layouts_;
  bool ok_ = true;
};

}  // namespace

std::optional<std::vector<Buffer>> Verify(absl::string_view bytes,
                                          int descriptor) {
  // Whatever lies past 2 GB is behind the flatbuffer.
  bytes = bytes.substr(0, FLATBUFFERS_MAX_BUFFER_SIZE - 1);
  if (bytes.size() < FLATBUFFERS_MIN_BUFFER_SIZE || !VerifyModel(bytes))
    return std::nullopt;
  const auto& tables = View(fb::GetModel(bytes.data())->buffers());
  std::vector<Buffer> buffers;
  buffers.reserve(tables.size());
  BufferReader reader(bytes, descriptor);
  for (const fb::Buffer* table : tables) {
    const std::optional<Buffer> buffer =
        reader.Read(reinterpret_cast<const char*>(table) - bytes.data());
    if (!buffer) return std::nullopt;
    buffers.push_back(*buffer);
  }
  return buffers;
}

}  // namespace tshape::tflite
