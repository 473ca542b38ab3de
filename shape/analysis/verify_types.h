#ifndef SHAPE_ANALYSIS_VERIFY_TYPES_H_
#define SHAPE_ANALYSIS_VERIFY_TYPES_H_

#include "absl/status/status.h"
#include "shape/graph/graph.h"
#include "shape/infer/registry.h"

namespace tshape {

// Checks a typed graph as MLIR's verifier would. Each function and region is
// inferred with the types written for its arguments, whether or not it ever
// runs. Returns the first error, with the code kFailedPrecondition.
absl::Status VerifyTypes(Graph graph, const Registry& registry);

}  // namespace tshape

#endif  // SHAPE_ANALYSIS_VERIFY_TYPES_H_
