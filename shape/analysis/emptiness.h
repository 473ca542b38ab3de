#ifndef SHAPE_ANALYSIS_EMPTINESS_H_
#define SHAPE_ANALYSIS_EMPTINESS_H_

#include <vector>

#include "shape/infer/findings.h"
#include "shape/infer/inference.h"

namespace tshape {

// The conditions, beyond the constraints, under which no tensor is empty. Each
// names the node whose output would otherwise be empty. They are not solved.
std::vector<Constraint> FindNonEmptyConditions(const Inference& inference);

}  // namespace tshape

#endif  // SHAPE_ANALYSIS_EMPTINESS_H_
