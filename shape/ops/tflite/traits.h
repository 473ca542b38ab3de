#ifndef SHAPE_OPS_TFLITE_TRAITS_H_
#define SHAPE_OPS_TFLITE_TRAITS_H_

#include "shape/graph/traits.h"

namespace tshape::tflite_ops {

// Which operands, options and axes of each operator are sizes.
TraitsTable OperatorTraits();

}  // namespace tshape::tflite_ops

#endif  // SHAPE_OPS_TFLITE_TRAITS_H_
