#ifndef SHAPE_ANALYSIS_EXPLAIN_OPERANDS_H_
#define SHAPE_ANALYSIS_EXPLAIN_OPERANDS_H_

#include <vector>

#include "shape/analysis/explain/answers.h"
#include "shape/analysis/explain/calls.h"

namespace tshape::explain {

// Of every operator that runs. `general` is of the same model, with a symbol
// for each input size that the file does not fix.
std::vector<SizeOperand> ClassifySizeOperands(Calls& calls, Calls& general);

}  // namespace tshape::explain

#endif  // SHAPE_ANALYSIS_EXPLAIN_OPERANDS_H_
