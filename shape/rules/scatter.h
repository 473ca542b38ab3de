#ifndef SHAPE_RULES_SCATTER_H_
#define SHAPE_RULES_SCATTER_H_

#include "shape/core/data_type.h"
#include "shape/infer/context.h"
#include "shape/infer/shape.h"
#include "shape/infer/value.h"
#include "shape/rules/indices.h"
#include "shape/symbolic/dim.h"

namespace tshape::rules {

// What an element becomes when an update lands on it.
using Combine = Dim (*)(Dim element, Dim update);
inline Dim Overwrite(Dim /*element*/, Dim update) { return update; }
inline Dim Accumulate(Dim element, Dim update) { return element + update; }

Value Zeros(Context& c, DataType dtype, const Shape& shape);

// Requires that `updates` is indices[:-1] + target[depth:], where the depth is
// indices[-1]. Returns the axes that coordinates address, target[:depth].
Shape RequireUpdates(Context& c, const Shape& target, const Shape& indices,
                     const Shape& updates);

// `target` after each slice of `updates` in turn has landed where the next
// `depth` of `indices` point. Only integers are combined by arithmetic.
Value Scattered(Context& c, const Value& target, const Value& indices,
                int depth, const Value& updates, Combine combine);

// Checks the operands of Scattered, and applies it.
Value ScatterNd(Context& c, const Value& target, const Value& indices,
                const Value& updates, Combine combine, Bounds bounds);

}  // namespace tshape::rules

#endif  // SHAPE_RULES_SCATTER_H_
