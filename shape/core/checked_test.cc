#include "shape/core/checked.h"

#include <cmath>

#include "gtest/gtest.h"

namespace tshape {
namespace {

TEST(CheckedTest, DivisionRoundsDown) {
  for (int a = -9; a <= 9; ++a) {
    for (const int b : {-4, -3, -1, 1, 2, 5}) {
      const auto quotient = static_cast<int64_t>(std::floor(1.0 * a / b));
      EXPECT_EQ(CheckedFloorDiv(a, b), quotient);
      EXPECT_EQ(CheckedMod(a, b), a - b * quotient);
    }
  }
}

TEST(CheckedTest, RefusesWhatDoesNotFit) {
  EXPECT_EQ(CheckedAdd(kInt64Max, 1), std::nullopt);
  EXPECT_EQ(CheckedAdd(kInt64Max, -1), kInt64Max - 1);
  EXPECT_EQ(CheckedSub(0, kInt64Min), std::nullopt);
  EXPECT_EQ(CheckedMul(int64_t{1} << 32, int64_t{1} << 31), std::nullopt);
  EXPECT_EQ(CheckedFloorDiv(kInt64Min, -1), std::nullopt);
  EXPECT_EQ(CheckedFloorDiv(1, 0), std::nullopt);
  EXPECT_EQ(CheckedMod(1, 0), std::nullopt);
  EXPECT_EQ(CheckedMod(kInt64Min, -1), 0);
}

}  // namespace
}  // namespace tshape
