#include "shape/analysis/mac_tally.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/strings/string_view.h"
#include "shape/analysis/trip_sum.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/transform.h"

namespace tshape {

auto MacTally::Add(int32_t type, Dim macs) -> Added {
  const Dim each = Simplified(macs);
  Dim sum = each;
  for (size_t level = loops_.size(); level-- > 0;) {
    if (open_branches_ > 0 &&
        std::ranges::count(SymbolsOf(sum), loops_[level].index) > 0) {
      first_varying_ = std::min(first_varying_, level);
      sum = AtLeastZero(sum);
    }
    sum = SumOverTrips(sum, loops_[level]);
  }
  sum = Simplified(sum);
  const Added added = {bounds_.Most(sum),
                       IsKnownFromInputs(each) ? each : Dim::Unknown()};
  if (added.total.is_unknown())
    return {added.total, added.each, WhyUnknown(each)};
  is_worst_case_ |= added.total != sum;
  const Polynomial terms(added.total);
  sums_.total.Add(terms);
  sums_.by_type[type].Add(terms);
  return added;
}

absl::string_view MacTally::WhyUnknown(Dim each) {
  const std::vector<Dim> symbols = SymbolsOf(each);
  const auto is_known = [&](Dim symbol) {
    return !bounds_.Most(symbol).is_unknown() ||
           std::ranges::count(loops_, symbol, &Trips::index) > 0;
  };
  if (each.is_unknown() || !std::ranges::all_of(symbols, is_known))
    return "a size that it uses is unknown";
  for (const Trips& loop : loops_) {
    if (loop.count.is_unknown() ||
        !std::ranges::all_of(SymbolsOf(loop.count), is_known))
      return "the number of its trips is unknown";
  }
  return "its sum fits no formula, or overflows";
}

Dim MacTally::AtLeastZero(Dim macs) {
  return facts_.Proves(Ge(macs, 0)) ? macs : Max(macs, 0);
}

void MacTally::Repeat(const Trips& trips, absl::FunctionRef<void()> count) {
  if (trips.count == 1 && trips.index.is_unknown()) return count();
  loops_.push_back({Simplified(trips.count), trips.index});
  count();
  loops_.pop_back();
}

Dim MacTally::Simplified(Dim dim) {
  if (!dim.is_formula()) return dim;
  const auto [entry, is_new] = simplified_.try_emplace(dim);
  if (is_new) entry->second = facts_.Simplify(dim);
  return entry->second;
}

Dim MacTally::Larger(Dim a, Dim b) {
  if (facts_.Proves(Ge(a, b))) return a;
  return facts_.Proves(Ge(b, a)) ? b : Max(a, b);
}

void MacTally::Choice::AddBranch(absl::FunctionRef<void()> count) {
  Sums outer = std::exchange(tally_.sums_, {});
  const size_t varying = std::exchange(tally_.first_varying_, SIZE_MAX);
  ++tally_.open_branches_;
  count();
  --tally_.open_branches_;
  varies_by_trip_ |= tally_.first_varying_ < tally_.loops_.size();
  tally_.first_varying_ = std::min(tally_.first_varying_, varying);
  branches_.push_back(std::exchange(tally_.sums_, std::move(outer)));
}

// Each branch has been summed over all trips. If counts vary by trip, a run
// may take the costlier branch on each, and so exceed either sum.
void MacTally::Choice::TakeCostliest() {
  if (branches_.empty()) return;
  const auto combine = [&](Dim a, Dim b) {
    return varies_by_trip_ ? a + b : tally_.Larger(a, b);
  };
  const Dim first = branches_[0].total.ToDim();
  Dim total = first;
  std::map<int32_t, Dim> by_type;
  for (const Sums& branch : branches_) {
    if (&branch != branches_.data()) {
      const Dim other = branch.total.ToDim();
      tally_.is_worst_case_ |= varies_by_trip_ || other != first;
      total = combine(total, other);
    }
    for (const auto& [type, sum] : branch.by_type) {
      const auto [most, is_new] = by_type.try_emplace(type, sum.ToDim());
      if (!is_new) most->second = combine(most->second, sum.ToDim());
    }
  }
  tally_.sums_.total.Add(Polynomial(total));
  for (const auto& [type, most] : by_type)
    tally_.sums_.by_type[type].Add(Polynomial(most));
}

}  // namespace tshape
