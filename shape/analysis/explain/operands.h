#ifndef SHAPE_ANALYSIS_EXPLAIN_OPERANDS_H_
#define SHAPE_ANALYSIS_EXPLAIN_OPERANDS_H_

#include <vector>

#include "shape/analysis/explain/answers.h"
#include "shape/analysis/explain/calls.h"

namespace tshape::explain {

// Classifies the size operands of every operator that runs. `general` is an
// inference of the same model with a symbol for each input size that the file
// does not fix. It tells a true constant from one that follows from the inputs'
// shapes.
std::vector<SizeOperand> ClassifySizeOperands(Calls& calls, Calls& general);

}  // namespace tshape::explain

#endif  // SHAPE_ANALYSIS_EXPLAIN_OPERANDS_H_
