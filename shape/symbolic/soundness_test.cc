// Checks the algebra, the printer, the parser and Facts against plain integer
// arithmetic: on every small expression, and on seeded random ones.

#include <cstdint>
#include <random>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "gtest/gtest.h"
#include "shape/symbolic/arena.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/expr.h"
#include "shape/symbolic/facts.h"
#include "shape/symbolic/parse.h"
#include "shape/symbolic/print.h"
#include "shape/symbolic/transform.h"
#include "shape/testing/samples.h"

namespace tshape {
namespace {

using samples::kArithmeticCount;
using samples::kOperations;
using samples::Number;
using samples::Operation;

// The symbol a runs from 1 and b from 0, over this grid.
constexpr int kWidth = 13;
constexpr int kPoints = kWidth * 6;

int64_t SymbolAt(int symbol, int point) {
  return symbol == 0 ? 1 + point % kWidth : point / kWidth;
}

Number At(Dim dim, int point) {
  return Evaluate(
      dim, [=](const Symbol& symbol) { return SymbolAt(symbol.index, point); });
}

// An expression, as the algebra builds it and as integers give it at each
// point.
struct Sample {
  Dim dim;
  std::vector<Number> values;
  std::string text;
};

Sample Apply(const Operation& operation, const Sample& a, const Sample& b) {
  return {operation.symbolic(a.dim, b.dim), operation.Apply(a.values, b.values),
          absl::StrCat("(", a.text, " ", operation.name, " ", b.text, ")")};
}

class SoundnessTest : public testing::Test {
 protected:
  SoundnessTest() {
    for (const Dim leaf :
         {arena_.Named("a"), arena_.Named("b", Interval::AtLeast(0)), Dim(2),
          Dim(-3), Dim(1), Dim(4), Dim(0), Dim(6)}) {
      Sample& sample = leaves_.emplace_back(Sample{leaf, {}, ToString(leaf)});
      for (int point = 0; point < kPoints; ++point) {
        sample.values.push_back(leaf.is_constant()
                                    ? leaf.value()
                                    : SymbolAt(leaves_.size() - 1, point));
      }
    }
  }

  Sample Random(int depth) {
    if (depth == 0 || random_() % 8 == 0)
      return leaves_[random_() % (random_() % 2 == 0 ? 2 : leaves_.size())];
    const Operation& operation =
        kOperations[random_() % (random_() % 6 == 0 ? std::size(kOperations)
                                                    : kArithmeticCount)];
    const Sample left = Random(depth - 1);
    return Apply(
        operation, left,
        random_() % 2 == 0 ? Random(depth - 1) : leaves_[2 + random_() % 6]);
  }

  Sample RandomCondition() {
    const Sample left = Random(2);
    const Operation& operation =
        kOperations[kArithmeticCount + random_() % 4 % 3];
    return Apply(operation, left, Random(random_() % 3));
  }

  // Checks `dim` against `sample` wherever that is defined.
  static void Check(Dim dim, const Sample& sample) {
    if (dim.is_unknown()) return;
    for (int point = 0; point < kPoints; ++point) {
      const Number expected = sample.values[point];
      if (!expected) continue;
      ASSERT_EQ(At(dim, point), expected)
          << sample.text << " became " << dim << ", point " << point;
      ASSERT_TRUE(RangeOf(dim).Contains(*expected) &&
                  CongruenceOf(dim).Contains(*expected))
          << sample.text;
    }
  }

  void CheckWithText(const Sample& sample) {
    Check(sample.dim, sample);
    if (!sample.dim.is_formula()) return;
    if (const auto parsed = ParseDim(ToString(sample.dim), arena_);
        parsed.ok()) {
      Check(*parsed, sample);
    } else {
      EXPECT_NE(parsed.status().message().find("too long"), std::string::npos)
          << parsed.status();
    }
    if (!sample.dim.expr().is_condition()) return;
    const auto parsed =
        ParseCondition(ToString(Condition::FromIndicator(sample.dim)), arena_);
    if (parsed.ok()) Check(parsed->indicator(), sample);
  }

  Arena arena_;
  std::vector<Sample> leaves_;
  std::mt19937 random_{20260101};
};

TEST_F(SoundnessTest, EveryExpressionOfTwoOperations) {
  leaves_.resize(5);
  for (const Operation& inner : kOperations) {
    for (const Sample& a : leaves_) {
      for (const Sample& b : leaves_) {
        const Sample part = Apply(inner, a, b);
        for (const Operation& outer : kOperations) {
          for (const Sample& c : leaves_) {
            ASSERT_NO_FATAL_FAILURE(CheckWithText(Apply(outer, part, c)));
            ASSERT_NO_FATAL_FAILURE(CheckWithText(Apply(outer, c, part)));
          }
        }
      }
    }
  }
}

TEST_F(SoundnessTest, RandomExpressions) {
  int formulas = 0;
  for (int i = 0; i < 4000; ++i) {
    const Sample sample = Random(2 + i % 4);
    formulas += sample.dim.is_formula();
    ASSERT_NO_FATAL_FAILURE(CheckWithText(sample));
    ASSERT_NO_FATAL_FAILURE(Check(DefinedEverywhere(sample.dim), sample));
  }
  EXPECT_GT(formulas, 2000);
}

TEST_F(SoundnessTest, RandomFacts) {
  int simplified = 0;
  Facts facts;
  for (int i = 0; i < 3000; ++i) {
    const Facts::Scope scope(facts);
    std::vector<bool> allowed(kPoints, true);
    std::string assumed;
    for (int count = 0; count <= i % 3; ++count) {
      const Sample fact = RandomCondition();
      facts.Assume(Condition::FromIndicator(fact.dim));
      absl::StrAppend(&assumed, " given ", fact.text);
      for (int point = 0; point < kPoints; ++point)
        allowed[point] = allowed[point] && fact.values[point] == 1;
    }
    for (int query = 0; query < 6; ++query) {
      Sample sample = query % 2 == 0 ? Random(3) : RandomCondition();
      sample.text += assumed;
      const Interval range = facts.Range(sample.dim);
      for (int point = 0; point < kPoints; ++point) {
        Number& value = sample.values[point];
        if (!allowed[point]) value.reset();
        ASSERT_TRUE(!value || range.Contains(*value)) << sample.text;
      }
      simplified += facts.Simplify(sample.dim) != sample.dim;
      ASSERT_NO_FATAL_FAILURE(Check(facts.Simplify(sample.dim), sample));
      ASSERT_NO_FATAL_FAILURE(Check(facts.Readable(sample.dim), sample));
    }
  }
  EXPECT_GT(simplified, 1000);
}

}  // namespace
}  // namespace tshape
