#include "shape/core/nested_list.h"

#include <array>
#include <list>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "gtest/gtest.h"
#include "shape/core/limits.h"
#include "shape/core/tensor_shape.h"

namespace tshape {
namespace {

using Row = std::vector<int>;
using Matrix = std::vector<Row>;

template <typename List>
std::string ShapeOf(const List& list) {
  const absl::StatusOr<TensorShape> shape = ShapeOfNestedList(list);
  return shape.ok() ? shape->DebugString()
                    : std::string(shape.status().message());
}

TEST(NestedListTest, FindsTheShapeOfAnyContainers) {
  EXPECT_EQ(ShapeOf(1.5), "[]");
  EXPECT_EQ(ShapeOf(Matrix{{1, 2, 3}, {4, 5, 6}}), "[2,3]");
  EXPECT_EQ(ShapeOf(Matrix{{}, {}}), "[2,0]");
  EXPECT_EQ(ShapeOf(Matrix()), "[0]");
  EXPECT_EQ(ShapeOf(std::list<std::array<std::string, 2>>{{"a", "bc"}}),
            "[1,2]");
}

TEST(NestedListTest, NamesTheRaggedPlace) {
  EXPECT_EQ(ShapeOf(std::vector<Matrix>{{{1}, {2}}, {{3}, {4, 5}}}),
            "the list is ragged: [1][1] is a list of 2, but the first at that "
            "depth is a list of 1");
  NestedListWalk walk;
  ASSERT_TRUE(walk.BeginList(2).ok() && walk.BeginList(0).ok());
  EXPECT_EQ(walk.Element().message(),
            "the list is ragged: [1] is an element, but the first at that "
            "depth is a list of 0");
}

TEST(NestedListTest, RefusesAWalkThatIsNoList) {
  NestedListWalk walk;
  EXPECT_FALSE(walk.BeginList(-1).ok());
  ASSERT_TRUE(walk.BeginList(1).ok());
  EXPECT_FALSE(walk.Finish().ok());
  ASSERT_TRUE(walk.Element().ok());
  EXPECT_FALSE(walk.Element().ok());

  NestedListWalk deep;
  for (int depth = 0; depth < limits::kRank; ++depth)
    ASSERT_TRUE(deep.BeginList(1).ok());
  EXPECT_FALSE(deep.BeginList(1).ok());
}

}  // namespace
}  // namespace tshape
