#include "shape/core/data_type.h"

#include <iterator>
#include <optional>

#include "absl/strings/string_view.h"

namespace tshape {
namespace {

enum Family { kSigned, kUnsigned, kFloat, kComplex, kQuantized, kOther };

struct Traits {
  absl::string_view name;
  absl::string_view short_name;
  int bits;
  Family family;
  absl::string_view xla_name = short_name;
};

constexpr Traits kTraits[] = {
    {"unknown", "unknown", 0, kOther},
    {"float32", "f32", 32, kFloat},
    {"float64", "f64", 64, kFloat},
    {"int32", "i32", 32, kSigned, "s32"},
    {"uint8", "u8", 8, kUnsigned},
    {"int16", "i16", 16, kSigned, "s16"},
    {"int8", "i8", 8, kSigned, "s8"},
    {"string", "string", 0, kOther},
    {"complex64", "c64", 64, kComplex},
    {"int64", "i64", 64, kSigned, "s64"},
    {"bool", "bool", 8, kOther, "pred"},
    {"qint8", "qint8", 8, kQuantized},
    {"quint8", "quint8", 8, kQuantized},
    {"qint32", "qint32", 32, kQuantized},
    {"bfloat16", "bf16", 16, kFloat},
    {"qint16", "qint16", 16, kQuantized},
    {"quint16", "quint16", 16, kQuantized},
    {"uint16", "u16", 16, kUnsigned},
    {"complex128", "c128", 128, kComplex},
    {"float16", "f16", 16, kFloat},
    {"resource", "resource", 0, kOther},
    {"variant", "variant", 0, kOther},
    {"uint32", "u32", 32, kUnsigned},
    {"uint64", "u64", 64, kUnsigned},
    {"float8_e5m2", "f8e5m2", 8, kFloat},
    {"float8_e4m3fn", "f8e4m3fn", 8, kFloat},
    {"float8_e4m3fnuz", "f8e4m3fnuz", 8, kFloat},
    {"float8_e4m3b11fnuz", "f8e4m3b11fnuz", 8, kFloat},
    {"float8_e5m2fnuz", "f8e5m2fnuz", 8, kFloat},
    {"int4", "i4", 4, kSigned, "s4"},
    {"uint4", "u4", 4, kUnsigned},
    {"int2", "i2", 2, kSigned, "s2"},
    {"uint2", "u2", 2, kUnsigned},
    {"float4_e2m1fn", "f4e2m1fn", 4, kFloat},
};
static_assert(std::size(kTraits) == kDataTypeCount);

const Traits& TraitsOf(DataType type) {
  const int index = static_cast<int>(type);
  return kTraits[index < kDataTypeCount ? index : 0];
}

}  // namespace

absl::string_view DataTypeName(DataType type) { return TraitsOf(type).name; }

absl::string_view DataTypeShortName(DataType type) {
  return TraitsOf(type).short_name;
}

std::optional<DataType> ParseDataType(absl::string_view name) {
  for (int i = 1; i < kDataTypeCount; ++i) {
    const Traits& traits = kTraits[i];
    if (name == traits.name || name == traits.short_name ||
        name == traits.xla_name) {
      return static_cast<DataType>(i);
    }
  }
  return std::nullopt;
}

int BitWidth(DataType type) { return TraitsOf(type).bits; }

bool IsInteger(DataType type) { return TraitsOf(type).family <= kUnsigned; }
bool IsSignedInteger(DataType type) { return TraitsOf(type).family == kSigned; }
bool IsFloat(DataType type) { return TraitsOf(type).family == kFloat; }
bool IsComplex(DataType type) { return TraitsOf(type).family == kComplex; }
bool IsQuantized(DataType type) { return TraitsOf(type).family == kQuantized; }

}  // namespace tshape
