// The first trip is inferred exactly, and its requirements become the loop's.
// Comparing the variables before and after it gives a guess that each size and
// integer is `initial + step*trip`. Silent passes then prove the guess by
// induction, or weaken it until it holds. Finally the loop's condition, now a
// formula of `trip`, gives the number of trips.

#include "shape/infer/loop.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "absl/types/span.h"
#include "shape/core/hash_table.h"
#include "shape/core/limits.h"
#include "shape/infer/environment.h"
#include "shape/infer/join.h"
#include "shape/infer/ledger.h"
#include "shape/infer/resource.h"
#include "shape/infer/value.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/expr.h"
#include "shape/symbolic/interval.h"
#include "shape/symbolic/polynomial.h"
#include "shape/symbolic/transform.h"

namespace tshape {
namespace {

using Values = std::vector<Value>;

class LoopInference {
 public:
  LoopInference(Environment& environment, absl::Span<const Value> initial,
                const LoopCode& code)
      : env_(environment),
        code_(code),
        initial_(initial.begin(), initial.end()),
        failures_before_(environment.ledger.failures()),
        trip_(environment.arena.Fresh(SymbolKind::kOpaque)),
        first_symbol_(trip_.expr().last_symbol) {}

  Values Run() {
    entered_ = env_.facts.Simplify(code_.test(initial_));
    if (HasFailed()) return Failed();
    const bool may_run = env_.ledger.Guarded(entered_, [this] {
      after_first_ = code_.step(initial_);
      general_ = ZipAll(initial_, after_first_, [this](Role role, auto dims) {
        return Guess(role, dims[0], dims[1]);
      });
    });
    if (!may_run) return HasFailed() ? Failed() : initial_;

    for (int round = 0; TryGeneralTrip(); ++round) {
      if (round < limits::kLoopWeakenings) continue;
      for (Value& value : general_) Escape(std::exchange(value, {}));
    }
    const Dim trips = trip_count_ = CountTrips();
    Values result = ValuesAfter(trips);

    const bool worth_following =
        (is_vague_ || !is_counted_) && RangeOf(trips).min <= limits::kLoopSteps;
    const bool follows = worth_following && entered_.is_true();
    std::optional<Values> followed = follows ? FollowEachTrip() : std::nullopt;
    const bool may_settle = !followed && is_vague_ && !HasFailed();
    const bool tried_settling = may_settle && TrySettledShapes();
    if (tried_settling) result = ValuesAfter(trips);
    const bool checks_last =
        !followed && is_open_ && is_counted_ && !HasFailed();
    const bool may_be_endless = !Varies(goes_on_.indicator());
    if (!followed && (is_open_ || may_be_endless))
      env_.ledger.MarkIncomplete(Gap::Reason::kLaterTrips);
    if (checks_last) CheckLastTrip(trips);
    const bool checks_early = !follows && is_open_ && !is_counted_ &&
                              IsKnownFromInputs(entered_.indicator());
    if (checks_early)
      env_.ledger.Guarded(entered_, [&] { CheckTripsFrom(1, after_first_); });
    if (HasFailed()) return Failed();
    if (follows || tried_settling || checks_last || checks_early)
      TryGeneralTrip();
    return followed ? *std::move(followed) : result;
  }

  Trips trips() const { return {trip_count_, trip_}; }

 private:
  bool HasFailed() const { return env_.ledger.failures() != failures_before_; }
  Values Failed() const { return Values(initial_.size(), Value::Failed()); }
  bool Varies(Dim dim) const {
    return dim.is_unknown() || HasSymbolSince(dim, first_symbol_);
  }

  Values ZipAll(const Values& a, const Values& b, DimCombiner combine) {
    Values zipped;
    for (int i = 0; i < a.size(); ++i) {
      // A variable that gets no next value is unknown.
      const Value other = i < b.size() && b[i].is_live() ? b[i] : Value();
      zipped.push_back(Zip({a[i], other}, combine, env_.pool));
    }
    return zipped;
  }

  // A wildcard, for a size or element that may have any value on each trip.
  Dim Anything(Role role) {
    return role == Role::kSize
               ? *wildcards_.insert(env_.arena.Fresh(SymbolKind::kOpaque)).first
               : Dim::Unknown();
  }

  bool ProvesEqual(Role role, Dim a, Dim b) {
    return a == b || (role != Role::kFloat && env_.facts.Proves(Eq(a, b)));
  }

  Dim Guess(Role role, Dim initial, Dim next) {
    if (initial.is_unknown() || next.is_unknown()) return Dim::Unknown();
    if (ProvesEqual(role, initial, next)) return initial;
    if (role == Role::kFloat || role == Role::kBool) return Dim::Unknown();
    const Dim step = DefinedEverywhere(env_.facts.Simplify(next - initial));
    return Varies(step) ? Anything(role) : initial + step * trip_;
  }

