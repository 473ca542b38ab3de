#include "shape/core/xla_type.h"

#include <optional>

#include "gtest/gtest.h"
#include "shape/core/data_type.h"

namespace tshape {
namespace {

TEST(XlaTypeTest, NamesAndDataTypesGoBothWays) {
  for (int i = 1; i < kXlaTypeCount; ++i) {
    const auto type = static_cast<XlaType>(i);
    EXPECT_EQ(ParseXlaType(XlaTypeName(type)), type);
    if (ToDataType(type) == DataType::kUnknown) continue;
    EXPECT_EQ(ToXlaType(ToDataType(type)), type);
    EXPECT_EQ(ParseDataType(XlaTypeName(type)), ToDataType(type));
  }
  EXPECT_EQ(ParseXlaType("i32"), std::nullopt);
  EXPECT_EQ(XlaTypeName(static_cast<XlaType>(200)), "invalid");
}

TEST(XlaTypeTest, KnowsWhatOnlyOneSideHas) {
  EXPECT_EQ(ToXlaType(DataType::kQuint8), XlaType::kU8);
  EXPECT_EQ(ToXlaType(DataType::kString), std::nullopt);
  EXPECT_EQ(ToXlaType(DataType::kUnknown), std::nullopt);
  EXPECT_EQ(ToDataType(XlaType::kF8E3m4), DataType::kUnknown);
  EXPECT_EQ(BitWidth(XlaType::kU1), 1);
  EXPECT_EQ(BitWidth(XlaType::kC64), 64);
  EXPECT_EQ(BitWidth(XlaType::kToken), 0);
}

}  // namespace
}  // namespace tshape
