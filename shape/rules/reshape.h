#ifndef SHAPE_RULES_RESHAPE_H_
#define SHAPE_RULES_RESHAPE_H_

#include "shape/core/data_type.h"
#include "shape/infer/context.h"
#include "shape/infer/shape.h"
#include "shape/infer/value.h"
#include "shape/symbolic/dim.h"

// Operators that give the same elements another shape, or tell the shape.
namespace tshape::rules {

// Integer tensors that hold the shape, the rank and the number of elements.
Value ShapeOf(Context& c, const Value& input);
Value RankOf(Context& c, const Value& input);
Value SizeOf(Context& c, const Value& input);

// One size of `target` may be -1. Where another is 0, the -1 is resolved as if
// every 0, of the input too, were 1.
Value Reshape(Context& c, const Value& input, const Dims& target);

// Without `axes`, drops every size that is 1.
Value Squeeze(Context& c, const Value& input, const Dims& axes);

Value ExpandDims(Context& c, const Value& input, Dim axis);

// A narrower type adds an axis, and a wider one takes the last.
Value Bitcast(Context& c, const Value& input, DataType dtype);

}  // namespace tshape::rules

#endif  // SHAPE_RULES_RESHAPE_H_
