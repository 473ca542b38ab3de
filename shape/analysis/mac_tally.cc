#include "shape/analysis/mac_tally.h"

#include <cstdint>
#include <utility>

#include "absl/functional/function_ref.h"
#include "shape/analysis/trip_sum.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/transform.h"

namespace tshape {

auto MacTally::Add(int32_t type, Dim macs) -> Added {
  const Dim each = Simplified(macs);
  Dim sum = each;
  for (auto loop = loops_.rbegin(); loop != loops_.rend(); ++loop)
    sum = SumOverTrips(sum, *loop);
  sum = Simplified(sum);
  const Added added = {bounds_.Most(sum),
                       IsKnownFromInputs(each) ? each : Dim::Unknown()};
  if (added.total.is_unknown()) {
    return {added.total, added.each,
            !bounds_.Most(each).is_unknown()
                ? "the number of its trips is unknown"
                : "a size of its operands is unknown"};
  }
  is_worst_case_ |= added.total != sum;
  const Polynomial terms(added.total);
  sums_.total.Add(terms);
  sums_.by_type[type].Add(terms);
  return added;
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
  count();
  const Sums branch = std::exchange(tally_.sums_, std::move(outer));
  const Dim total = branch.total.ToDim();
  tally_.is_worst_case_ |= total_.value_or(total) != total;
  total_ = tally_.Larger(total_.value_or(total), total);
  for (const auto& [type, sum] : branch.by_type) {
    Dim& most = by_type_.try_emplace(type, sum.ToDim()).first->second;
    most = tally_.Larger(most, sum.ToDim());
  }
}

void MacTally::Choice::TakeCostliest() {
  tally_.sums_.total.Add(Polynomial(total_.value_or(0)));
  for (const auto& [type, most] : by_type_)
    tally_.sums_.by_type[type].Add(Polynomial(most));
}

}  // namespace tshape
