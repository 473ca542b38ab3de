#include "shape/formats/tensorflow/node_def.h"

#include <bit>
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

// Covers all of `text`. The last word may overlap the one before.
template <typename Visit>
void ForEachWord(absl::string_view text, Visit visit) {
  uint64_t word = 0;
  if (text.size() < sizeof word) {
    for (const uint8_t byte : text) word = word << 8 | byte;
    return visit(word);
  }
  for (size_t i = 0; i + sizeof word < text.size(); i += sizeof word) {
    std::memcpy(&word, text.data() + i, sizeof word);
    visit(word);
  }
  std::memcpy(&word, text.data() + text.size() - sizeof word, sizeof word);
  visit(word);
}

bool IsAscii(absl::string_view text) {
  uint64_t bits = 0;
  ForEachWord(text, [&](uint64_t word) { bits |= word; });
  return (bits & 0x8080808080808080) == 0;
}

}  // namespace

bool NodeDef::ParseHead(absl::string_view bytes) {
  name = op = {};
  inputs.clear();
  attributes.clear();
  while (!bytes.empty()) {
    // The usual field has one byte for its tag, and one for its length.
    const auto tag = static_cast<uint8_t>(bytes[0]);
    if (tag == TagOf(kAttr)) break;
    const size_t size =
        bytes.size() < 2 ? 0x80 : static_cast<uint8_t>(bytes[1]);
    if (size < 0x80 && size + 2 <= bytes.size() &&
        (tag == TagOf(kName) || tag == TagOf(kOp) || tag == TagOf(kInput))) {
      TakeName({static_cast<uint64_t>(tag >> 3),
                WireType::kDelimited,
                {bytes.data() + 2, size}},
               *this);
      bytes.remove_prefix(size + 2);
      continue;
    }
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

uint32_t NodeDef::HashOfOpAndRest() const {
  uint64_t hash = 0;
  const auto mix = [&](uint64_t word) {
    hash = (std::rotl(hash, 23) ^ word) * 0x9e3779b97f4a7c15;
  };
  ForEachWord(op, mix);
  ForEachWord(rest, mix);
  mix(0);
  return hash >> 32;
}

bool NodeDef::IsUtf8(absl::string_view text) {
  return IsAscii(text) || utf8_range_IsValid(text.data(), text.size()) != 0;
}

}  // namespace tshape::tensorflow
