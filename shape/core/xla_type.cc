#include "shape/core/xla_type.h"

#include <iterator>
#include <optional>

#include "absl/strings/string_view.h"
#include "shape/core/data_type.h"

namespace tshape {
namespace {

using enum DataType;

struct Traits {
  absl::string_view name;
  DataType dtype;
  // Only where there is no `dtype` to say it.
  int bits = 0;
};

constexpr Traits kTraits[] = {
    {"invalid", kUnknown},
    {"pred", kBool},
    {"s8", kInt8},
    {"s16", kInt16},
    {"s32", kInt32},
    {"s64", kInt64},
    {"u8", kUint8},
    {"u16", kUint16},
    {"u32", kUint32},
    {"u64", kUint64},
    {"f16", kFloat16},
    {"f32", kFloat32},
    {"f64", kFloat64},
    {"tuple", kUnknown},
    {"opaque", kUnknown},
    {"c64", kComplex64},
    {"bf16", kBfloat16},
    {"token", kUnknown},
    {"c128", kComplex128},
    {"f8e5m2", kFloat8E5m2},
    {"f8e4m3fn", kFloat8E4m3fn},
    {"s4", kInt4},
    {"u4", kUint4},
    {"f8e4m3b11fnuz", kFloat8E4m3b11fnuz},
    {"f8e5m2fnuz", kFloat8E5m2fnuz},
    {"f8e4m3fnuz", kFloat8E4m3fnuz},
    {"s2", kInt2},
    {"u2", kUint2},
    {"f8e4m3", kUnknown, 8},
    {"f8e3m4", kUnknown, 8},
    {"s1", kUnknown, 1},
    {"u1", kUnknown, 1},
    {"f4e2m1fn", kFloat4E2m1fn},
    {"f8e8m0fnu", kUnknown, 8},
    {"buffer", kUnknown},
};
static_assert(std::size(kTraits) == kXlaTypeCount);

const Traits& TraitsOf(XlaType type) {
  const int index = static_cast<int>(type);
  return kTraits[index < kXlaTypeCount ? index : 0];
}

template <typename Value>
std::optional<XlaType> Find(Value Traits::* trait, Value value) {
  for (int i = 1; i < kXlaTypeCount; ++i) {
    if (kTraits[i].*trait == value) return static_cast<XlaType>(i);
  }
  return std::nullopt;
}

}  // namespace

absl::string_view XlaTypeName(XlaType type) { return TraitsOf(type).name; }

std::optional<XlaType> ParseXlaType(absl::string_view name) {
  return Find(&Traits::name, name);
}

int BitWidth(XlaType type) {
  const Traits& traits = TraitsOf(type);
  return traits.dtype == kUnknown ? traits.bits : BitWidth(traits.dtype);
}

DataType ToDataType(XlaType type) { return TraitsOf(type).dtype; }

std::optional<XlaType> ToXlaType(DataType type) {
  switch (type) {
    case kUnknown:
      return std::nullopt;
    case kQint8:
      return XlaType::kS8;
    case kQint16:
      return XlaType::kS16;
    case kQint32:
      return XlaType::kS32;
    case kQuint8:
      return XlaType::kU8;
    case kQuint16:
      return XlaType::kU16;
    default:
      return Find(&Traits::dtype, type);
  }
}

}  // namespace tshape
