#ifndef SHAPE_RULES_HLO_LAYOUT_H_
#define SHAPE_RULES_HLO_LAYOUT_H_

#include "shape/infer/context.h"
#include "shape/infer/shape.h"
#include "shape/symbolic/dim.h"

namespace tshape::rules {

// The axes of one operand of a general dot product.
struct HloDotAxes {
  Dims batch;
  Dims contracting;
};

Shape HloDot(Context& c, const Shape& lhs, const Shape& rhs,
             const HloDotAxes& lhs_axes, const HloDotAxes& rhs_axes);

// The shape that `count` inputs, from `first` on, must share.
Shape HloCommonShape(Context& c, int count, int first = 0);

// Of all the inputs.
Shape HloConcatenate(Context& c, Dim axis);

// Requires that each size of `operand` is 1, or that of `result` at its axis.
Shape HloBroadcastInDim(Context& c, const Shape& operand, const Dims& axes,
                        const Shape& result);

}  // namespace tshape::rules

#endif  // SHAPE_RULES_HLO_LAYOUT_H_
