#include "shape/formats/tflite/schema.h"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "shape/formats/tflite/options_tables.h"
#include "shape/schema/tflite_bfbs_generated.h"

namespace tshape::tflite {

const reflection::Schema& Schema() {
  return *reflection::GetSchema(fb::ModelBinarySchema::data());
}

const reflection::Object& TableType(const char* name) {
  return *Schema().objects()->LookupByKey(name);
}

OptionsSlot OptionsSlot::Of(fb::BuiltinOperator builtin) {
  const auto tag = static_cast<uint8_t>(OptionsTable(builtin));
  if (tag != 0) return {.tag = tag};
  return {.in_second_union = true,
          .tag = static_cast<uint8_t>(OptionsTable2(builtin))};
}

const reflection::Object* OptionsSlot::type() const {
  if (tag == 0) return nullptr;
  const reflection::Enum& members = *Schema().enums()->LookupByKey(
      in_second_union ? "tshape.fb.BuiltinOptions2"
                      : "tshape.fb.BuiltinOptions");
  return Schema().objects()->Get(
      members.values()->Get(tag)->union_type()->index());
}

const flatbuffers::Table* OptionsSlot::In(const fb::Operator& op) const {
  const auto [held, table] =
      in_second_union
          ? std::pair(static_cast<uint8_t>(op.builtin_options_2_type()),
                      op.builtin_options_2())
          : std::pair(static_cast<uint8_t>(op.builtin_options_type()),
                      op.builtin_options());
  return tag != 0 && held == tag ? static_cast<const flatbuffers::Table*>(table)
                                 : nullptr;
}

fb::BuiltinOperator BuiltinOf(const fb::OperatorCode& code) {
  return std::max(code.builtin_code(), static_cast<fb::BuiltinOperator>(
                                           code.deprecated_builtin_code()));
}

}  // namespace tshape::tflite
