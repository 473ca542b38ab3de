#ifndef SHAPE_OPS_TRAITS_SIZE_OPERANDS_H_
#define SHAPE_OPS_TRAITS_SIZE_OPERANDS_H_

#include "shape/graph/graph.h"
#include "shape/graph/size_traits.h"

namespace tshape {

// The size operands of the built-in operators.
SizeTraits BuiltinSizeTraits(const Operator& op);

}  // namespace tshape

#endif  // SHAPE_OPS_TRAITS_SIZE_OPERANDS_H_
