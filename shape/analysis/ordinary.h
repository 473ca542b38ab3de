#ifndef SHAPE_ANALYSIS_ORDINARY_H_
#define SHAPE_ANALYSIS_ORDINARY_H_

#include <vector>

#include "shape/infer/findings.h"
#include "shape/infer/inference.h"

namespace tshape {

// The input sizes that a model's author meant, which are fewer than those at
// which it runs. No tensor is empty. No size is 1 just so that it broadcasts
// against a weight or a computed size. An open number of channels is the one
// that the filter takes, not a multiple of it.
struct OrdinarySizes {
  // Solved. They imply the inference's constraints.
  std::vector<Constraint> constraints;
  // Whether these may rule out sizes that the inference's constraints allow.
  bool are_narrower = false;
};

// `inference` has no error, and its constraints are solved.
OrdinarySizes FindOrdinarySizes(const Inference& inference);
// The same, for a caller that already has the result of
// FindNonEmptyConditions().
OrdinarySizes FindOrdinarySizes(const Inference& inference,
                                const std::vector<Constraint>& non_empty);

}  // namespace tshape

#endif  // SHAPE_ANALYSIS_ORDINARY_H_
