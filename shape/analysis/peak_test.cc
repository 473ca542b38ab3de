#include "shape/analysis/peak.h"

#include <algorithm>
#include <cstdint>
#include <random>
#include <vector>

#include "gtest/gtest.h"
#include "shape/symbolic/arena.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/expr.h"
#include "shape/symbolic/transform.h"

namespace tshape {
namespace {

using Positions = std::vector<int32_t>;

class PeakTest : public testing::Test {
 protected:
  Arena arena_;
  Facts facts_;
  Dim h_ = arena_.Named("h");
  Dim w_ = arena_.Named("w");
};

TEST_F(PeakTest, TakesTheFirstOfTheGreatestIntegers) {
  const Peak peak = FindPeak({3, 7, Dim::Unknown(), 7, 5}, facts_);
  EXPECT_EQ(peak.value, 7);
  EXPECT_EQ(peak.candidates, Positions{1});
  EXPECT_FALSE(peak.is_complete);
}

TEST_F(PeakTest, ComparesAcrossStrides) {
  const Dim halved = CeilDiv(h_, 2) * CeilDiv(w_, 2);
  EXPECT_EQ(FindPeak({3 * h_ * w_, 16 * halved, 16}, facts_).candidates,
            Positions{1});
  EXPECT_EQ(FindPeak({16 * halved, 5 * h_ * w_}, facts_).candidates,
            (Positions{1, 0}));
}

TEST_F(PeakTest, FactsRuleOutWhatOnlySmallSizesMakeThePeak) {
  EXPECT_EQ(FindPeak({100, h_ * w_}, facts_).candidates, (Positions{1, 0}));
  facts_.Assume(Ge(h_, 10) && Ge(w_, 10));
  EXPECT_EQ(FindPeak({100, h_ * w_}, facts_).candidates, Positions{1});
}

TEST_F(PeakTest, NeverDropsTheGreatest) {
  std::mt19937 random(1);
  const auto factor = [&](Dim size) -> Dim {
    if (random() % 4 == 0) return 1;
    return FloorDiv(size + random() % 4, 1 + random() % 4) - random() % 2;
  };
  for (int round = 0; round < 300; ++round) {
    std::vector<Dim> values(5);
    for (Dim& value : values) {
      for (int term = 0; term < 2; ++term) {
        value += factor(h_) * factor(w_) * (random() % 9);
      }
    }
    const Peak peak = FindPeak(values, facts_);
    ASSERT_TRUE(peak.is_complete);
    for (int64_t point = 0; point < 144; ++point) {
      const auto at = [&](Dim dim) {
        return Evaluate(dim, [&](const Symbol& symbol) {
          return 1 + (symbol.name == "h" ? point / 12 : point % 12);
        });
      };
      ASSERT_EQ(at(peak.value), at(std::ranges::max(values, {}, at)));
    }
  }
}

}  // namespace
}  // namespace tshape
