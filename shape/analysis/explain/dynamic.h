#ifndef SHAPE_ANALYSIS_EXPLAIN_DYNAMIC_H_
#define SHAPE_ANALYSIS_EXPLAIN_DYNAMIC_H_

#include "shape/analysis/explain/answers.h"
#include "shape/analysis/explain/calls.h"

namespace tshape::explain {

// Simulates a runtime that prepares a function's nodes in order and then plans
// their memory. Sets `is_planned`, `dynamic` and `late_nodes`.
void FindDynamicTensors(Calls& calls, ModelExplanation& explanation);

}  // namespace tshape::explain

#endif  // SHAPE_ANALYSIS_EXPLAIN_DYNAMIC_H_
