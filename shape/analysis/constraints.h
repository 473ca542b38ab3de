#ifndef SHAPE_ANALYSIS_CONSTRAINTS_H_
#define SHAPE_ANALYSIS_CONSTRAINTS_H_

#include <vector>

#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "shape/graph/graph.h"
#include "shape/infer/engine.h"
#include "shape/infer/findings.h"
#include "shape/infer/inference.h"
#include "shape/infer/registry.h"
#include "shape/symbolic/condition.h"

namespace tshape {

// Replaces the constraints by the fewest and simplest that are equivalent, and
// simplifies the shapes under them. If no size meets them, that is an error. A
// constraint that depends on data is dropped, and makes the result incomplete.
void SolveConstraints(Inference& inference);

// Likewise, but for the constraints alone; it simplifies no shapes.
void SolveConstraints(Findings& findings);

std::vector<Condition> ConditionsOf(absl::Span<const Constraint> constraints);

// Infer(), and then SolveConstraints().
absl::StatusOr<Inference> InferAndSolve(const Graph& graph,
                                        const Registry& registry,
                                        Question question);

}  // namespace tshape

#endif  // SHAPE_ANALYSIS_CONSTRAINTS_H_
