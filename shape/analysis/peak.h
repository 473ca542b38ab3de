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
  // The positions of those that may be the greatest, starting with the one that
  // is where all symbols are large. Of equal ones, the first.
  std::vector<int32_t> candidates;
  // False if some that may be are left out, as unknown or as more than one
  // formula can hold. `value` is then at most the greatest.
  bool is_complete = true;
};

// The greatest of `values`, which are formulas of the inputs, or integers.
Peak FindPeak(absl::Span<const Dim> values, Facts& facts);

}  // namespace tshape

#endif  // SHAPE_ANALYSIS_PEAK_H_
