#ifndef SHAPE_RULES_PERMUTE_H_
#define SHAPE_RULES_PERMUTE_H_

#include <cstdint>

#include "shape/infer/context.h"
#include "shape/infer/shape.h"
#include "shape/infer/value.h"

// Operators that put the same elements in another order.
namespace tshape::rules {

// `order` has an item for each axis, which may count from the end. Where it may
// repeat an axis, that only warns.
Value Transpose(Context& c, const Value& input, const Dims& order,
                bool may_repeat);

// How often `axes` names each axis. Unknown if one of them is.
Dims CountAxes(Context& c, const Dims& axes, int rank);

// Reverses each axis whose flag is not 0.
Value Reverse(Context& c, const Value& input, const Dims& flags);

// Reverses the first lengths[i] steps of each item i of a batch. Leaves it to
// the caller to check the lengths' elements.
Value ReverseSequence(Context& c, const Value& input, const Value& lengths,
                      int64_t batch_axis, int64_t step_axis);

// `input`, with elements in an order that is not known.
Value Shuffled(const Value& input);

}  // namespace tshape::rules

#endif  // SHAPE_RULES_PERMUTE_H_
