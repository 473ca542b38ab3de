#ifndef SHAPE_RULES_FORWARD_H_
#define SHAPE_RULES_FORWARD_H_

#include "shape/infer/context.h"

namespace tshape::rules {

// Whole rules that pass on all that is known of their inputs.

// Each output is the input at its position.
void Forward(Context& c);

// The output is a variant that holds every input.
void Tuple(Context& c);

}  // namespace tshape::rules

#endif  // SHAPE_RULES_FORWARD_H_
