#include "shape/symbolic/condition.h"

#include "gtest/gtest.h"
#include "shape/symbolic/arena.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/expr.h"
#include "shape/symbolic/parse.h"
#include "shape/symbolic/print.h"

namespace tshape {
namespace {

TEST(ConditionTest, TakesItsPlainestForm) {
  constexpr const char* kRows[][2] = {
      {"h >= 1", "True"},
      {"2*h == 7", "False"},
      {"(h+1)//2 - 3 >= 0", "h >= 5"},
      {"h//16 == 6", "h >= 96 and h <= 111"},
      {"h == h//8*8 + 6", "h % 8 == 6"},
      {"h % w == 0", "h % w == 0"},
      {"b*h*w*3 == b*48", "h*w == 16"},
      {"(h-2)*(w-2) == 36", "(h - 2)*(w - 2) == 36"},
      {"max(h-4, 0) >= 2", "h >= 6"},
      {"h != 1", "h >= 2"},
      {"not (h < w)", "h >= w"},
      {"h > 3 or h <= 3", "True"},
      {"h == 3 and h == 4", "False"},
      {"h > 3 and h > 5", "h >= 6"},
      {"1 < h < 3 or w == 2", "h == 2 or w == 2"},
      {"h == w or h == 1 or w == 1", "h == 1 or h == w or w == 1"},
  };
  for (const auto& [text, expected] : kRows) {
    Arena arena;
    EXPECT_EQ(ToString(ParseCondition(text, arena).value()), expected) << text;
  }
}

TEST(ConditionTest, AnUnknownSpreadsUnlessItIsBesideThePoint) {
  const Condition unknown = Eq(Dim::Unknown(), Dim::Unknown());
  EXPECT_TRUE((!unknown).is_unknown());
  EXPECT_TRUE((unknown && true).is_unknown());
  EXPECT_TRUE((unknown && false).is_false());
  EXPECT_TRUE((unknown || true).is_true());
  EXPECT_TRUE(Select(unknown, 1, 2).is_unknown());
  EXPECT_EQ(Select(unknown, 2, 2), 2);
}

TEST(ConditionTest, TooManyCasesAreUnknown) {
  Arena arena;
  Condition any = false;
  for (int count = 1; count <= 26; ++count) {
    any = any || Eq(arena.Fresh(SymbolKind::kData), 0);
    EXPECT_EQ(any.is_unknown(), count > 25);
  }
}

TEST(ConditionTest, SelectingTheGreaterIsMax) {
  Arena arena;
  const Dim h = arena.Named("h");
  const Dim w = arena.Named("w");
  EXPECT_EQ(Select(Gt(h, w), h, w), Max(h, w));
  EXPECT_EQ(Select(Gt(h, 8), 8, h), Min(h, 8));
}

}  // namespace
}  // namespace tshape
