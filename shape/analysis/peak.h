#ifndef SHAPE_ANALYSIS_PEAK_H_
#define SHAPE_ANALYSIS_PEAK_H_

#include <cstdint>
#include <vector>

#include "absl/types/span.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/facts.h"

namespace tshape {

struct Peak {
  Dim value = 0;
  // The positions of the values that may be the greatest, depending on the
  // symbols. The one that is greatest for large symbols comes first. Of equal
  // values, only the first is listed.
  std::vector<int32_t> candidates;
  // False if a possible candidate was left out, because it is unknown or the
  // formula grew too long. `value` is then a lower bound.
  bool is_complete = true;
};

// The greatest of `values`, which are formulas of the inputs, or integers.
Peak FindPeak(absl::Span<const Dim> values, Facts& facts);

}  // namespace tshape

#endif  // SHAPE_ANALYSIS_PEAK_H_
