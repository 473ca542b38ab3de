#include "shape/graph/constant.h"

#include <cstdint>
#include <vector>

#include "gtest/gtest.h"

namespace tshape {
namespace {

using Encoding = Constant::Encoding;
using Integers = std::vector<int64_t>;

Integers ReadThree(DataType dtype, Encoding encoding, absl::string_view data) {
  Integers elements(3);
  const Constant constant{dtype, encoding, {}, data};
  return constant.ReadIntegers(absl::MakeSpan(elements)) ? elements
                                                         : Integers{};
}

double ReadFloat(DataType dtype, absl::string_view data) {
  double element = -99;
  EXPECT_TRUE((Constant{dtype, Encoding::kLittleEndian, {}, data}.ReadFloats(
      {&element, 1})));
  return element;
}

TEST(ConstantTest, TheLastElementRepeatsAndNoneMeansZero) {
  EXPECT_EQ(ReadThree(DataType::kInt8, Encoding::kLittleEndian, "\x01\xff"),
            (Integers{1, -1, -1}));
  EXPECT_EQ(ReadThree(DataType::kUint8, Encoding::kLittleEndian, "\xff"),
            (Integers{255, 255, 255}));
  EXPECT_EQ(ReadThree(DataType::kInt32, Encoding::kVarints, "\x05\xac\x02"),
            (Integers{5, 300, 300}));
  EXPECT_EQ(ReadThree(DataType::kInt64, Encoding::kVarints, ""),
            (Integers{0, 0, 0}));
  EXPECT_EQ(ReadThree(DataType::kBool, Encoding::kLittleEndian, "\x02"),
            (Integers{1, 1, 1}));
}

TEST(ConstantTest, RefusesWhatItCannotRead) {
  EXPECT_TRUE(ReadThree(DataType::kInt32, Encoding::kUnreadable, "").empty());
  EXPECT_TRUE(
      ReadThree(DataType::kInt32, Encoding::kLittleEndian, "abc").empty());
  EXPECT_TRUE(ReadThree(DataType::kInt32, Encoding::kVarints, "\x80").empty());
  EXPECT_TRUE(
      ReadThree(DataType::kFloat32, Encoding::kLittleEndian, "").empty());
  EXPECT_TRUE(
      ReadThree(DataType::kUint64, Encoding::kLittleEndian, "1234567\xff")
          .empty());
}

TEST(ConstantTest, ReadsText) {
  EXPECT_EQ(ReadThree(DataType::kInt64, Encoding::kLiterals, "[[1, -2],\n[3]]"),
            (Integers{1, -2, 3}));
  EXPECT_EQ(ReadThree(DataType::kInt8, Encoding::kLiterals, "[255, 0x80 ]"),
            (Integers{-1, -128, -128}));
  EXPECT_EQ(ReadThree(DataType::kBool, Encoding::kLiterals, "[true, false, 1]"),
            (Integers{1, 0, 1}));
  EXPECT_EQ(ReadThree(DataType::kInt16, Encoding::kHexadecimal, "0001FEff"),
            (Integers{256, -2, -2}));
  for (const char* text : {"1.5", "(1,2)", "[]", "\"a\""})
    EXPECT_TRUE(ReadThree(DataType::kInt32, Encoding::kLiterals, text).empty());
  for (const char* text : {"010", "01zz"}) {
    EXPECT_TRUE(
        ReadThree(DataType::kInt16, Encoding::kHexadecimal, text).empty());
  }

  double floats[2];
  const Constant constant{
      DataType::kFloat32, Encoding::kLiterals, {}, "[1.0e-01, 0x3F000000]"};
  ASSERT_TRUE(constant.ReadFloats(floats));
  EXPECT_EQ(floats[0], 0.1f);
  EXPECT_EQ(floats[1], 0.5);
}

TEST(ConstantTest, ReadsEachFloatFormat) {
  EXPECT_EQ(ReadFloat(DataType::kFloat16, {"\x00\xbe", 2}), -1.5);
  EXPECT_EQ(ReadFloat(DataType::kFloat16, {"\x01\x00", 2}), 0x1p-24);
  EXPECT_EQ(ReadFloat(DataType::kBfloat16, "\x20\x40"), 2.5);
  EXPECT_EQ(ReadFloat(DataType::kFloat32, {"\0\0\0\x3f", 4}), 0.5);
  EXPECT_EQ(ReadFloat(DataType::kFloat64, {"\0\0\0\0\0\0\x08\x40", 8}), 3.0);
}

}  // namespace
}  // namespace tshape
