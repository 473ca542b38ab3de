#include "shape/core/xla_shape.h"

#include <optional>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/status/status.h"
#include "gtest/gtest.h"
#include "shape/core/checked.h"
#include "shape/core/limits.h"
#include "shape/core/tensor_shape.h"
#include "shape/core/xla_layout.h"
#include "shape/core/xla_type.h"

namespace tshape {
namespace {

using enum XlaType;

XlaShape Array(XlaType type, const std::vector<XlaSize>& sizes,
               const std::optional<XlaLayout>& layout = std::nullopt) {
  return XlaShape::Array(type, sizes, layout).value();
}

TEST(XlaShapeTest, PrintsAsXlaDoes) {
  const XlaShape array =
      Array(kF32, {{8}, XlaSize::AtMost(96), XlaSize::Unbounded()});
  EXPECT_EQ(array.ToString(), "f32[8,<=96,?]");
  EXPECT_EQ(Array(kPred, {}, XlaLayout()).ToString(), "pred[]");
  EXPECT_EQ(XlaShape::Buffer(array)->ToString(), "b(f32[8,<=96,?])");
  EXPECT_EQ(
      XlaShape::Tuple({{}, {}, {}, {}, XlaShape::Opaque(), XlaShape::Token()})
          ->ToString(),
      "((), (), (), (), opaque[], /*index=5*/token[])");
}

TEST(XlaShapeTest, IsAlwaysValid) {
  EXPECT_FALSE(XlaShape::Array(kToken, {}).ok());
  EXPECT_FALSE(XlaShape::Array(kF32, {XlaSize::Static(-1)}).ok());
  EXPECT_FALSE(XlaShape::Array(kF32, {XlaSize::AtMost(-2)}).ok());
  EXPECT_FALSE(XlaShape::Array(kF32, {{2}}, XlaLayout::RowMajor(2)).ok());
  EXPECT_FALSE(
      XlaShape::Array(kF32, std::vector<XlaSize>(limits::kRank + 1)).ok());
  EXPECT_TRUE(
      absl::IsOutOfRange(XlaShape::Array(kS16, {{kInt64Max}}).status()));
  EXPECT_FALSE(XlaShape::Buffer(XlaShape::Token()).ok());
  XlaShape nested;
  for (int depth = 0; depth < limits::kNesting / 2; ++depth)
    nested = XlaShape::Tuple({nested}).value();
  EXPECT_FALSE(XlaShape::Tuple({nested}).ok());
}

TEST(XlaShapeTest, ConvertsWithoutSentinels) {
  const PartialShape shape = *PartialShape::Create({2, -1, -1});
  const XlaShape bounded =
      XlaShape::FromPartialShape(kU8, shape, {-1, 4, -1}).value();
  EXPECT_EQ(bounded.ToString(), "u8[2,<=4,?]");
  EXPECT_EQ(bounded.ToPartialShape().value(), shape);
  EXPECT_FALSE(XlaShape::Tuple({bounded})->IsStatic());
  EXPECT_TRUE(XlaShape::Tuple({Array(kU8, {{2}})})->IsStatic());
  EXPECT_EQ(XlaShape::FromPartialShape(kU8, {}).status().message(),
            "XLA cannot express an unknown rank");
  EXPECT_FALSE(XlaShape::FromPartialShape(kU8, shape, {4}).ok());
  EXPECT_FALSE(XlaShape::FromPartialShape(kU8, shape, {4, 4, 4}).ok());
  EXPECT_FALSE(XlaShape().ToPartialShape().ok());
}

TEST(XlaShapeTest, CountsBytes) {
  const XlaShape array = Array(kS4, {{3}, XlaSize::AtMost(3)});
  EXPECT_EQ(array.ByteSize().value(), 9);
  EXPECT_EQ(Array(kS4, {{9}}, {{.minor_to_major = {0}, .element_bits = 4}})
                .ByteSize()
                .value(),
            5);
  EXPECT_EQ(XlaShape::Buffer(array)->ByteSize().value(), 9);
  EXPECT_EQ(XlaShape::Tuple({array, array})->ByteSize(4).value(), 8);
  EXPECT_EQ(XlaShape::Token().ByteSize().value(), 0);
  EXPECT_EQ(XlaShape::Opaque().ByteSize().value(), 8);
  EXPECT_FALSE(XlaShape::Opaque().ByteSize(0).ok());
  EXPECT_FALSE(Array(kF32, {XlaSize::Unbounded()}).ByteSize().ok());
}

TEST(XlaShapeTest, CountsThePaddingOfTiles) {
  const auto bytes = [](const XlaLayout& layout) {
    return Array(kU8, {{3}, {5}}, layout).TiledByteSize().value_or(-1);
  };
  EXPECT_EQ(bytes({{1, 0}}), 15);
  EXPECT_EQ(bytes({{1, 0}, {{2, 8}, {2, 1}}}), 4 * 8);
  EXPECT_EQ(bytes({{0, 1}, {{2, 8}}}), 6 * 8);
  EXPECT_EQ(bytes({{1, 0}, {{2, 1, 1}}}), 2 * 15);
  EXPECT_EQ(bytes({{1, 0}, {{XlaLayout::kCombine, 4}}}), 16);
  EXPECT_EQ(bytes({{1, 0}, {{1}}, 100}), 100);
  EXPECT_EQ(
      bytes({.minor_to_major = {1, 0}, .tiles = {{1}}, .splits = {{1, {1}}}}),
      3 * 4);
  EXPECT_EQ(
      bytes({.minor_to_major = {0, 1}, .tiles = {{1}}, .splits = {{1, {1}}}}),
      2 * 5);
  EXPECT_EQ(bytes({{1, 0}, {{kInt64Max}}}), -1);
  EXPECT_FALSE(XlaShape().TiledByteSize().ok());
}

TEST(XlaShapeTest, EqualShapesAreOneKey) {
  const absl::flat_hash_set<XlaShape> shapes = {
      Array(kF32, {{2}}), Array(kF32, {{2}}), Array(kF32, {XlaSize::AtMost(2)}),
      Array(kF32, {{2}}, XlaLayout::RowMajor(1))};
  EXPECT_EQ(shapes.size(), 3);
}

}  // namespace
}  // namespace tshape
