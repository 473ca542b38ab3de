#include "shape/formats/tflite/options_tables.h"

#include <set>

#include "flatbuffers/reflection.h"
#include "gtest/gtest.h"
#include "shape/schema/tflite_bfbs_generated.h"
#include "shape/schema/tflite_generated.h"

namespace tshape::tflite {
namespace {

template <typename Union>
void CheckUnion(const char* name, Union (*table_of)(fb::BuiltinOperator)) {
  std::set<int> used;
  for (const fb::BuiltinOperator op : fb::EnumValuesBuiltinOperator()) {
    used.insert(static_cast<int>(table_of(op)));
  }
  const auto& schema = *reflection::GetSchema(fb::ModelBinarySchema::data());
  for (const auto* member : *schema.enums()->LookupByKey(name)->values()) {
    if (member->value() == 0) continue;
    const auto& table = *schema.objects()->Get(member->union_type()->index());
    EXPECT_EQ(used.contains(member->value()), !table.fields()->empty())
        << table.name()->str();
    for (const reflection::Field* field : *table.fields()) {
      using enum reflection::BaseType;
      const reflection::Type& type = *field->type();
      const std::set readable =
          type.base_type() == Vector
              ? std::set{Bool, UByte, Int, UInt, Long, Float}
              : std::set{Bool, Byte, Int, UInt, Long, Float, String};
      EXPECT_TRUE(readable.contains(
          type.base_type() == Vector ? type.element() : type.base_type()))
          << table.name()->str() << "." << field->name()->str();
    }
  }
}

TEST(OptionsTablesTest, EveryTableWithFieldsHasAnOperatorAndIsReadable) {
  CheckUnion("tshape.fb.BuiltinOptions", OptionsTable);
  CheckUnion("tshape.fb.BuiltinOptions2", OptionsTable2);
}

}  // namespace
}  // namespace tshape::tflite
