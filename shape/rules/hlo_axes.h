#ifndef SHAPE_RULES_HLO_AXES_H_
#define SHAPE_RULES_HLO_AXES_H_

#include "absl/strings/string_view.h"
#include "shape/infer/context.h"
#include "shape/infer/shape.h"

namespace tshape::rules {

// XLA and StableHLO name axes by lists of distinct integers, none negative.
// Each function requires that of `axes`, and gives up if the rank is unknown.

// The sizes at `axes`, in their order.
Shape SizesAt(Context& c, const Shape& shape, const Dims& axes);

// The sizes that are not at `axes`.
Shape SizesNotAt(Context& c, const Shape& shape, const Dims& axes);

// `sizes` at `axes`, and `others` in the places that remain.
Shape PlaceSizes(Context& c, const Shape& sizes, const Dims& axes,
                 const Shape& others = {});

// Requires that `list` has `count` items. `what` is a plural.
void RequireCount(Context& c, const Dims& list, int count,
                  absl::string_view what);

}  // namespace tshape::rules

#endif  // SHAPE_RULES_HLO_AXES_H_
