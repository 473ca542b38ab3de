#ifndef SHAPE_RULES_DECLARED_H_
#define SHAPE_RULES_DECLARED_H_

#include "absl/types/span.h"
#include "shape/infer/context.h"
#include "shape/infer/shape.h"

namespace tshape::rules {

// A tensor that arrives from outside and is known only to fit `declared`: each
// size left open is one that the data decides.
Shape Instance(Context& c, Shape declared);

// Sets each output to an instance of the shape in the same place.
void SetInstances(Context& c, absl::Span<const Shape> declared);

// Requires that `actual` fits `declared`, which may leave even its rank open.
void RequireFits(Context& c, const Shape& actual, const Shape& declared);

// For an operator that runs code which inference does not see. Its outputs are
// unknown, and so is what becomes of the resources that it is given.
void Opaque(Context& c);

// A whole rule, for an operator whose outputs' types are its specification.
// The data decides each size that they leave open.
void AsSpecified(Context& c);

}  // namespace tshape::rules

#endif  // SHAPE_RULES_DECLARED_H_
