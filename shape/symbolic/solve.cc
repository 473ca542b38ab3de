#include "shape/symbolic/solve.h"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <vector>

#include "absl/types/span.h"
#include "shape/core/checked.h"
#include "shape/core/limits.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/expr.h"
#include "shape/symbolic/interval.h"
#include "shape/symbolic/periodic.h"
#include "shape/symbolic/transform.h"

namespace tshape {
namespace {

// Keeps every sum and product below far from overflow.
constexpr int64_t kLargest = int64_t{1} << 40;

std::optional<int64_t> At(Dim dim, int64_t value) {
  const std::optional<int64_t> result =
      Evaluate(dim, [=](const Symbol&) { return value; });
  return result && *result > -kLargest && *result < kLargest ? result
                                                             : std::nullopt;
}

// From `start` on, adding `period` to the symbol always changes the formula by
// the same amount.
struct Pattern {
  int64_t start;
  int64_t period;
};

class PatternFinder {
 public:
  explicit PatternFinder(int64_t least) : least_(least) {}

  std::optional<Pattern> Find(absl::Span<const Dim> dims) {
    Pattern all{least_, 1};
    for (const Dim dim : dims) {
      const std::optional<Pattern> one =
          dim.is_formula() ? Find(dim.expr()) : all;
      if (!one) return std::nullopt;
      all = {std::max(all.start, one->start),
             all.period / Gcd(all.period, one->period) * one->period};
      if (!IsSmall(all)) return std::nullopt;
    }
    return all;
  }

 private:
  bool IsSmall(Pattern pattern) const {
    return pattern.start - least_ + pattern.period <= limits::kSolverTrials;
  }

  std::optional<Pattern> Find(const Expr& expr) {
    if (expr.has_symbolic_divisor) return std::nullopt;
    std::optional<Pattern> pattern = Find(expr.operands);
    if (!pattern) return std::nullopt;
    switch (expr.kind) {
      case ExprKind::kProduct:
        // A product of factors that are all bounded but one stays linear.
        if (std::ranges::count_if(expr.operands,
                                  [&](Dim factor) {
                                    return Growth(factor, *pattern) != 0;
                                  }) > 1 ||
            !std::ranges::all_of(expr.operands, [&](Dim factor) {
              return Growth(factor, *pattern) != 0 ||
                     IsSteady(factor, *pattern);
            })) {
          return std::nullopt;
        }
        return pattern;
      case ExprKind::kFloorDiv: {
        const std::optional<int64_t> growth =
            Growth(expr.operands[0], *pattern);
        const int64_t divisor = expr.operands[1].value();
        if (!growth || divisor > kLargest) return std::nullopt;
        pattern->period *= divisor / Gcd(divisor, *growth);
        return IsSmall(*pattern) ? pattern : std::nullopt;
      }
      case ExprKind::kMin:
      case ExprKind::kMax:
        for (int i = 0; i < expr.operands.size(); ++i) {
          for (int j = 0; j < i && pattern; ++j)
            pattern =
                PastSignChanges(expr.operands[i] - expr.operands[j], *pattern);
        }
        return pattern;
      case ExprKind::kIsZero:
      case ExprKind::kIsNonZero:
      case ExprKind::kIsNonNegative:
        return PastSignChanges(expr.operands[0], *pattern);
      default:
        return pattern;
    }
  }

  static std::optional<int64_t> Growth(Dim dim, Pattern pattern,
                                       int64_t offset = 0) {
    const std::optional<int64_t> before = At(dim, pattern.start + offset);
    const std::optional<int64_t> after =
        At(dim, pattern.start + offset + pattern.period);
    return before && after ? std::optional(*after - *before) : std::nullopt;
  }

  static bool IsSteady(Dim dim, Pattern pattern) {
    for (int64_t offset = 1; offset < pattern.period; ++offset) {
      if (At(dim, pattern.start + offset) != At(dim, pattern.start))
        return false;
    }
    return true;
  }

  // Moves the start to where the sign of `dim` repeats with each period.
  std::optional<Pattern> PastSignChanges(Dim dim, Pattern pattern) const {
    const std::optional<int64_t> growth = Growth(dim, pattern);
    if (!growth) return std::nullopt;
    int64_t periods = 0;
    for (int64_t offset = 0; offset < pattern.period && *growth != 0;
         ++offset) {
      const std::optional<int64_t> value = At(dim, pattern.start + offset);
      if (!value) return std::nullopt;
      periods = std::max(periods, *CheckedFloorDiv(-*value, *growth) + 1);
    }
    pattern.start += periods * pattern.period;
    return IsSmall(pattern) ? std::optional(pattern) : std::nullopt;
  }

  const int64_t least_;
};

// Which values pass. They are tried up to the end of the pattern's first
// period, and larger values repeat that period.
class Solutions {
 public:
  Solutions(Interval range, Pattern pattern)
      : range_(range), pattern_(pattern) {}

  // False if one cannot be evaluated.
  bool Try(absl::Span<const Dim> indicators) {
    for (int64_t value = range_.min; value < pattern_.start + pattern_.period;
         ++value) {
      std::optional<int64_t> holds = 1;
      for (int i = 0; i < indicators.size() && holds == 1; ++i)
        holds = At(indicators[i], value);
      if (!holds) return false;
      passes_.push_back(*holds == 1);
    }
    return true;
  }

