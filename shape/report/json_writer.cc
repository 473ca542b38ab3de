#include "shape/report/json_writer.h"

#include <cstddef>
#include <string>

#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/string_view.h"
#include "shape/core/data_type.h"
#include "utf8_range.h"

namespace tshape {
namespace {

constexpr size_t kBufferBytes = 1 << 15;

}  // namespace

void JsonWriter::Text(absl::string_view text) {
  if (text.empty()) {
    String("");
  } else if (utf8_range_IsValid(text.data(), text.size())) {
    String(text.data(), text.size());
  } else {
    Text(absl::CHexEscape(text));
  }
}

void JsonWriter::Name(absl::string_view name) {
  // Otherwise it could be what another name was escaped to.
  if (absl::StrContains(name, "\\x")) return Text(absl::CHexEscape(name));
  Text(name);
}

void JsonWriter::Type(DataType dtype) {
  if (dtype == DataType::kUnknown) {
    Null();
  } else {
    Text(DataTypeName(dtype));
  }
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
