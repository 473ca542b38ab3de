#include "shape/formats/tflite/tensor_type.h"

#include <iterator>

#include "absl/strings/ascii.h"
#include "gtest/gtest.h"
#include "shape/core/data_type.h"
#include "shape/schema/tflite_generated.h"

namespace tshape::tflite {
namespace {

TEST(TensorTypeTest, EveryTypeKeepsItsName) {
  ASSERT_EQ(std::size(kTensorTypes), std::size(fb::EnumValuesTensorType()));
  for (const fb::TensorType type : fb::EnumValuesTensorType()) {
    EXPECT_EQ(DataTypeName(FromTensorType(static_cast<int>(type))),
              absl::AsciiStrToLower(fb::EnumNameTensorType(type)));
  }
  EXPECT_EQ(FromTensorType(-1), DataType::kUnknown);
  EXPECT_EQ(FromTensorType(std::size(kTensorTypes)), DataType::kUnknown);
}

}  // namespace
}  // namespace tshape::tflite
