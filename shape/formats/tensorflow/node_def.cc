#include "shape/formats/tensorflow/node_def.h"

#include <cstdint>

#include "absl/strings/string_view.h"
#include "shape/core/wire.h"
#include "shape/formats/tensorflow/attribute_reader.h"
#include "utf8_range.h"

namespace tshape::tensorflow {
namespace {

enum NodeField : uint8_t { kName = 1, kOp = 2, kInput = 3, kAttribute = 5 };
enum EntryField : uint8_t { kKey = 1, kValue = 2 };

bool IsUtf8(absl::string_view text) {
  return text.empty() || utf8_range_IsValid(text.data(), text.size()) != 0;
}

bool ParseEntry(absl::string_view bytes, RawAttribute& attribute) {
  return ForEachField(bytes, [&](const WireField& field) {
    if (field.type != WireType::kDelimited) return;
    if (field.number == kKey) attribute.name = field.payload;
    if (field.number == kValue) attribute.value = field.payload;
  });
}

}  // namespace

bool NodeDef::Parse(absl::string_view bytes) {
  name = op = {};
  inputs.clear();
  attributes.clear();
  bool entries_are_whole = true;
  const bool is_whole = ForEachField(bytes, [&](const WireField& field) {
    if (field.type != WireType::kDelimited) return;
    if (field.number == kName) name = field.payload;
    if (field.number == kOp) op = field.payload;
    if (field.number == kInput) inputs.push_back(field.payload);
    if (field.number == kAttribute) {
      entries_are_whole &= ParseEntry(field.payload, attributes.emplace_back());
    }
  });
  return is_whole && entries_are_whole && IsUtf8(name) && IsUtf8(op);
}

}  // namespace tshape::tensorflow
