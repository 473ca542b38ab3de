#ifndef SHAPE_ANALYSIS_DATA_BOUNDS_H_
#define SHAPE_ANALYSIS_DATA_BOUNDS_H_

#include "shape/core/hash_table.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/facts.h"

namespace tshape {

// Finds an upper bound on a formula that holds whatever the data is. The bound
// uses only the input symbols.
class DataBounds {
 public:
  explicit DataBounds(Facts& facts) : facts_(facts) {}

  // `dim` itself if the inputs decide it, and unknown if it has no bound.
  Dim Most(Dim dim) { return BoundsOf(dim).most; }

 private:
  struct Bounds {
    Dim least;
    Dim most;
  };

  Bounds BoundsOf(Dim dim);
  Bounds BoundsOfFormula(Dim dim);

  Facts& facts_;
  HashMap<Dim, Bounds> bounds_;
  int depth_ = 0;
};

}  // namespace tshape

#endif  // SHAPE_ANALYSIS_DATA_BOUNDS_H_
