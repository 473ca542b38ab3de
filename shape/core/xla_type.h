#ifndef SHAPE_CORE_XLA_TYPE_H_
#define SHAPE_CORE_XLA_TYPE_H_

#include <cstdint>
#include <optional>

#include "absl/strings/string_view.h"
#include "shape/core/data_type.h"

namespace tshape {

// XLA's PrimitiveType, numbered as XLA numbers it.
enum class XlaType : uint8_t {
  kInvalid = 0,
  kPred,
  kS8,
  kS16,
  kS32,
  kS64,
  kU8,
  kU16,
  kU32,
  kU64,
  kF16,
  kF32,
  kF64,
  kTuple,
  kOpaque,
  kC64,
  kBf16,
  kToken,
  kC128,
  kF8E5m2,
  kF8E4m3fn,
  kS4,
  kU4,
  kF8E4m3b11fnuz,
  kF8E5m2fnuz,
  kF8E4m3fnuz,
  kS2,
  kU2,
  kF8E4m3,
  kF8E3m4,
  kS1,
  kU1,
  kF4E2m1fn,
  kF8E8m0fnu,
  kBuffer,
};

inline constexpr int kXlaTypeCount = static_cast<int>(XlaType::kBuffer) + 1;

// As in XLA's text: "s32", "pred".
absl::string_view XlaTypeName(XlaType type);
std::optional<XlaType> ParseXlaType(absl::string_view name);

// Bits in one element; 0 for a type that no array has, such as a token.
int BitWidth(XlaType type);

// kUnknown where TensorFlow has no such type.
DataType ToDataType(XlaType type);
// A quantized type gives its plain integer. Strings and handles give nothing.
std::optional<XlaType> ToXlaType(DataType type);

}  // namespace tshape

#endif  // SHAPE_CORE_XLA_TYPE_H_
