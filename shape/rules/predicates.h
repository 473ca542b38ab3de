#ifndef SHAPE_RULES_PREDICATES_H_
#define SHAPE_RULES_PREDICATES_H_

#include "absl/strings/string_view.h"
#include "shape/infer/context.h"
#include "shape/infer/shape.h"
#include "shape/symbolic/condition.h"

namespace tshape::rules {

// Tests of whole shapes. One of unknown rank gives an unknown condition.

Condition IsEmpty(const Shape& shape);
Condition AreEqual(const Shape& a, const Shape& b);

// Requires that `shape` is not empty. `what` is singular: "the filter".
void RequireElements(Context& c, const Shape& shape, absl::string_view what);

// Requires that `shape` starts with `prefix`, and returns the rest.
Shape AfterPrefix(Context& c, const Shape& shape, const Shape& prefix);

}  // namespace tshape::rules

#endif  // SHAPE_RULES_PREDICATES_H_
