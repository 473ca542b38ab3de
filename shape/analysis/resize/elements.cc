#include "shape/analysis/resize/elements.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/core/data_type.h"
#include "shape/core/limits.h"
#include "shape/core/pool.h"
#include "shape/core/sizes.h"
#include "shape/graph/constant.h"
#include "shape/infer/element.h"
#include "shape/infer/value.h"
#include "shape/symbolic/dim.h"

namespace tshape::resize {
namespace {

using Sizes = absl::Span<const int64_t>;

// Whether every element is there, in whole bytes.
bool IsDense(const Constant& constant) {
  const int bits = BitWidth(constant.dtype);
  return constant.encoding == Constant::Encoding::kLittleEndian && bits >= 8 &&
         !constant.data.empty() &&
         PackedBytes(constant.shape, bits) == std::ssize(constant.data);
}

std::optional<uint64_t> HalfBits(double number) {
  constexpr uint64_t kInfinity = 0x7c00;
  const uint64_t sign = std::signbit(number) ? 0x8000 : 0;
  if (!std::isfinite(number)) return sign | kInfinity | std::isnan(number);
  const int exponent = std::max(std::ilogb(number), -14);
  const uint64_t bits =
      std::llrint(std::ldexp(std::abs(number), 10 - exponent)) +
      (static_cast<int64_t>(exponent + 14) << 10);
  return bits < kInfinity ? std::optional(sign | bits) : std::nullopt;
}

std::optional<uint64_t> BitsOf(double number, const Constant& like) {
  if (like.dtype == DataType::kFloat64) return std::bit_cast<uint64_t>(number);
  if (like.dtype == DataType::kFloat16) return HalfBits(number);
  if (like.dtype == DataType::kFloat32)
    return std::bit_cast<uint32_t>(static_cast<float>(number));
  if (like.scale != 0)
    number = std::rint(number / like.scale) + like.zero_point;
  const int bits = like.dtype == DataType::kBool ? 1 : BitWidth(like.dtype);
  const bool is_signed = IsSignedInteger(like.dtype);
  const double end = std::ldexp(1, std::min(bits - is_signed, 63));
  if (!(IsInteger(like.dtype) || bits == 1) || BitWidth(like.dtype) < 8 ||
      number != std::rint(number) || number >= end ||
      number < (is_signed ? -end : 0)) {
    return std::nullopt;
  }
  return static_cast<int64_t>(number);
}

void AppendBits(uint64_t bits, DataType dtype, std::string& bytes) {
  for (int bit = 0; bit < BitWidth(dtype); bit += 8)
    bytes.push_back(static_cast<char>(bits >> bit));
}

// The same with its elements in whole bytes, if they can be read. `storage` may
// hold those.
Constant InBytes(Constant constant, std::string& storage) {
  if (constant.fetch != nullptr) {
    const std::optional<absl::string_view> bytes = (*constant.fetch)();
    if (!bytes) return {};
    constant.data = *bytes;
  }
  if (constant.encoding != Constant::Encoding::kVarints) return constant;
  const int64_t count = CheckedProduct(constant.shape).value_or(0);
  if (count > limits::kResizeElements) return {};
  // Each varint has an element's bits, whatever its type.
  std::vector<int64_t> elements(count);
  Constant bits = constant;
  bits.dtype = DataType::kInt64;
  if (!bits.ReadIntegers(absl::MakeSpan(elements))) return {};
  for (const int64_t element : elements)
    AppendBits(element, constant.dtype, storage);
  constant.encoding = Constant::Encoding::kLittleEndian;
  constant.data = storage;
  return constant;
}

void AppendRepeated(absl::string_view data, Sizes from, Sizes to,
                    std::string& result) {
  if (from == to) {
    result += data;
    return;
  }
  const size_t slice = data.size() / from[0];
  for (int64_t i = 0; i < to[0]; ++i) {
    AppendRepeated(data.substr(from[0] == to[0] ? i * slice : 0, slice),
                   from.subspan(1), to.subspan(1), result);
  }
}

}  // namespace

std::vector<double> NumbersOf(const Constant& constant, int64_t count) {
  if (count < 0 || count > limits::kResizeElements) return {};
  std::vector<double> numbers(count);
  if (constant.ReadFloats(absl::MakeSpan(numbers))) return numbers;
  std::vector<int64_t> integers(count);
  if (!constant.ReadIntegers(absl::MakeSpan(integers))) return {};
  std::ranges::transform(integers, numbers.begin(), [&](int64_t integer) {
    const auto number = static_cast<double>(integer);
    return constant.scale == 0
               ? number
               : (number - constant.zero_point) * constant.scale;
  });
  return numbers;
}

absl::StatusOr<std::string> Encode(absl::Span<const double> numbers,
                                   const Constant& like) {
  std::string bytes;
  for (const double number : numbers) {
    const std::optional<uint64_t> bits = BitsOf(number, like);
    if (!bits) {
      return absl::FailedPreconditionError(absl::StrCat(
          number, " does not fit its type, ", DataTypeName(like.dtype),
          like.scale == 0 ? "" : " with the old quantization"));
    }
    AppendBits(*bits, like.dtype, bytes);
  }
  return bytes;
}

absl::StatusOr<std::string> EncodeIntegers(Sizes integers, DataType dtype) {
  // A double cannot hold every int64.
  if (dtype != DataType::kInt64)
    return Encode(std::vector<double>(integers.begin(), integers.end()),
                  {.dtype = dtype});
  std::string bytes;
  for (const int64_t integer : integers) AppendBits(integer, dtype, bytes);
  return bytes;
}

absl::StatusOr<std::string> EncodeElements(const Value& value, Pool& pool) {
  const auto elements = ElementsOf(value, pool);
  if (!elements || elements->empty() ||
      !std::ranges::all_of(*elements, &Dim::is_constant))
    return absl::FailedPreconditionError("its elements are not known");
  std::vector<int64_t> integers;
  std::vector<double> floats;
  for (const Dim element : *elements) {
    integers.push_back(element.value());
    floats.push_back(AsFloat(element).value_or(0));
  }
  return IsFloat(value.dtype) ? Encode(floats, {.dtype = value.dtype})
                              : EncodeIntegers(integers, value.dtype);
}

bool IsAtHand(const Constant& constant) {
  std::string storage;
  return IsDense(InBytes(constant, storage)) || IsOneNumber(constant);
}

bool RepeatsAlong(const Constant& encoded, int axis) {
  std::string storage;
  const Constant constant = InBytes(encoded, storage);
  if (!IsDense(constant)) return IsOneNumber(constant);
  size_t block = constant.data.size();
  for (const int64_t outer : constant.shape.first(axis)) block /= outer;
  const size_t slice = block / constant.shape[axis];
  for (absl::string_view rest = constant.data; !rest.empty();
       rest.remove_prefix(block)) {
    if (rest.substr(0, block - slice) != rest.substr(slice, block - slice))
      return false;
  }
  return true;
}

bool IsOneNumber(const Constant& encoded) {
  std::string storage;
  const Constant constant = InBytes(encoded, storage);
  const size_t width = BitWidth(constant.dtype) / 8;
  const absl::string_view data = constant.data;
  return constant.encoding == Constant::Encoding::kLittleEndian && width > 0 &&
         data.size() >= width && data.starts_with(data.substr(width));
}

absl::StatusOr<std::string> Repeat(const Constant& encoded, Sizes shape) {
  std::string storage;
  const Constant constant = InBytes(encoded, storage);
  const std::optional<int64_t> count = CheckedProduct(shape);
  if (!count || *count > limits::kResizeElements || *count < 1) {
    return absl::FailedPreconditionError(absl::StrCat(
        "it would have more than ", limits::kResizeElements, " elements"));
  }
  std::string bytes;
  if (IsDense(constant)) {
    AppendRepeated(constant.data, constant.shape, shape, bytes);
  } else {
    AppendRepeated(constant.data.substr(0, BitWidth(constant.dtype) / 8), {1},
                   {*count}, bytes);
  }
  return bytes;
}

}  // namespace tshape::resize
