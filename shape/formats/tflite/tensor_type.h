#ifndef SHAPE_FORMATS_TFLITE_TENSOR_TYPE_H_
#define SHAPE_FORMATS_TFLITE_TENSOR_TYPE_H_

#include <cstdint>
#include <iterator>

#include "shape/core/data_type.h"

namespace tshape::tflite {

// Indexed by the schema's TensorType.
inline constexpr DataType kTensorTypes[] = {
    DataType::kFloat32,      DataType::kFloat16,    DataType::kInt32,
    DataType::kUint8,        DataType::kInt64,      DataType::kString,
    DataType::kBool,         DataType::kInt16,      DataType::kComplex64,
    DataType::kInt8,         DataType::kFloat64,    DataType::kComplex128,
    DataType::kUint64,       DataType::kResource,   DataType::kVariant,
    DataType::kUint32,       DataType::kUint16,     DataType::kInt4,
    DataType::kBfloat16,     DataType::kInt2,       DataType::kUint4,
    DataType::kFloat8E4m3fn, DataType::kFloat8E5m2,
};

// A type newer than the schema is unknown.
constexpr DataType FromTensorType(int64_t type) {
  return type >= 0 && type < std::ssize(kTensorTypes) ? kTensorTypes[type]
                                                      : DataType::kUnknown;
}

}  // namespace tshape::tflite

#endif  // SHAPE_FORMATS_TFLITE_TENSOR_TYPE_H_
