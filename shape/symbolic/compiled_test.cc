#include "shape/symbolic/compiled.h"

#include <cstdint>
#include <random>
#include <vector>

#include "gtest/gtest.h"
#include "shape/symbolic/arena.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/print.h"
#include "shape/symbolic/transform.h"

namespace tshape {
namespace {

Dim RandomFormula(std::mt19937& random, const std::vector<Dim>& symbols,
                  int depth) {
  if (depth == 0) {
    return random() % 3 == 0 ? Dim(static_cast<int64_t>(random() % 9) - 3)
                             : symbols[random() % symbols.size()];
  }
  const Dim a = RandomFormula(random, symbols, depth - 1);
  const Dim b = RandomFormula(random, symbols, depth - 1);
  const Dim choices[] = {a + b,
                         a - 3 * b,
                         a * b,
                         FloorDiv(a, b),
                         Mod(a, 4),
                         Min(a, b),
                         Max(a, b),
                         (Eq(a, 2) || Lt(b, 3)).indicator(),
                         (Ne(a, 2) && Ge(b, 3)).indicator()};
  return choices[random() % std::size(choices)];
}

TEST(CompiledFormulas, AgreeWithEvaluationOfTheTree) {
  Arena arena;
  const std::vector<Dim> symbols = {arena.Named("a"), arena.Named("b")};
  std::mt19937 random(1);
  std::vector<Dim> formulas(600);
  for (Dim& formula : formulas)
    formula = RandomFormula(random, symbols, random() % 4);
  const CompiledFormulas code(symbols, formulas);
  for (int64_t i = 0; i < 36; ++i) {
    const int64_t values[] = {1 + i / 6, 1 + i % 6};
    const CompiledFormulas::Values results = code.Evaluate(values);
    ASSERT_EQ(results.size(), formulas.size());
    for (size_t k = 0; k < formulas.size(); ++k) {
      const auto value_of = [&](const Symbol& s) { return values[s.index]; };
      EXPECT_EQ(results[k], Dim::OrUnknown(Evaluate(formulas[k], value_of)))
          << formulas[k] << " at " << values[0] << ", " << values[1];
    }
  }
}

TEST(CompiledFormulas, AreUnknownWhereThereIsNoAnswer) {
  Arena arena;
  const Dim a = arena.Named("a");
  const Dim b = arena.Named("b");
  const CompiledFormulas code({a}, {a * a, a + b, Dim::Unknown(), a + 1});
  const int64_t huge = int64_t{1} << 40;
  const Dim unknown = Dim::Unknown();
  EXPECT_EQ(code.Evaluate({huge}),
            CompiledFormulas::Values({unknown, unknown, unknown, huge + 1}));
}

}  // namespace
}  // namespace tshape
