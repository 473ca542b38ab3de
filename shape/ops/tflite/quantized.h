#ifndef SHAPE_OPS_TFLITE_QUANTIZED_H_
#define SHAPE_OPS_TFLITE_QUANTIZED_H_

#include "shape/core/data_type.h"
#include "shape/infer/value.h"

namespace tshape::tflite_ops {

// `value` as an operand of arithmetic. Narrow integers may stand for quantized
// reals, so their elements are forgotten.
inline Value AsNumbers(const Value& value) {
  return IsInteger(value.dtype) && BitWidth(value.dtype) < 32
             ? value.WithoutElements()
             : value;
}

}  // namespace tshape::tflite_ops

#endif  // SHAPE_OPS_TFLITE_QUANTIZED_H_
