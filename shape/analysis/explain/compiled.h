#ifndef SHAPE_ANALYSIS_EXPLAIN_COMPILED_H_
#define SHAPE_ANALYSIS_EXPLAIN_COMPILED_H_

#include <vector>

#include "shape/analysis/explain/answers.h"
#include "shape/analysis/explain/calls.h"
#include "shape/infer/inference.h"
#include "shape/infer/registry.h"

namespace tshape::explain {

// Adds the first few nodes that the compiler refuses, in the functions that
// must be compiled. Branches are not checked, since the compiler may drop one.
void FindCompilerRefusals(Calls& calls, std::vector<Refusal>& refusals);

// Adds a warning for each of those.
void WarnOfCompilerRefusals(Inference& inference, const Registry& registry);

}  // namespace tshape::explain

#endif  // SHAPE_ANALYSIS_EXPLAIN_COMPILED_H_
