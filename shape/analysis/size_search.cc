#include "shape/analysis/size_search.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <optional>
#include <ranges>
#include <set>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/types/span.h"
#include "shape/analysis/size_values.h"
#include "shape/core/hash_table.h"
#include "shape/core/limits.h"
#include "shape/infer/findings.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/expr.h"
#include "shape/symbolic/facts.h"
#include "shape/symbolic/interval.h"
#include "shape/symbolic/transform.h"

namespace tshape {
namespace {

using Constraints = std::vector<Constraint>;
using Sizes = std::vector<Size>;

// Keeps the steps of a search far from overflow.
constexpr int64_t kFarthest = int64_t{1} << 60;
constexpr int64_t kLeapsPerTrial = 8;

Interval Truth(bool may_fail, bool may_hold) {
  return {may_fail ? 0 : 1, may_hold ? 1 : 0};
}

// The values of `dim` while each symbol stays in its range. Unlike a formula's
// own range, this decides conditions.
Interval RangeOver(Dim dim, absl::FunctionRef<Interval(Dim)> range_of_symbol) {
  if (!dim.is_formula()) return RangeOf(dim);
  const Expr& expr = dim.expr();
  const auto range_of = [&](Dim part) {
    return RangeOver(part, range_of_symbol);
  };
  switch (expr.kind) {
    case ExprKind::kSymbol:
      return range_of_symbol(dim);
    case ExprKind::kSum: {
      Interval sum = Interval::Point(expr.constant);
      for (size_t i = 0; i < expr.operands.size(); ++i) {
        sum = sum + range_of(expr.operands[i]) *
                        Interval::Point(expr.coefficients[i]);
      }
      return sum;
    }
    case ExprKind::kIsZero:
    case ExprKind::kIsNonZero: {
      const Interval range = range_of(expr.operands[0]);
      const bool may_be_zero = range.Contains(0);
      const bool may_differ = range != Interval::Point(0);
      return expr.kind == ExprKind::kIsZero ? Truth(may_differ, may_be_zero)
                                            : Truth(may_be_zero, may_differ);
    }
    case ExprKind::kIsNonNegative: {
      const Interval range = range_of(expr.operands[0]);
      return Truth(range.min < 0, range.max >= 0);
    }
    case ExprKind::kAll:
    case ExprKind::kAny: {
      const bool is_all = expr.kind == ExprKind::kAll;
      Interval truth = Interval::Point(is_all ? 1 : 0);
      for (const Dim part : expr.operands)
        truth =
            is_all ? Min(truth, range_of(part)) : Max(truth, range_of(part));
      return truth;
    }
    default:
      return RangeFromOperands(expr, range_of);
  }
}

// Whether the sizes break it, or make it overflow or divide by zero.
bool Refuses(const Constraint& constraint, const Sizes& sizes) {
  const Dim indicator = constraint.condition.indicator();
  if (const std::optional<int64_t> holds = EvaluateAt(indicator, sizes))
    return *holds == 0;
  return std::ranges::all_of(SymbolsOf(indicator), [&](Dim symbol) {
    return EvaluateAt(symbol, sizes).has_value();
  });
}

// The sizes that come from changing one symbol, and some others in proportion.
class Line {
 public:
  Line(const Sizes& start, const std::vector<Dim>& moving, Dim leader)
      : start_(start),
        moving_(moving),
        leader_start_(EvaluateAt(leader, start).value_or(0)) {}

  // Where the leader has that value. Nothing if another overflows.
  std::optional<Sizes> At(int64_t value) const {
    Sizes sizes = start_;
    for (Size& size : sizes) {
      const Dim moved = Moved(size, value);
      if (!moved.is_constant()) return std::nullopt;
      size.value = moved.value();
    }
    return sizes;
  }

  // `condition` refuses `value`. Gives the farthest value towards `end` up to
  // which ranges show that it refuses all. Steps double and then halve, so a
  // distance costs its logarithm, out of `budget`.
  int64_t LastRefused(Condition condition, int64_t value, int64_t end,
                      int64_t& budget) const {
    bool grows = true;
    for (int64_t step = 1; step > 0 && value != end && budget > 0; --budget) {
      const int64_t next = end > value ? std::min(value + step, end)
                                       : std::max(value - step, end);
      if (RefusesAll(condition, std::min(value, next), std::max(value, next))) {
        value = next;
      } else {
        grows = false;
      }
      step = grows ? 2 * step : step / 2;
    }
    return value;
  }

 private:
  Dim Moved(const Size& size, Dim value) const {
    if (std::ranges::count(moving_, size.symbol) == 0) return size.value;
    if (size.value == leader_start_) return value;
    return Max(FloorDiv(value * size.value + leader_start_ / 2, leader_start_),
               1);
  }

