#include "shape/formats/tensorflow/node_def.h"

#include "absl/strings/string_view.h"
#include "shape/core/wire.h"
#include "shape/formats/tensorflow/attribute_reader.h"
#include "shape/formats/tensorflow/fields.h"
#include "utf8_range.h"

namespace tshape::tensorflow {
namespace {

bool IsUtf8(absl::string_view text) {
  return text.empty() || utf8_range_IsValid(text.data(), text.size()) != 0;
}

bool ParseEntry(absl::string_view bytes, RawAttribute& attribute) {
  return ForEachField(bytes, [&](const WireField& field) {
    if (field.type != WireType::kDelimited) return;
    if (field.number == kKey.number) attribute.name = field.payload;
    if (field.number == kValue.number) attribute.value = field.payload;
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
    if (field.number == kName.number) name = field.payload;
    if (field.number == kOp.number) op = field.payload;
    if (field.number == kInput.number) inputs.push_back(field.payload);
    if (field.number == kAttr.number) {
      entries_are_whole &= ParseEntry(field.payload, attributes.emplace_back());
    }
  });
  return is_whole && entries_are_whole && IsUtf8(name) && IsUtf8(op);
}

}  // namespace tshape::tensorflow
