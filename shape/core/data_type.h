#ifndef SHAPE_CORE_DATA_TYPE_H_
#define SHAPE_CORE_DATA_TYPE_H_

#include <cstdint>
#include <optional>

#include "absl/strings/string_view.h"

namespace tshape {

// The type of a tensor's elements, numbered as TensorFlow numbers them.
enum class DataType : uint8_t {
  kUnknown = 0,
  kFloat32,
  kFloat64,
  kInt32,
  kUint8,
  kInt16,
  kInt8,
  kString,
  kComplex64,
  kInt64,
  kBool,
  kQint8,
  kQuint8,
  kQint32,
  kBfloat16,
  kQint16,
  kQuint16,
  kUint16,
  kComplex128,
  kFloat16,
  kResource,
  kVariant,
  kUint32,
  kUint64,
  kFloat8E5m2,
  kFloat8E4m3fn,
  kFloat8E4m3fnuz,
  kFloat8E4m3b11fnuz,
  kFloat8E5m2fnuz,
  kInt4,
  kUint4,
  kInt2,
  kUint2,
  kFloat4E2m1fn,
};

inline constexpr int kDataTypeCount =
    static_cast<int>(DataType::kFloat4E2m1fn) + 1;

// TensorFlow's Python name, such as "float32".
absl::string_view DataTypeName(DataType type);

// The short name, such as "f32", where there is one; else the Python name.
absl::string_view DataTypeShortName(DataType type);

// Takes the Python name, the short name or XLA's ("s32", "pred").
std::optional<DataType> ParseDataType(absl::string_view name);

// Bits in one element; 0 where that is not fixed (string, resource, variant).
int BitWidth(DataType type);

// Quantized types and bool are not integers.
bool IsInteger(DataType type);
bool IsSignedInteger(DataType type);
bool IsFloat(DataType type);
bool IsComplex(DataType type);
bool IsQuantized(DataType type);

}  // namespace tshape

#endif  // SHAPE_CORE_DATA_TYPE_H_