  // Covers the solutions greedily: each run is the longest that starts at the
  // least solution not yet covered.
  std::optional<std::vector<SizeRun>> Runs() const {
    std::vector<SizeRun> runs;
    const int64_t end =
        std::min(pattern_.start + 2 * pattern_.period, range_.max);
    for (int64_t value = range_.min; value <= end; ++value) {
      if (!Passes(value) || IsCovered(value, runs)) continue;
      if (runs.size() == limits::kSolutionCases) return std::nullopt;
      SizeRun run = LongestRunFrom(value);
      while (run.last <= end && IsCovered(run.last, runs)) run.last -= run.step;
      runs.push_back(run);
    }
    return runs;
  }

 private:
  static bool IsCovered(int64_t value, absl::Span<const SizeRun> runs) {
    return std::ranges::any_of(runs, [=](const SizeRun& run) {
      return value <= run.last && (value - run.first) % run.step == 0;
    });
  }

  bool Passes(int64_t value) const {
    if (value >= pattern_.start)
      value = pattern_.start + (value - pattern_.start) % pattern_.period;
    return passes_[value - range_.min];
  }

  SizeRun LongestRunFrom(int64_t first) const {
    SizeRun best{first, 1, first};
    int64_t best_count = 1;
    for (int64_t step = 1;
         step <= std::max(pattern_.period, limits::kSolutionStep); ++step) {
      const bool may_repeat = pattern_.period % step == 0;
      if (!may_repeat && step > limits::kSolutionStep) continue;
      const int64_t horizon = std::max(first, pattern_.start) + pattern_.period;
      int64_t next = first;
      while (next <= std::min(horizon, range_.max) && Passes(next))
        next += step;
      if (next > horizon && may_repeat && first + step <= range_.max) {
        return {first, step,
                range_.has_max() ? range_.max - (range_.max - first) % step
                                 : kInt64Max};
      }
      const int64_t count = (next - first) / step;
      // `h == 2 or h == 7` reads better than a run of two values with step 5.
      if (count > best_count && (step == 1 || count > 2)) {
        best = {first, step, next - step};
        best_count = count;
      }
    }
    return best;
  }

  const Interval range_;
  const Pattern pattern_;
  std::vector<bool> passes_;
};

std::vector<Condition> Describe(Dim symbol, SizeRun run) {
  if (run.first == run.last) return {Eq(symbol, run.first)};
  std::vector<Condition> parts;
  if (run.step != 1)
    parts.push_back(Eq(Mod(symbol, run.step), Mod(run.first, run.step)));
  if (run.first - run.step >= RangeOf(symbol).min)
    parts.push_back(Ge(symbol, run.first));
  if (run.last != kInt64Max && run.last + run.step <= RangeOf(symbol).max)
    parts.push_back(Le(symbol, run.last));
  return parts;
}

}  // namespace

std::optional<std::vector<SizeRun>> SolveForRuns(
    Dim symbol, absl::Span<const Condition> conditions) {
  // Bounds such as `h <= 100000` only narrow the range, so that the values up
  // to them need not be tried.
  Interval range = RangeOf(symbol);
  std::vector<Dim> others;
  for (const Condition condition : conditions) {
    const Expr& expr = condition.indicator().expr();
    const Dim above = expr.operands[0] - symbol;
    const Dim below = expr.operands[0] + symbol;
    if (expr.kind == ExprKind::kIsNonNegative && below.is_constant()) {
      range.max = std::min(range.max, below.value());
    } else if ((expr.kind == ExprKind::kIsNonNegative ||
                expr.kind == ExprKind::kIsZero) &&
               (-above).is_constant()) {
      const int64_t bound = (-above).value();
      range = Intersect(range, expr.kind == ExprKind::kIsZero
                                   ? Interval::Point(bound)
                                   : Interval::AtLeast(bound));
    } else {
      others.push_back(condition.indicator());
    }
  }
  if (range.min > range.max) return std::vector<SizeRun>();
  if (range.min < -kLargest || range.min > kLargest ||
      (range.has_max() && range.max > kLargest))
    return std::nullopt;

  std::optional<Pattern> pattern = PatternFinder(range.min).Find(others);
  if (!pattern && range.has_max() &&
      range.max - range.min < limits::kSolverTrials)
    pattern = Pattern{range.max, 1};
  if (!pattern) return std::nullopt;
  Solutions solutions(range, *pattern);
  return solutions.Try(others) ? solutions.Runs() : std::nullopt;
}

bool IsImpossible(std::vector<Condition> conditions) {
  if (std::ranges::any_of(conditions, &Condition::is_false)) return true;
  std::erase_if(conditions, [](Condition condition) {
    return !condition.indicator().is_formula();
  });
  if (conditions.empty()) return false;
  const std::optional<std::vector<SizeRun>> runs =
      SolveForRuns(FirstSymbolOf(conditions[0].indicator()), conditions);
  return runs && runs->empty();
}

std::optional<std::vector<Condition>> Solve(
    absl::Span<const Condition> conditions) {
  if (conditions.empty()) return std::vector<Condition>();
  const Dim symbol = FirstSymbolOf(conditions[0].indicator());
  const std::optional<std::vector<SizeRun>> runs =
      SolveForRuns(symbol, conditions);
  if (!runs) return std::nullopt;
  if (runs->size() == 1) return Describe(symbol, runs->front());
  Condition any = false;
  for (const SizeRun run : *runs) {
    Condition all = true;
    for (const Condition part : Describe(symbol, run)) all = all && part;
    any = any || all;
  }
  if (any.is_unknown()) return std::nullopt;
  return any.is_true() ? std::vector<Condition>() : std::vector<Condition>{any};
}

}  // namespace tshape
