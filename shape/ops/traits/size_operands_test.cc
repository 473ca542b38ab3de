#include "shape/ops/traits/size_operands.h"

#include "absl/strings/string_view.h"
#include "gtest/gtest.h"
#include "shape/graph/graph.h"
#include "shape/graph/size_traits.h"

namespace tshape {
namespace {

TEST(SizeTraitsTest, CountsOperandsFromEitherEnd) {
  constexpr TensorId kInputs[] = {0, 1, 2};
  const Node node = {.inputs = kInputs};
  const auto is_operand = [&](absl::string_view name, int position) {
    return BuiltinSizeTraits({Dialect::kTensorFlow, name})
        .IsSizeOperand(node, position);
  };
  EXPECT_TRUE(is_operand("Concat", 0));
  EXPECT_FALSE(is_operand("Concat", 2));
  EXPECT_FALSE(is_operand("ConcatV2", 0));
  EXPECT_TRUE(is_operand("ConcatV2", 2));
}

TEST(SizeTraitsTest, DialectsDoNotShareNames) {
  EXPECT_NE(BuiltinSizeTraits({Dialect::kTfLite, "FILL"}).operands, 0);
  EXPECT_EQ(BuiltinSizeTraits({Dialect::kTfLiteCustom, "FILL"}).operands, 0);
  EXPECT_NE(BuiltinSizeTraits({Dialect::kHlo, "dynamic_iota"}).operands, 0);
  EXPECT_EQ(BuiltinSizeTraits({Dialect::kMlir, "dynamic_iota"}).operands, 0);
}

}  // namespace
}  // namespace tshape
