#include "shape/formats/tflite/schema.h"

#include <algorithm>
#include <cstdint>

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
  const auto& table = reinterpret_cast<const flatbuffers::Table&>(op);
  return tag != 0 && table.GetField<uint8_t>(tag_field(), 0) == tag
             ? table.GetPointer<const flatbuffers::Table*>(table_field())
             : nullptr;
}

fb::BuiltinOperator BuiltinOf(fb::BuiltinOperator code,
                              int8_t deprecated_code) {
  return std::max(code, static_cast<fb::BuiltinOperator>(deprecated_code));
}

fb::BuiltinOperator BuiltinOf(const fb::OperatorCode& code) {
  return BuiltinOf(code.builtin_code(), code.deprecated_builtin_code());
}

}  // namespace tshape::tflite
