#ifndef SHAPE_RULES_HLO_ARITHMETIC_H_
#define SHAPE_RULES_HLO_ARITHMETIC_H_

#include "shape/infer/context.h"
#include "shape/infer/value.h"
#include "shape/rules/operation.h"

// XLA's arithmetic, in which programs compute their own sizes.
//
// It has only a division that truncates. JAX floors by correcting the quotient
// or the remainder with a select, and those steps, taken one by one, would give
// a formula that nobody can read. So a symbolic quotient or remainder keeps its
// two operands as its parts, from which the select tells that it is that
// correction.
namespace tshape::rules {

// As Binary(), but no element is an error: a division by zero is just unknown.
Value HloBinary(Context& c, Operation operation, const Value& a,
                const Value& b);

// As Choose().
Value HloSelect(Context& c, const Value& condition, const Value& on_true,
                const Value& on_false);

}  // namespace tshape::rules

#endif  // SHAPE_RULES_HLO_ARITHMETIC_H_
