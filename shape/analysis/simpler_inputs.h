#ifndef SHAPE_ANALYSIS_SIMPLER_INPUTS_H_
#define SHAPE_ANALYSIS_SIMPLER_INPUTS_H_

#include <vector>

#include "shape/infer/inference.h"

namespace tshape {

// Suggests input shapes that make a constraint on several inputs always hold,
// by giving an input the symbols of another of the same rank. For [a,s] and
// [b,t] with `s == t`, it suggests [b,s]. Returns only the inputs that change.
std::vector<PortInfo> SimplerInputs(const Inference& inference);

}  // namespace tshape

#endif  // SHAPE_ANALYSIS_SIMPLER_INPUTS_H_
