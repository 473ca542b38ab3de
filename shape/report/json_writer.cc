#include "shape/report/json_writer.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/core/data_type.h"
#include "shape/names/printable.h"

namespace tshape {
namespace {

constexpr size_t kBufferBytes = 1 << 15;

// Has no early exit, so that it is vectorized.
template <typename Bytes>
bool AllArePlain(const Bytes& bytes) {
  uint8_t is_special = 0;
  for (const uint8_t c : bytes)
    is_special |= c < ' ' || c > '~' || c == '"' || c == '\\';
  return is_special == 0;
}

// The last block overlaps the one before, so that no bytes are left over.
bool IsPlain(absl::string_view text) {
  std::array<char, 16> block;
  if (text.size() < block.size()) return AllArePlain(text);
  for (size_t start = 0; start < text.size(); start += block.size()) {
    std::memcpy(block.data(),
                text.data() + std::min(start, text.size() - block.size()),
                block.size());
    if (!AllArePlain(block)) return false;
  }
  return true;
}

}  // namespace

void JsonWriter::Text(absl::string_view text) {
  if (IsPlain(text)) return Plain(text);
  if (!HasJsonForm(text)) return Text(Printable(text));
  String(text.data(), text.size());
}

void JsonWriter::Name(absl::string_view name) {
  if (IsPlain(name)) return Plain(name);
  Text(EscapedName(name));
}

void JsonWriter::OptionalText(absl::string_view text) {
  if (text.empty()) {
    Null();
  } else {
    Text(text);
  }
}

void JsonWriter::OptionalName(absl::string_view name) {
  if (name.empty()) {
    Null();
  } else {
    Name(name);
  }
}

void JsonWriter::Type(DataType dtype) {
  OptionalName(dtype == DataType::kUnknown ? "" : DataTypeName(dtype));
}

void JsonWriter::Sizes(absl::Span<const int64_t> sizes) {
  Array(sizes, [this](int64_t size) { size < 0 ? Null() : Int64(size); });
}

void JsonWriter::Drain() {
  if (IsComplete()) {
    buffer_.Put('\n');
  } else if (buffer_.GetSize() < kBufferBytes) {
    return;
  }
  out_ << absl::string_view(buffer_.GetString(), buffer_.GetSize());
  buffer_.Clear();
}

}  // namespace tshape
