#include "shape/core/sizes.h"

#include <cstdint>
#include <optional>

#include "gtest/gtest.h"
#include "shape/core/checked.h"

namespace tshape {
namespace {

constexpr int64_t kHuge = int64_t{1} << 62;

TEST(SizesTest, ProductOverflowsUnlessASizeIsZero) {
  EXPECT_EQ(CheckedProduct({}), 1);
  EXPECT_EQ(CheckedProduct({2, 3, 4}), 24);
  EXPECT_EQ(CheckedProduct({kHuge, 2, 1}), std::nullopt);
  EXPECT_EQ(CheckedProduct({kHuge, kHuge, 0}), 0);
}

TEST(SizesTest, PackedBytesRoundUpOverTheWholeTensor) {
  for (const int bits : {1, 2, 4, 8, 32, 128}) {
    for (int64_t count = 0; count < 20; ++count) {
      EXPECT_EQ(PackedBytes({count, 3}, bits), (count * 3 * bits + 7) / 8);
    }
  }
}

TEST(SizesTest, PackedBytesFailOnlyIfTheResultDoesNotFit) {
  EXPECT_EQ(PackedBytes({kInt64Max}, 8), kInt64Max);
  EXPECT_EQ(PackedBytes({kInt64Max}, 4), kHuge);
  EXPECT_EQ(PackedBytes({kHuge}, 16), std::nullopt);
  EXPECT_EQ(PackedBytes({kHuge, 2}, 1), std::nullopt);
}

}  // namespace
}  // namespace tshape
