#ifndef SHAPE_RULES_INTEGER_ARITHMETIC_H_
#define SHAPE_RULES_INTEGER_ARITHMETIC_H_

#include "shape/core/data_type.h"
#include "shape/infer/context.h"
#include "shape/rules/operation.h"
#include "shape/symbolic/dim.h"

namespace tshape::rules {

// The operation on elements of an integer or bool tensor; `b` is ignored if it
// takes one operand. Unknown where the result is undefined or has no formula.
Dim ComputeInteger(Context& c, Operation operation, DataType dtype, Dim a,
                   Dim b = 0);

// What a tensor of `dtype` holds for `integer`. A number wraps. A formula is
// assumed to fit 32 bits, and is otherwise unknown unless it provably fits.
Dim FitInteger(Context& c, DataType dtype, Dim integer);

}  // namespace tshape::rules

#endif  // SHAPE_RULES_INTEGER_ARITHMETIC_H_
