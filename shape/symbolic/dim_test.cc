#include "shape/symbolic/dim.h"

#include "gtest/gtest.h"
#include "shape/core/checked.h"
#include "shape/symbolic/arena.h"
#include "shape/symbolic/expr.h"
#include "shape/symbolic/parse.h"
#include "shape/symbolic/print.h"

namespace tshape {
namespace {

TEST(DimTest, FormulasReadAsAPersonWouldWriteThem) {
  constexpr const char* kRows[][2] = {
      {"(((((h+1)//2+1)//2+1)//2+1)//2+1)//2", "(h + 31)//32"},
      {"((h+6-7)//2+1+2-3)//2+1", "(h + 3)//4"},
      {"((h-3)//2+1-3)//2+1", "(h - 3)//4"},
      {"h//2 - 1", "h//2 - 1"},
      {"b*s*768//(s*12*64)", "b"},
      {"b*s*768//(s*512)", "3*b//2"},
      {"b*(h-2)*(w-2)*8//((h-2)*(w-2))", "8*b"},
      {"(4*h+2)//4", "h"},
      {"(2*h+1)//4", "h//2"},
      {"-(-h//3)", "(h + 2)//3"},
      {"h - h//2*2", "h % 2"},
      {"h + (4 - h%4)%4", "4*((h + 3)//4)"},
      {"h % w", "h % w"},
      {"h%4//4", "0"},
      {"(h%2 + 5)//3", "h % 2 + 1"},
      {"h + (-h%2 + 1)//2", "2*((h + 1)//2)"},
      {"5-h", "5 - h"},
      {"-(h//2)", "-(h//2)"},
      {"(h+w)*(h-w) + w*w", "h*h"},
      {"b*(h-2)*(w-2)", "b*(h - 2)*(w - 2)"},
      {"(h//16)*(w//16)+1", "(h//16)*(w//16) + 1"},
      {"max(h, 1)", "h"},
      {"min(h, h+w, 2*h)", "h"},
      {"min(h, (h+1)//2)", "(h + 1)//2"},
      {"max(max(h-2,0)-2,0)", "max(h - 4, 0)"},
      {"max(h-3,0)//2", "max((h - 3)//2, 0)"},
  };
  for (const auto& [text, expected] : kRows) {
    Arena arena;
    EXPECT_EQ(ToString(ParseDim(text, arena).value()), expected) << text;
  }
}

TEST(DimTest, TheExtremesOfInt64AreIntegers) {
  EXPECT_EQ(Dim(kInt64Min).value(), kInt64Min);
  EXPECT_TRUE(Dim(kInt64Min).is_constant());
  EXPECT_TRUE(Dim(kInt64Max).is_constant());
}

TEST(DimTest, WhatCannotBeComputedIsUnknown) {
  Arena arena;
  const Dim h = arena.Named("h");
  EXPECT_TRUE((Dim(kInt64Max) + 1).is_unknown());
  EXPECT_TRUE((h * kInt64Max * 2).is_unknown());
  EXPECT_TRUE(FloorDiv(h, 0).is_unknown());
  EXPECT_TRUE((Dim::Unknown() - Dim::Unknown()).is_unknown());
  EXPECT_TRUE(Max(h, Dim::Unknown()).is_unknown());
  Dim growing = h;
  for (int i = 0; i < 100; ++i) growing = growing * growing + 1;
  EXPECT_TRUE(growing.is_unknown());
}

TEST(DimTest, FormulasHaveRangesAndCongruences) {
  Arena arena;
  const Dim h = arena.Named("h");
  EXPECT_EQ(RangeOf(Mod(h, 8) + 2), (Interval{2, 9}));
  EXPECT_EQ(CongruenceOf(Max(h * 4, 12) + 6), (Congruence{4, 2}));
  EXPECT_EQ(
      RangeOf(arena.Fresh(SymbolKind::kData, Interval::AtLeast(0), Min(h, 7))),
      (Interval{0, 7}));
}

}  // namespace
}  // namespace tshape
