#ifndef SHAPE_ANALYSIS_SIZE_SEARCH_H_
#define SHAPE_ANALYSIS_SIZE_SEARCH_H_

#include <cstdint>
#include <vector>

#include "absl/types/span.h"
#include "shape/analysis/size_values.h"
#include "shape/infer/findings.h"
#include "shape/symbolic/dim.h"

// Searches for sizes that meet conditions. The search satisfies the last
// condition first, so put those on several symbols last.
namespace tshape {

// The least value of each symbol, leaving out those that can be 1. Empty if the
// least values, found one symbol at a time, do not meet the conditions
// together.
std::vector<Size> SmallestSizes(absl::Span<const Constraint> conditions);

// New values for the symbols that have to change. A list is empty if no valid
// sizes were found in that direction.
struct NearestSizes {
  std::vector<Size> below;
  std::vector<Size> above;
  // How many values and ranges the search tried.
  int64_t trials = 0;
};

bool BreaksAny(absl::Span<const Constraint> conditions,
               absl::Span<const Size> sizes);

// A symbol of one of the lists in `kept` changes only where the others do not
// help. Those of the first list give way first.
NearestSizes FindNearestSizes(absl::Span<const Constraint> conditions,
                              absl::Span<const Size> given,
                              absl::Span<const std::vector<Dim>> kept);

}  // namespace tshape

#endif  // SHAPE_ANALYSIS_SIZE_SEARCH_H_
