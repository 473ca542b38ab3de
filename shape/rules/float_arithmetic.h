#ifndef SHAPE_RULES_FLOAT_ARITHMETIC_H_
#define SHAPE_RULES_FLOAT_ARITHMETIC_H_

#include "shape/core/data_type.h"
#include "shape/infer/context.h"
#include "shape/rules/operation.h"
#include "shape/symbolic/dim.h"

// Arithmetic on the elements of float tensors. A result is the kernel's to the
// last bit, or it is unknown: `ceil(h*0.6f)` is not `ceil(3*h/5)` at h = 25.
namespace tshape::rules {

// `b` is ignored if the operation takes one operand.
Dim ComputeFloat(Context& c, Operation operation, DataType dtype, Dim a,
                 Dim b = 0);

Dim IntegerToFloat(Dim integer, DataType to);
Dim FloatToFloat(Dim element, DataType from, DataType to);
// Rounds towards zero.
Dim FloatToInteger(Context& c, Dim element, DataType to);

}  // namespace tshape::rules

#endif  // SHAPE_RULES_FLOAT_ARITHMETIC_H_
