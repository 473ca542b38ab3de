#ifndef SHAPE_RULES_HLO_AXES_H_
#define SHAPE_RULES_HLO_AXES_H_

#include "shape/infer/shape.h"
#include "shape/rules/hlo_clause.h"

namespace tshape::rules {

// XLA and StableHLO name axes by lists of distinct integers, none negative.
// Each function requires that of `axes`, and gives up if the rank is unknown.

// The sizes at `axes`, in their order.
Shape SizesAt(Clause clause, const Shape& shape, const Dims& axes);

// The sizes that are not at `axes`.
Shape SizesNotAt(Clause clause, const Shape& shape, const Dims& axes);

// `sizes` at `axes`, and `others` in the places that remain.
Shape PlaceSizes(Clause clause, const Shape& sizes, const Dims& axes,
                 const Shape& others = {});

// Requires that `axes` ascend.
void RequireSorted(Clause clause, const Dims& axes);

}  // namespace tshape::rules

#endif  // SHAPE_RULES_HLO_AXES_H_
