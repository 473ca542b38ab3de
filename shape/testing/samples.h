#ifndef SHAPE_TESTING_SAMPLES_H_
#define SHAPE_TESTING_SAMPLES_H_

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include "shape/core/checked.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"

// The algebra's operations, each beside plain integer arithmetic.
namespace tshape::samples {

// Nothing where a divisor is zero or a step overflows.
using Number = std::optional<int64_t>;

struct Operation {
  // At each point.
  std::vector<Number> Apply(const std::vector<Number>& a,
                            const std::vector<Number>& b) const {
    std::vector<Number> values(a.size());
    for (size_t i = 0; i < a.size(); ++i) {
      if (a[i] && b[i]) values[i] = plain(*a[i], *b[i]);
    }
    return values;
  }

  const char* name;
  Dim (*symbolic)(Dim, Dim);
  Number (*plain)(int64_t, int64_t);
};

// The first so many operations give no condition.
inline constexpr int kArithmeticCount = 8;
inline constexpr Operation kOperations[] = {
    {"+", [](Dim a, Dim b) { return a + b; }, CheckedAdd},
    {"-", [](Dim a, Dim b) { return a - b; }, CheckedSub},
    {"*", [](Dim a, Dim b) { return a * b; }, CheckedMul},
    {"//", FloorDiv, CheckedFloorDiv},
    {"%", Mod, CheckedMod},
    {"/", TruncateDiv,
     [](int64_t a, int64_t b) {
       return CheckedFloorDiv(a, b) ? a / b : Number();
     }},
    {"min", Min, [](int64_t a, int64_t b) { return Number(std::min(a, b)); }},
    {"max", Max, [](int64_t a, int64_t b) { return Number(std::max(a, b)); }},
    {"==", [](Dim a, Dim b) { return Eq(a, b).indicator(); },
     [](int64_t a, int64_t b) { return Number(a == b); }},
    {"!=", [](Dim a, Dim b) { return Ne(a, b).indicator(); },
     [](int64_t a, int64_t b) { return Number(a != b); }},
    {"<", [](Dim a, Dim b) { return Lt(a, b).indicator(); },
     [](int64_t a, int64_t b) { return Number(a < b); }},
    {"and", [](Dim a, Dim b) { return (Ne(a, 0) && Ne(b, 0)).indicator(); },
     [](int64_t a, int64_t b) { return Number(a != 0 && b != 0); }},
    {"or", [](Dim a, Dim b) { return (Ne(a, 0) || Ne(b, 0)).indicator(); },
     [](int64_t a, int64_t b) { return Number(a != 0 || b != 0); }},
    {"if", [](Dim a, Dim b) { return Select(Gt(a, 2), a, b); },
     [](int64_t a, int64_t b) { return Number(a > 2 ? a : b); }},
};

}  // namespace tshape::samples

#endif  // SHAPE_TESTING_SAMPLES_H_
