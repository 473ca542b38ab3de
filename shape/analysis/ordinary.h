#ifndef SHAPE_ANALYSIS_ORDINARY_H_
#define SHAPE_ANALYSIS_ORDINARY_H_

#include <vector>

#include "shape/infer/findings.h"
#include "shape/infer/inference.h"

namespace tshape {

// The runs that a model's author meant: no tensor is empty, no size is 1 just
// so that it broadcasts against a weight or a computed size, and an open number
// of channels is the one that a filter takes.
struct OrdinarySizes {
  // Solved. They imply the inference's own.
  std::vector<Constraint> constraints;
  // Whether the inference's own may admit further runs.
  bool are_narrower = false;
};

// `inference` has no error, and its constraints are solved.
OrdinarySizes FindOrdinarySizes(const Inference& inference);
// The same, where the caller has what FindNonEmptyConditions() gives.
OrdinarySizes FindOrdinarySizes(const Inference& inference,
                                const std::vector<Constraint>& non_empty);

}  // namespace tshape

#endif  // SHAPE_ANALYSIS_ORDINARY_H_
