#ifndef SHAPE_ANALYSIS_TRIP_SUM_H_
#define SHAPE_ANALYSIS_TRIP_SUM_H_

#include "shape/infer/frame.h"
#include "shape/symbolic/dim.h"

namespace tshape {

// The sum of `each` over a loop's trips. Unknown unless `each` is a polynomial
// of the trip's index, as `n*(index + 1)` is for a cache that grows by a row.
Dim SumOverTrips(Dim each, const Trips& trips);

}  // namespace tshape

#endif  // SHAPE_ANALYSIS_TRIP_SUM_H_
