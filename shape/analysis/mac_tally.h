#ifndef SHAPE_ANALYSIS_MAC_TALLY_H_
#define SHAPE_ANALYSIS_MAC_TALLY_H_

#include <cstddef>
#include <cstdint>
#include <map>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/strings/string_view.h"
#include "shape/analysis/data_bounds.h"
#include "shape/core/hash_table.h"
#include "shape/infer/frame.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/facts.h"
#include "shape/symbolic/polynomial.h"

namespace tshape {

// Sums multiply-adds over loops and branches, in total and by operator type.
class MacTally {
 public:
  struct Added {
    // The node's multiply-adds over all trips of the enclosing loops, and on
    // one trip.
    Dim total;
    Dim each;
    absl::string_view why_unknown = {};
  };

  struct Sums {
    Polynomial total;
    std::map<int32_t, Polynomial> by_type;
  };

  // Of the branches that it is given, one runs.
  class Choice {
   public:
    explicit Choice(MacTally& tally) : tally_(tally) {}

    void AddBranch(absl::FunctionRef<void()> count);
    // Adds the most that they can make, for each type and in all.
    void TakeCostliest();

   private:
    MacTally& tally_;
    std::vector<Sums> branches_;
    // Whether a branch's count differs between the trips of a loop around it.
    bool varies_by_trip_ = false;
  };

  explicit MacTally(Facts& facts) : facts_(facts), bounds_(facts) {}

  // Adds a node that makes `macs` multiply-adds each time it runs. If its total
  // over the enclosing loops is unknown, nothing is added.
  Added Add(int32_t type, Dim macs);
  // Calls `count`, and counts whatever it adds once for each trip.
  void Repeat(const Trips& trips, absl::FunctionRef<void()> count);

  // A formula from inside a branch may be negative where that is not taken.
  Dim AtLeastZero(Dim macs);

  Dim Total() const { return sums_.total.ToDim(); }
  Dim OfType(int32_t type) { return sums_.by_type[type].ToDim(); }
  // As in Cost.
  bool is_worst_case() const { return is_worst_case_; }

 private:
  Dim Simplified(Dim dim);
  Dim Larger(Dim a, Dim b);
  absl::string_view WhyUnknown(Dim each);

  Facts& facts_;
  DataBounds bounds_;
  // The outermost first.
  std::vector<Trips> loops_;
  // Of the innermost open branch, or else of the model.
  Sums sums_;
  int open_branches_ = 0;
  // The outermost of `loops_` with whose trip a count in that branch varies.
  size_t first_varying_ = SIZE_MAX;
  HashMap<Dim, Dim> simplified_;
  bool is_worst_case_ = false;
};

}  // namespace tshape

#endif  // SHAPE_ANALYSIS_MAC_TALLY_H_
