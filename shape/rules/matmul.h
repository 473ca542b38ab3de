#ifndef SHAPE_RULES_MATMUL_H_
#define SHAPE_RULES_MATMUL_H_

#include "shape/infer/context.h"
#include "shape/infer/shape.h"

namespace tshape::rules {

// The product of the matrices in the last two axes. The others broadcast.
Shape MatMul(Context& c, const Shape& a, const Shape& b, bool transpose_a,
             bool transpose_b);

}  // namespace tshape::rules

#endif  // SHAPE_RULES_MATMUL_H_
