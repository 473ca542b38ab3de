#ifndef SHAPE_RULES_IMAGE_H_
#define SHAPE_RULES_IMAGE_H_

#include "absl/strings/string_view.h"
#include "shape/infer/context.h"
#include "shape/infer/shape.h"
#include "shape/symbolic/condition.h"

namespace tshape::rules {

// For a kernel that folds some axes together, and returns before it unfolds
// them if it `is_idle`. The rank is unknown unless that is decided.
Shape UnlessFolded(Context& c, const Shape& shape, Condition is_idle,
                   const Shape& folded);

// Requires that a gradient has the shape of the output that it belongs to.
void RequireGradient(Context& c, const Shape& output, const Shape& gradient);

// `image` is [batch, height, width, channels]. Returns it with the positive
// height and width that input `index` lists.
Shape Resize(Context& c, Shape image, int index);

}  // namespace tshape::rules

#endif  // SHAPE_RULES_IMAGE_H_
