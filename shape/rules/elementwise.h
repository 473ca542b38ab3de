#ifndef SHAPE_RULES_ELEMENTWISE_H_
#define SHAPE_RULES_ELEMENTWISE_H_

#include "shape/core/data_type.h"
#include "shape/infer/context.h"
#include "shape/infer/value.h"
#include "shape/rules/operation.h"
#include "shape/symbolic/dim.h"

// Operators that work on each element by itself. They follow the elements of
// small tensors, and the extremes of large ones.
namespace tshape::rules {

// The operation on elements of any type.
Dim Compute(Context& c, Operation operation, DataType dtype, Dim a, Dim b = 0);

// The element that stands for a small whole number.
Dim ElementFor(Context& c, DataType dtype, int number);

// Whole rules, for operators whose elements are not followed: the output has
// the shape of input 0, of inputs 0 and 1 broadcast, or of all inputs alike.
void SameShape(Context& c);
void BroadcastShape(Context& c);
void CommonShape(Context& c);

Value Unary(Context& c, Operation operation, const Value& x);
// Broadcasts. Requires that no integer is divided by zero or raised to a
// negative power.
Value Binary(Context& c, Operation operation, const Value& a, const Value& b);
// `operation` between each element and a number.
Value WithNumber(Context& c, Operation operation, const Value& x, int number);
Value Clamp(Context& c, const Value& x, int least, int greatest);
Value Cast(Context& c, const Value& x, DataType to);

// Whole rules, of input 0.
template <Operation kOperation>
void Unary(Context& c) {
  c.Set(0, Unary(c, kOperation, c.input(0)));
}
void CastToOutputType(Context& c);

// The sum of all the inputs, which must have one shape.
Value AddInputs(Context& c);

// Broadcasts all three.
Value Choose(Context& c, const Value& condition, const Value& a,
             const Value& b);
// `a` and `b` have one shape. The condition has it too, or is a scalar, or is a
// vector that chooses along their first axis.
Value ChooseRows(Context& c, const Value& condition, const Value& a,
                 const Value& b);

}  // namespace tshape::rules

#endif  // SHAPE_RULES_ELEMENTWISE_H_
