#include "shape/core/data_type.h"

#include "gtest/gtest.h"

namespace tshape {
namespace {

TEST(DataTypeTest, EveryNameParsesBack) {
  for (int i = 1; i < kDataTypeCount; ++i) {
    const auto type = static_cast<DataType>(i);
    EXPECT_EQ(ParseDataType(DataTypeName(type)), type);
    EXPECT_EQ(ParseDataType(DataTypeShortName(type)), type);
  }
  EXPECT_EQ(ParseDataType("s32"), DataType::kInt32);
  EXPECT_EQ(ParseDataType("pred"), DataType::kBool);
  EXPECT_EQ(ParseDataType("unknown"), std::nullopt);
  EXPECT_EQ(ParseDataType(""), std::nullopt);
}

TEST(DataTypeTest, SizesAndFamilies) {
  EXPECT_EQ(BitWidth(DataType::kComplex128), 128);
  EXPECT_EQ(BitWidth(DataType::kInt4), 4);
  EXPECT_EQ(BitWidth(DataType::kString), 0);
  EXPECT_TRUE(IsInteger(DataType::kUint64));
  EXPECT_FALSE(IsSignedInteger(DataType::kUint64));
  EXPECT_FALSE(IsInteger(DataType::kQint8));
  EXPECT_TRUE(IsQuantized(DataType::kQint8));
  EXPECT_TRUE(IsFloat(DataType::kBfloat16));
  EXPECT_TRUE(IsComplex(DataType::kComplex64));
  EXPECT_EQ(DataTypeName(static_cast<DataType>(200)), "unknown");
}

}  // namespace
}  // namespace tshape
