#ifndef SHAPE_SYMBOLIC_SOLVE_H_
#define SHAPE_SYMBOLIC_SOLVE_H_

#include <cstdint>
#include <optional>
#include <vector>

#include "absl/types/span.h"
#include "shape/core/checked.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"

namespace tshape {

// Returns the simplest conditions that are together equivalent to `conditions`,
// such as `h % 8 == 6` and `h >= 46`. All of `conditions` must be formulas of
// the same single symbol. The result is empty if every value passes, and a
// single false if none does.
//
// With constant divisors, the solutions repeat from some value on, so trying
// the values up to there and one period more is exact. Returns nullopt if the
// symbol is squared or occurs in a divisor, or if there are too many values or
// cases.
std::optional<std::vector<Condition>> Solve(
    absl::Span<const Condition> conditions);

// Whether no value meets them all, as far as Solve() can tell. Here a condition
// may also be true, false or unknown.
bool IsImpossible(std::vector<Condition> conditions);

// The values first, first + step, ... up to `last`. The default `last` means
// that they never end.
struct SizeRun {
  int64_t first;
  int64_t step;
  int64_t last = kInt64Max;
};

// As Solve(), but returns the solutions as runs of values of `symbol`, the
// least first.
std::optional<std::vector<SizeRun>> SolveForRuns(
    Dim symbol, absl::Span<const Condition> conditions);

}  // namespace tshape

#endif  // SHAPE_SYMBOLIC_SOLVE_H_