  bool RefusesAll(Condition condition, int64_t least, int64_t greatest) const {
    const auto range_of_symbol = [&](Dim symbol) {
      const auto size = std::ranges::find(start_, symbol, &Size::symbol);
      if (size == start_.end()) return RangeOf(symbol);
      return Interval{RangeOf(Moved(*size, least)).min,
                      RangeOf(Moved(*size, greatest)).max};
    };
    return RangeOver(condition.indicator(), range_of_symbol).max == 0;
  }

  const Sizes& start_;
  const std::vector<Dim>& moving_;
  const int64_t leader_start_;
};

class Searcher {
 public:
  explicit Searcher(absl::Span<const Constraint> conditions,
                    absl::Span<const std::vector<Dim>> kept = {})
      : conditions_(conditions), last_tier_(kept.size()) {
    for (size_t list = kept.size(); list > 0; --list) {
      for (const Dim symbol : kept[list - 1]) tiers_[symbol] = list;
    }
    for (size_t i = 0; i < conditions_.size(); ++i) {
      facts_.Assume(conditions_[i].condition);
      for (const Dim symbol : SymbolsOf(conditions_[i].condition.indicator()))
        uses_[symbol].push_back(i);
    }
  }

  Sizes Smallest() {
    Sizes sizes;
    for (const Constraint& constraint : conditions_) {
      for (const Dim symbol : SymbolsOf(constraint.condition.indicator())) {
        if (std::ranges::count(sizes, symbol, &Size::symbol) != 0) continue;
        Sizes alone = {{symbol, 0}};
        if (!IsInputSymbol(symbol) || !Move({symbol}, 1, alone)) return {};
        sizes.push_back(alone[0]);
      }
    }
    if (BreaksAny(conditions_, sizes)) return {};
    std::erase_if(sizes, [](const Size& size) { return size.value == 1; });
    return sizes;
  }

  // `direction` is 1 or -1. A symbol goes the other way if it must, unless all
  // do.
  Sizes Nearest(const Sizes& given, int direction) {
    Sizes sizes = given;
    bool went_that_way = false;
    // Conditions on several symbols come last. Mend them first, as that moves
    // them all.
    for (const Constraint& constraint : std::views::reverse(conditions_)) {
      if (!Breaks(constraint, sizes)) continue;
      const std::vector<Dim> symbols =
          SymbolsOf(constraint.condition.indicator());
      for (size_t tier = 0;; ++tier) {
        if (Mend(symbols, direction, tier, sizes)) {
          went_that_way = true;
          break;
        }
        if (Mend(symbols, -direction, tier, sizes)) break;
        if (tier == last_tier_) return {};
      }
    }
    std::erase_if(sizes, [&](const Size& size) {
      return !went_that_way || EvaluateAt(size.symbol, given) == size.value;
    });
    return sizes;
  }

  int64_t trials() const { return trials_; }

 private:
  Constraints ConditionsOn(const std::vector<Dim>& symbols) const {
    std::set<size_t> positions;
    for (const Dim symbol : symbols) {
      const std::vector<size_t>& uses = uses_.at(symbol);
      positions.insert(uses.begin(), uses.end());
    }
    Constraints found;
    for (const size_t i : positions)
      found.push_back({conditions_[i].condition});
    return found;
  }

  // Moves `symbols` together, or one of them, whichever changes least. A size
  // that shrinks to 1 is seldom what a person wants.
  bool Mend(std::vector<Dim> symbols, int direction, size_t tier,
            Sizes& sizes) {
    const auto stays = [&](Dim symbol) {
      const auto own = tiers_.find(symbol);
      return own != tiers_.end() && own->second > tier;
    };
    std::erase_if(symbols, stays);
    if (symbols.empty()) return false;
    std::vector<Sizes> candidates;
    std::vector<std::vector<Dim>> tried;
    const auto consider = [&](std::vector<Dim> moving) {
      std::erase_if(moving, stays);
      if (std::ranges::any_of(tried, [&](const std::vector<Dim>& earlier) {
            return std::ranges::is_permutation(earlier, moving);
          }))
        return;
      tried.push_back(moving);
      if (Sizes moved = sizes; Move(moving, direction, moved))
        candidates.push_back(std::move(moved));
    };
    consider(symbols);
    for (const Dim symbol : symbols) {
      consider({symbol});
      consider(TiedTo(symbol, sizes));
    }
    if (candidates.empty())
      return symbols.size() > 1 && MoveAsOne(symbols, direction, sizes);
    sizes = *std::ranges::min_element(candidates, {}, [&](const Sizes& moved) {
      int collapsed = 0;
      double largest = 0;
      double total = 0;
      for (size_t i = 0; i < sizes.size(); ++i) {
        const double change =
            std::abs(static_cast<double>(moved[i].value) - sizes[i].value);
        largest = std::max(largest, change);
        total += change;
        collapsed += moved[i].value == 1 && sizes[i].value != 1;
      }
      return std::tuple(collapsed, largest, total);
    });
    return true;
  }

