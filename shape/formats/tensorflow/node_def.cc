#include "shape/formats/tensorflow/node_def.h"

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>

#include "absl/strings/string_view.h"
#include "shape/core/wire.h"
#include "shape/formats/tensorflow/attribute_reader.h"
#include "shape/formats/tensorflow/fields.h"
#include "utf8_range.h"

namespace tshape::tensorflow {
namespace {

bool ParseEntry(absl::string_view bytes, RawAttribute& attribute) {
  return ForEachField(bytes, [&](const WireField& field) {
    if (field.type != WireType::kDelimited) return;
    if (field.number == kKey.number) attribute.name = field.payload;
    if (field.number == kValue.number) attribute.value = field.payload;
  });
}

[[gnu::always_inline]] inline void TakeName(const WireField& field,
                                            NodeDef& def) {
  if (field.type != WireType::kDelimited) return;
  if (field.number == kName.number) def.name = field.payload;
  if (field.number == kOp.number) def.op = field.payload;
  if (field.number == kInput.number) def.inputs.push_back(field.payload);
}

bool IsAscii(absl::string_view text) {
  uint64_t bits = 0;
  size_t i = 0;
  for (uint64_t word = 0; i + sizeof word <= text.size(); i += sizeof word) {
    std::memcpy(&word, text.data() + i, sizeof word);
    bits |= word;
  }
  for (; i < text.size(); ++i) bits |= static_cast<uint8_t>(text[i]);
  return (bits & 0x8080808080808080) == 0;
}

}  // namespace

bool NodeDef::ParseHead(absl::string_view bytes) {
  name = op = {};
  inputs.clear();
  attributes.clear();
  while (!bytes.empty()) {
    absl::string_view after = bytes;
    const std::optional<WireField> field = ConsumeField(after);
    if (!field || field->truncated) return false;
    if (field->number == kAttr.number) break;
    TakeName(*field, *this);
    bytes = after;
  }
  rest = bytes;
  return true;
}

bool NodeDef::ParseRest() {
  bool entries_are_whole = true;
  const bool is_whole = ForEachField(rest, [&](const WireField& field) {
    if (field.number == kAttr.number && field.type == WireType::kDelimited) {
      entries_are_whole &= ParseEntry(field.payload, attributes.emplace_back());
    } else {
      TakeName(field, *this);
    }
  });
  return is_whole && entries_are_whole;
}

bool NodeDef::IsUtf8(absl::string_view text) {
  return IsAscii(text) || utf8_range_IsValid(text.data(), text.size()) != 0;
}

}  // namespace tshape::tensorflow
