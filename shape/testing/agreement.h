#ifndef SHAPE_TESTING_AGREEMENT_H_
#define SHAPE_TESTING_AGREEMENT_H_

#include <string>

#include "shape/infer/inference.h"
#include "shape/symbolic/transform.h"

namespace tshape {

// Inferring with symbols and then substituting must agree with inferring with
// those integers, errors included. `general` and `concrete` are of like graphs,
// and `sizes` gives the integers. Returns how they differ, or nothing.
std::string Disagreement(const Inference& general, const Inference& concrete,
                         Binding sizes);

}  // namespace tshape

#endif  // SHAPE_TESTING_AGREEMENT_H_