  Dim Weaken(Role role, Dim general, Dim next) {
    if (general.is_unknown() || next.is_unknown()) return Dim::Unknown();
    if (wildcards_.contains(general)) return general;
    const Dim expected = Substitute(general, trip_, trip_ + 1);
    return ProvesEqual(role, expected, next) ? general : Anything(role);
  }

  // Returns whether the guess had to be weakened.
  bool TryGeneralTrip() {
    Values weakened;
    is_open_ = env_.ledger
                   .Silently([&] {
                     goes_on_ = env_.facts.Simplify(code_.test(general_));
                     env_.facts.Assume(goes_on_);
                     after_general_ = code_.step(general_);
                     if (env_.ledger.failures() != 0) {
                       goes_on_ = Condition::Unknown();
                       after_general_.clear();
                       env_.ledger.MarkIncomplete();
                     }
                     weakened = ZipAll(general_, after_general_,
                                       [this](Role role, auto dims) {
                                         return Weaken(role, dims[0], dims[1]);
                                       });
                   })
                   .open;
    const Values before = std::exchange(general_, weakened);
    return !std::ranges::equal(before, general_, Identical);
  }

  // Some shapes change on the first trip and then stay, as when [1] is
  // broadcast to [n]. They fit no `initial + step*trip`, but are known after
  // any trip. Returns whether it inferred a trip to check that.
  bool TrySettledShapes() {
    if (after_general_.size() != general_.size() ||
        after_first_.size() != general_.size())
      return false;
    const auto is_known = [this](const Value& value) {
      return value.is_live() && value.ranked() && value.contents == nullptr &&
             std::ranges::none_of(value.dims(),
                                  [this](Dim size) { return Varies(size); });
    };
    Values later = general_;
    std::vector<int> settled;
    for (int i = 0; i < later.size(); ++i) {
      const Value& last = after_general_[i];
      if (!is_known(after_first_[i]) || FitsAFormula(last)) continue;
      later[i] = Value(general_[i].dtype, after_first_[i].shape(), env_.pool);
      settled.push_back(i);
    }
    if (settled.empty()) return false;
    bool stays = false;
    const Ledger::Outcome outcome = env_.ledger.Silently([&] {
      env_.facts.Assume(entered_);
      const Values next = code_.step(later);
      stays = std::ranges::all_of(settled, [&](int i) {
        return i < next.size() && is_known(next[i]) &&
               std::ranges::equal(
                   later[i].dims(), next[i].dims(),
                   [this](Dim a, Dim b) {
                     return ProvesEqual(Role::kSize, a, b);
                   });
      });
    });
    if (!stays || outcome.failed) return true;
    for (const int i : settled) after_general_[i] = later[i];
    return true;
  }

  // Whether each size is a formula of `trip_` and of symbols from before the
  // loop.
  bool FitsAFormula(const Value& value) const {
    return value.ranked() && std::ranges::none_of(value.dims(), [&](Dim size) {
             return size.is_unknown() ||
                    HasSymbolSince(size, first_symbol_ + 1);
           });
  }

  // The first trip on which `conjunct` is false, given that it starts true.
  Dim FirstTripWithout(Dim conjunct) {
    if (!conjunct.is_formula() || Is(conjunct, ExprKind::kAny))
      return Dim::Unknown();
    const Expr& comparison = conjunct.expr();
    const std::optional<Linear> linear =
        AsLinear(comparison.operands[0], trip_);
    if (!linear || Varies(linear->slope) || Varies(linear->rest))
      return Dim::Unknown();
    if (comparison.kind == ExprKind::kIsNonNegative &&
        env_.facts.Proves(Lt(linear->slope, 0))) {
      return FloorDiv(linear->rest, -linear->slope) + 1;
    }
    if (comparison.kind == ExprKind::kIsZero && linear->slope.is_constant() &&
        linear->rest == 0)
      return 1;
    const Dim root = -linear->rest * linear->slope;
    const bool hits_root =
        Abs(linear->slope) == 1 && env_.facts.Proves(Ge(root, 0));
    return comparison.kind == ExprKind::kIsNonZero && hits_root
               ? root
               : Dim::Unknown();
  }

  Dim CountTrips() {
    std::optional<Dim> bound;
    Condition starts = true;
    is_counted_ = true;
    const Dim indicator = goes_on_.indicator();
    for (const Dim conjunct : ConjunctsOf(indicator)) {
      if (!Varies(conjunct)) {
        starts = starts && Condition::FromIndicator(conjunct);
      } else if (const Dim limit = Max(FirstTripWithout(conjunct), 0);
                 !limit.is_unknown()) {
        bound = Min(bound.value_or(limit), limit);
      } else {
        is_counted_ = false;
      }
    }
    const Dim most =
        bound ? env_.facts.Simplify(Select(starts, *bound, 0)) : Dim::Unknown();
    is_counted_ = is_counted_ && !most.is_unknown();
    return is_counted_
               ? most
               : env_.arena.Fresh(SymbolKind::kData,
                                  Interval::AtLeast(entered_.is_true() ? 1 : 0),
                                  most);
  }

