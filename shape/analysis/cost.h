#ifndef SHAPE_ANALYSIS_COST_H_
#define SHAPE_ANALYSIS_COST_H_

#include <cstdint>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "shape/analysis/places.h"
#include "shape/infer/inference.h"
#include "shape/infer/registry.h"
#include "shape/symbolic/dim.h"

namespace tshape {

// A model's parameters, and the multiply-adds of one run, as integers or as
// formulas of its inputs. The inference must outlive it.
struct Cost {
  struct Counts {
    Dim macs = 0;
    Dim parameters = 0;
  };

  // One node, over all the trips of the loops around it. A weight that several
  // nodes share counts for the first that uses it. Either count may be unknown.
  struct Operator : Counts {
    Places::Step step;
    // Its multiply-adds on one trip, if they are the same on each.
    Dim macs_each = Dim::Unknown();
    // Why a count is unknown; empty if both are known.
    absl::string_view unknown;
  };

  // The known counts of the nodes of one operator type.
  struct Type : Counts {
    absl::string_view op;
    int64_t operators = 0;
    // How many of them have a count that is unknown.
    int64_t unknown = 0;
  };

  // The sums of the counts that are known. A sum is itself unknown only if it
  // overflows, or is too long for a formula.
  Counts total;
  // Whether the counts are upper bounds. They are if the data decides a size or
  // a number of trips, or which of several branches runs.
  bool is_worst_case = false;
  // In the order of their first nodes.
  std::vector<Type> types;
  // In the order of the run. Those whose counts are both 0 are left out.
  std::vector<Operator> operators;
  Places places;
};

// Fails if the inference has errors, or the model's run is past a limit.
absl::StatusOr<Cost> CountCost(const Inference& inference,
                               const Registry& registry);

}  // namespace tshape

#endif  // SHAPE_ANALYSIS_COST_H_
