#include "shape/symbolic/solve.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <random>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "gtest/gtest.h"
#include "shape/symbolic/arena.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/expr.h"
#include "shape/symbolic/parse.h"
#include "shape/symbolic/print.h"
#include "shape/symbolic/transform.h"

namespace tshape {
namespace {

TEST(SolveTest, Rows) {
  constexpr const char* kRows[][2] = {
      {"h >= 3; h >= 7; (h-3)//4 >= 18", "h >= 75"},
      {"h % 2 == 0; (h//2) % 2 == 1; (h-6)//4 == 2*((h-6)//8); h >= 41",
       "h % 8 == 6; h >= 46"},
      {"h % 8 == 0; h >= 8", "h % 8 == 0"},
      {"h % 4 == 1; h <= 1000000000", "h % 4 == 1; h <= 999999997"},
      {"h % 3 == 0; h == 3", "h == 3"},
      {"h//2 == (h+1)//2 or h//2 == 1", "h == 3 or h % 2 == 0"},
      {"(h+7)//8 == 6 or (h+7)//8 == 1", "h <= 8 or (h >= 41 and h <= 48)"},
      {"max(h - 20, 0) == 2*(max(h - 20, 0)//2)",
       "h <= 20 or (h >= 22 and h % 2 == 0)"},
      {"h % 2 == 0; h % 4 == 1", "False"},
      {"h >= 9; h <= 8", "False"},
      {"min(h, 5) <= h//2 + 5", ""},
      {"h*h == 49; h <= 100", "h == 7"},
      {"h*h >= 49", "unsolved"},
      {"h % 100003 == 5", "unsolved"},
  };
  for (const auto& [text, expected] : kRows) {
    Arena arena;
    std::vector<Condition> conditions;
    for (const absl::string_view part : absl::StrSplit(text, ';')) {
      if (const Condition condition = ParseCondition(part, arena).value();
          !condition.is_true())
        conditions.push_back(condition);
    }
    const auto solved = Solve(conditions);
    EXPECT_EQ(solved ? absl::StrJoin(*solved, "; ", absl::StreamFormatter())
                     : "unsolved",
              expected)
        << text;
  }
}

TEST(SolveTest, AgreesWithTryingEachValue) {
  std::mt19937 random(7);
  const auto number = [&](int below) {
    return static_cast<int>(random() % below);
  };
  const auto term = [&] {
    std::string text = absl::StrCat("(", 1 + number(3), "*h + ",
                                    number(40) - 30, ")//", 1 + number(6));
    if (number(3) == 0)
      text = absl::StrCat(number(2) == 0 ? "min(" : "max(", text, ", ",
                          number(20), ")");
    if (number(5) == 0)
      text = absl::StrCat(text, "*min(h//", 2 + number(5), " % 3, 1)");
    return absl::StrCat(1 + number(4), "*(", text, ")");
  };
  constexpr const char* kRelations[] = {" == ", " != ", " >= ", " <= "};
  int solved_count = 0;
  for (int trial = 0; trial < 1500; ++trial) {
    Arena arena;
    std::vector<Condition> conditions;
    for (int i = 0; i <= trial % 3; ++i) {
      std::string text = term();
      text += kRelations[number(4)];
      text += number(3) == 0 ? absl::StrCat(number(60)) : term();
      if (number(3) == 0)
        absl::StrAppend(&text, " or h % ", 2 + number(5), " == 1");
      const Condition condition = ParseCondition(text, arena).value();
      if (condition.indicator().is_formula()) conditions.push_back(condition);
    }
    const auto solved = Solve(conditions);
    if (!solved) continue;
    ++solved_count;
    for (int64_t h = 1; h < 3000; h += 1 + h / 300) {
      const auto holds = [h](const std::vector<Condition>& all) {
        return std::ranges::all_of(all, [h](Condition c) {
          return Evaluate(c.indicator(), [h](const Symbol&) { return h; }) == 1;
        });
      };
      ASSERT_EQ(holds(*solved), holds(conditions))
          << absl::StrJoin(conditions, "; ", absl::StreamFormatter()) << " at "
          << h;
    }
  }
  EXPECT_GT(solved_count, 750);
}

}  // namespace
}  // namespace tshape