  // `symbol`, and those of its value that conditions link it to, as the lengths
  // of tokens and of their mask.
  std::vector<Dim> TiedTo(Dim symbol, const Sizes& sizes) const {
    std::vector<Dim> tied = {symbol};
    const std::optional<int64_t> value = EvaluateAt(symbol, sizes);
    for (size_t i = 0; i < tied.size() && value; ++i) {
      for (const Constraint& constraint : ConditionsOn({tied[i]})) {
        for (const Dim other : SymbolsOf(constraint.condition.indicator())) {
          if (EvaluateAt(other, sizes) == value &&
              std::ranges::count(tied, other) == 0)
            tied.push_back(other);
        }
      }
    }
    return tied;
  }

  // Gives `symbols` one value, starting from their mean: a fixed number of
  // patches may fit no image of the given proportions, but a square one.
  bool MoveAsOne(const std::vector<Dim>& symbols, int direction, Sizes& sizes) {
    int64_t mean = 0;
    for (const Dim symbol : symbols)
      mean += EvaluateAt(symbol, sizes).value_or(0) / std::ssize(symbols);
    Sizes moved = sizes;
    for (Size& size : moved) {
      if (std::ranges::count(symbols, size.symbol) != 0)
        size.value = std::max<int64_t>(mean, 1);
    }
    if (!Move(symbols, direction, moved)) return false;
    sizes = std::move(moved);
    return true;
  }

  // Moves `symbols`, in proportion, until every condition on them holds.
  bool Move(const std::vector<Dim>& symbols, int direction, Sizes& sizes) {
    Constraints concerned = ConditionsOn(symbols);
    const auto value_of = [&](Dim symbol) {
      return EvaluateAt(symbol, sizes).value_or(0);
    };
    const Dim leader = *std::ranges::max_element(symbols, {}, value_of);
    const int64_t start = value_of(leader);
    const Interval range = Intersect(facts_.Range(leader), {0, kFarthest});
    const int64_t end = direction > 0 ? range.max : range.min;
    const Line line(sizes, symbols, leader);
    int64_t value = direction > 0
                        ? std::max(std::min(start, kFarthest) + 1, range.min)
                        : std::min(start - 1, range.max);
    int64_t leaps = kLeapsPerTrial * limits::kSizeTrials;
    for (int64_t trial = 0;
         trial < limits::kSizeTrials && range.Contains(value);
         ++trial, value += direction) {
      ++trials_;
      std::optional<Sizes> moved = line.At(value);
      if (!moved) return false;
      const auto broken = std::ranges::find_if(
          concerned, [&](const Constraint& c) { return Refuses(c, *moved); });
      if (broken == concerned.end()) {
        sizes = *std::move(moved);
        return true;
      }
      const int64_t leaps_before = leaps;
      value = line.LastRefused(broken->condition, value, end, leaps);
      trials_ += leaps_before - leaps;
      // What refuses one value mostly refuses the next.
      if (broken != concerned.begin()) std::swap(*broken, concerned.front());
    }
    return false;
  }

  const absl::Span<const Constraint> conditions_;
  // The first attempt in which each symbol may move, if that is not 0.
  HashMap<Dim, size_t> tiers_;
  const size_t last_tier_;
  // The conditions on each symbol.
  HashMap<Dim, std::vector<size_t>> uses_;
  Facts facts_;
  int64_t trials_ = 0;
};

}  // namespace

bool BreaksAny(absl::Span<const Constraint> conditions,
               absl::Span<const Size> sizes) {
  return std::ranges::any_of(
      conditions, [&](const Constraint& c) { return Breaks(c, sizes); });
}

std::vector<Size> SmallestSizes(absl::Span<const Constraint> conditions) {
  return Searcher(conditions).Smallest();
}

NearestSizes FindNearestSizes(absl::Span<const Constraint> conditions,
                              absl::Span<const Size> given,
                              absl::Span<const std::vector<Dim>> kept) {
  Searcher searcher(conditions, kept);
  const Sizes sizes(given.begin(), given.end());
  return {searcher.Nearest(sizes, -1), searcher.Nearest(sizes, 1),
          searcher.trials()};
}

}  // namespace tshape
