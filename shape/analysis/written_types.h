#ifndef SHAPE_ANALYSIS_WRITTEN_TYPES_H_
#define SHAPE_ANALYSIS_WRITTEN_TYPES_H_

#include "shape/infer/inference.h"

namespace tshape {

// In a typed graph, reports each tensor whose written type contradicts its
// inferred shape, unless an input of its node already has such a contradiction.
// It is an error if the inputs have exactly the module's argument types. It is
// a warning if the user gave more specific shapes, or if an operator involved
// has Operator::may_be_mistyped.
void CheckWrittenTypes(Inference& inference);

}  // namespace tshape

#endif  // SHAPE_ANALYSIS_WRITTEN_TYPES_H_
