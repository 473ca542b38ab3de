#include "shape/core/xla_layout.h"

#include "gtest/gtest.h"
#include "shape/core/xla_type.h"

namespace tshape {
namespace {

TEST(XlaLayoutTest, PrintsEachPartInXlasOrder) {
  EXPECT_EQ(XlaLayout::RowMajor(3).ToString(), "{2,1,0}");
  const XlaLayout layout = {{0, 1},
                            {{XlaLayout::kCombine, 8}, {2}},
                            16,
                            XlaType::kU8,
                            XlaType::kU32,
                            4,
                            1,
                            {{0, {2, 4}}},
                            8};
  EXPECT_EQ(layout.ToString(),
            "{0,1:T(*,8)(2)L(16)#(u8)*(u32)E(4)S(1)SC(0:2,4)M(8)}");
  EXPECT_TRUE(layout.Check(2).ok());
}

TEST(XlaLayoutTest, RefusesWhatNoArrayHas) {
  for (const int rank : {-1, 1, 3, 1000})
    EXPECT_FALSE(XlaLayout::RowMajor(2).Check(rank).ok());
  const XlaLayout layouts[] = {
      {{0, 0}},
      {{0, 2}},
      {{0, -1}},
      {{0, 1}, {{0}}},
      {{0, 1}, {{}}},
      {{0, 1}, {{2, XlaLayout::kCombine}}},
      {.minor_to_major = {0, 1}, .tail_alignment = 0},
      {.minor_to_major = {0, 1}, .index_type = XlaType::kF32},
      {.minor_to_major = {0, 1}, .memory_space = -1},
      {.minor_to_major = {0, 1}, .splits = {{2, {1}}}},
      {.minor_to_major = {0, 1}, .splits = {{0, {2, 1}}}},
  };
  for (const XlaLayout& layout : layouts)
    EXPECT_FALSE(layout.Check(2).ok()) << layout.ToString();
}

}  // namespace
}  // namespace tshape
