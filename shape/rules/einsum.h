#ifndef SHAPE_RULES_EINSUM_H_
#define SHAPE_RULES_EINSUM_H_

#include "absl/strings/string_view.h"
#include "shape/infer/context.h"
#include "shape/infer/shape.h"
#include "shape/symbolic/dim.h"

namespace tshape::rules {

// Contracts the node's one or two inputs by an equation such as
// "...ij,jk->...ik". Only the axes under an ellipsis broadcast.
Shape Einsum(Context& c, absl::string_view equation);

// As NumPy does it: of any number of inputs, whose labelled axes broadcast too.
// Without "->", the result has the labels that occur once, in sorted order.
Shape BroadcastingEinsum(Context& c, absl::string_view equation);

// The multiply-adds of either kind. Unknown for more than two inputs, where
// they depend on the order of the products.
Dim EinsumMacs(Context& c, const Shape& result, absl::string_view equation);

}  // namespace tshape::rules

#endif  // SHAPE_RULES_EINSUM_H_
