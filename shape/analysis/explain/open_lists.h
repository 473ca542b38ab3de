#ifndef SHAPE_ANALYSIS_EXPLAIN_OPEN_LISTS_H_
#define SHAPE_ANALYSIS_EXPLAIN_OPEN_LISTS_H_

#include <vector>

#include "shape/analysis/explain/answers.h"
#include "shape/analysis/explain/calls.h"

namespace tshape::explain {

// Adds the tensor lists that a converter refuses because the shape that they
// declare for their items is not static. `calls` should have a symbol for each
// input size that the file leaves open.
void FindOpenLists(Calls& calls, std::vector<Refusal>& refusals);

}  // namespace tshape::explain

#endif  // SHAPE_ANALYSIS_EXPLAIN_OPEN_LISTS_H_
