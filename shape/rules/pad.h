#ifndef SHAPE_RULES_PAD_H_
#define SHAPE_RULES_PAD_H_

#include "shape/infer/context.h"
#include "shape/infer/shape.h"
#include "shape/infer/value.h"
#include "shape/rules/size_operands.h"
#include "shape/symbolic/condition.h"

namespace tshape::rules {

// Surrounds `input` with the one element of `filler`. Requires nothing, so a
// negative margin crops.
Value Pad(Context& c, const Value& input, const Margins& margins,
          const Value& filler);

// Whether a mirror image of each axis of `shape` covers its margins.
Condition CanMirror(const Shape& shape, const Margins& margins,
                    bool repeats_edge);

// Requires nothing.
Value MirrorPad(Context& c, const Value& input, const Margins& margins,
                bool repeats_edge);

// Moves elements `dilations` apart, with the one of `filler` between them.
Value Dilate(Context& c, const Value& input, const Dims& dilations,
             const Value& filler);

}  // namespace tshape::rules

#endif  // SHAPE_RULES_PAD_H_
