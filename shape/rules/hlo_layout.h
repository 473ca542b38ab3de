#ifndef SHAPE_RULES_HLO_LAYOUT_H_
#define SHAPE_RULES_HLO_LAYOUT_H_

#include "shape/infer/context.h"
#include "shape/infer/shape.h"
#include "shape/infer/value.h"
#include "shape/rules/hlo_clause.h"

namespace tshape::rules {

// The axes of one operand of a general dot product.
struct HloDotAxes {
  Dims batch;
  Dims contracting;
};

Shape HloDot(Context& c, const Shape& lhs, const Shape& rhs,
             const HloDotAxes& lhs_axes, const HloDotAxes& rhs_axes);

// The shape that `count` inputs, from `first` on, must share.
Shape HloCommonShape(Clause clause, int count, int first = 0);

// Requires that each size of `operand` is 1, or that of `result` at its axis.
Value HloBroadcastInDim(Context& c, const Value& operand, const Dims& axes,
                        const Shape& result);

}  // namespace tshape::rules

#endif  // SHAPE_RULES_HLO_LAYOUT_H_
