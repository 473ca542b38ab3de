#ifndef SHAPE_OPS_TRAITS_RESIZE_H_
#define SHAPE_OPS_TRAITS_RESIZE_H_

#include "shape/graph/traits.h"

namespace tshape {

// Which operands, options and axes of each operator are sizes.
TraitsTable TfLiteResizeTraits();

}  // namespace tshape

#endif  // SHAPE_OPS_TRAITS_RESIZE_H_
