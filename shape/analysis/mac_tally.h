#ifndef SHAPE_ANALYSIS_MAC_TALLY_H_
#define SHAPE_ANALYSIS_MAC_TALLY_H_

#include <cstdint>
#include <map>
#include <optional>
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

// Sums multiply-adds over loops and branches, in all and by operator type.
class MacTally {
 public:
  struct Added {
    // Over all the trips of the open loops, and on any one of them.
    Dim total;
    Dim each;
    absl::string_view why_unknown = {};
  };

  // Of the branches that it is given, one runs.
  class Choice {
   public:
    explicit Choice(MacTally& tally) : tally_(tally) {}

    void AddBranch(absl::FunctionRef<void()> count);
    // Adds the most that any branch makes, for each type and in all.
    void TakeCostliest();

   private:
    MacTally& tally_;
    std::optional<Dim> total_;
    std::map<int32_t, Dim> by_type_;
  };

  explicit MacTally(Facts& facts) : facts_(facts), bounds_(facts) {}

  // Adds a node that makes `macs` each time it runs, unless the total is
  // unknown.
  Added Add(int32_t type, Dim macs);
  // What `count` adds is made on each of the trips.
  void Repeat(const Trips& trips, absl::FunctionRef<void()> count);

  Dim Total() const { return sums_.total.ToDim(); }
  Dim OfType(int32_t type) { return sums_.by_type[type].ToDim(); }
  // As in Cost.
  bool is_worst_case() const { return is_worst_case_; }

 private:
  struct Sums {
    Polynomial total;
    std::map<int32_t, Polynomial> by_type;
  };

  Dim Simplified(Dim dim);
  Dim Larger(Dim a, Dim b);

  Facts& facts_;
  DataBounds bounds_;
  // The outermost first.
  std::vector<Trips> loops_;
  // Of the innermost open branch, or else of the model.
  Sums sums_;
  HashMap<Dim, Dim> simplified_;
  bool is_worst_case_ = false;
};

}  // namespace tshape

#endif  // SHAPE_ANALYSIS_MAC_TALLY_H_
