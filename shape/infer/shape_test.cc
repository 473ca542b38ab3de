#include "shape/infer/shape.h"

#include "gtest/gtest.h"
#include "shape/symbolic/dim.h"

namespace tshape {
namespace {

TEST(ShapeTest, NoIndexIsOutOfRange) {
  Shape shape = {2, 3, 4};
  EXPECT_EQ(shape[-1], 4);
  EXPECT_TRUE(shape[3].is_unknown());
  EXPECT_TRUE(shape[-4].is_unknown());
  EXPECT_EQ(ToString(shape.Set(7, 1).Erase(-9).Insert(5, 1)), "[2,3,4]");
  EXPECT_EQ(ToString(shape.Set(-1, 5).Erase(0).Insert(-1, 6).Insert(0, 1)),
            "[1,3,5,6]");
  EXPECT_EQ(ToString(shape.Slice(-9, -1)), "[1,3,5]");
  EXPECT_EQ(ToString(shape.Slice(3, 1)), "[]");
  EXPECT_EQ(shape.NumElements(), 90);
}

TEST(ShapeTest, AnUnknownRankStaysUnknown) {
  Shape shape = Shape::Unranked();
  EXPECT_EQ(
      ToString(shape.Append(1).Insert(0, 2).Set(0, 3).Slice(1) + Shape{4}),
      "[*]");
  EXPECT_TRUE(shape.NumElements().is_unknown());
  EXPECT_FALSE(shape.is_constant());
}

}  // namespace
}  // namespace tshape