  // `value` with `trip` in place of `trip_`. Sizes and elements that use a
  // symbol made inside the loop become unknown.
  Value OnTrip(const Value& value, Dim trip) {
    const auto at_trip = [&](Role role, absl::Span<const Dim> dims) {
      const bool is_lost = HasSymbolSince(
          dims[0], role == Role::kFloat ? first_symbol_ : first_symbol_ + 1);
      return is_lost ? Dim::Unknown() : Substitute(dims[0], trip_, trip);
    };
    return Zip({value}, at_trip, env_.pool);
  }

  Values ValuesAfter(Dim trips) {
    Values result;
    for (int i = 0; i < general_.size(); ++i) {
      const Value last =
          i < after_general_.size() && after_general_[i].is_live()
              ? after_general_[i]
              : Value();
      bool is_vague = general_[i].rank != last.rank ||
                      (initial_[i].ranked() && !general_[i].ranked());
      Zip(
          {general_[i], last},
          [&](Role role, absl::Span<const Dim> dims) {
            is_vague |= wildcards_.contains(dims[0]) ||
                        (role == Role::kInteger && dims[0].is_unknown());
            return dims[0];
          },
          env_.pool);
      is_vague_ |= is_vague || (initial_[i].ranked() && !last.ranked());
      // The last trip's result may be known even where no one formula fits
      // every trip.
      const Condition entered =
          Varies(entered_.indicator()) ? Condition::Unknown() : entered_;
      if (!is_vague) {
        result.push_back(OnTrip(general_[i], trips));
      } else if (entered.is_true()) {
        result.push_back(OnTrip(last, trips - 1));
      } else {
        result.push_back(Join(entered, OnTrip(last, trips - 1), initial_[i],
                              env_.facts, env_.pool));
      }
    }
    return result;
  }

  std::optional<Values> FollowEachTrip() {
    Values values = after_first_;
    for (int trip = 1; trip <= limits::kLoopSteps && !env_.IsExhausted();
         ++trip) {
      const Condition goes_on = env_.facts.Simplify(code_.test(values));
      if (goes_on.is_false()) {
        trip_count_ = trip;
        return values;
      }
      if (!goes_on.is_true() || HasFailed()) break;
      values = code_.step(values);
      if (HasFailed()) break;
    }
    return std::nullopt;
  }

  // Checks the next few trips one by one. Each is guarded by the loop's
  // condition, so its requirements apply only at the sizes that reach it.
  void CheckTripsFrom(int trip, const Values& values) {
    if (trip == limits::kCheckedTrips || env_.IsExhausted() || HasFailed())
      return;
    const Condition goes_on = env_.facts.Simplify(code_.test(values));
    if (!IsKnownFromInputs(goes_on.indicator())) return;
    env_.ledger.Guarded(goes_on,
                        [&] { CheckTripsFrom(trip + 1, code_.step(values)); });
  }

  // A value that grows with each trip, such as an index, is most likely to fail
  // on the last one.
  void CheckLastTrip(Dim trips) {
    env_.ledger.Guarded(Ge(trips, 2), [&] {
      Values values;
      for (const Value& value : general_)
        values.push_back(OnTrip(value, trips - 1));
      code_.test(values);
      code_.step(values);
    });
  }

  Environment& env_;
  const LoopCode& code_;
  const Values initial_;
  const int64_t failures_before_;
  // The number of the trip, from 0. This symbol, and each one made after it,
  // may differ from trip to trip.
  const Dim trip_;
  const int32_t first_symbol_;

  Dim trip_count_ = 0;
  Condition entered_ = false;
  Values after_first_;
  // These three describe an arbitrary trip: the variables at its start, the
  // condition under which it is made, and the variables at its end.
  Values general_;
  Condition goes_on_ = false;
  Values after_general_;
  HashSet<Dim> wildcards_;

  // Some trip may have requirements that the first did not.
  bool is_open_ = false;
  bool is_counted_ = false;
  // Some variable fits no formula of the trip.
  bool is_vague_ = false;
};

}  // namespace

LoopResult InferLoop(Environment& environment, absl::Span<const Value> initial,
                     const LoopCode& code) {
  int32_t& first_loop_symbol = environment.resources.first_loop_symbol;
  const int32_t outer = first_loop_symbol;
  first_loop_symbol = std::min(outer, environment.arena.symbol_count());
  LoopInference loop(environment, initial, code);
  Values values = loop.Run();
  first_loop_symbol = outer;
  return {std::move(values), loop.trips()};
}

}  // namespace tshape
