#include "shape/graph/constant.h"

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <limits>
#include <optional>
#include <system_error>

#include "absl/strings/string_view.h"
#include "absl/strings/strip.h"
#include "absl/types/span.h"
#include "shape/core/data_type.h"
#include "shape/core/wire.h"

namespace tshape {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr absl::string_view kBetweenLiterals = "[], \t\r\n";

template <typename Number, typename... Base>
bool ReadWhole(absl::string_view text, Number& number, Base... base) {
  const char* const start = text.data();
  const char* const end = start + text.size();
  const auto [stop, error] = std::from_chars(start, end, number, base...);
  return error == std::errc() && stop == end;
}

template <typename Number>
bool ReadBitsOf(absl::string_view text, uint64_t& bits) {
  Number number{};
  if (!ReadWhole(text, number)) return false;
  std::memcpy(&bits, &number, sizeof number);
  return true;
}

bool ReadLiteral(DataType dtype, absl::string_view& data, uint64_t& bits) {
  const auto skip_separators = [&] {
    data.remove_prefix(
        std::min(data.find_first_not_of(kBetweenLiterals), data.size()));
  };
  skip_separators();
  absl::string_view word = data.substr(0, data.find_first_of(kBetweenLiterals));
  data.remove_prefix(word.size());
  skip_separators();
  if (absl::ConsumePrefix(&word, "0x")) return ReadWhole(word, bits, 16);
  if (dtype == DataType::kFloat32) return ReadBitsOf<float>(word, bits);
  if (dtype == DataType::kFloat64) return ReadBitsOf<double>(word, bits);
  if (IsFloat(dtype)) return false;
  bits = word == "true" ? 1 : 0;
  return word == "true" || word == "false" || ReadBitsOf<int64_t>(word, bits);
}

bool ReadHexadecimal(size_t width, absl::string_view& data, uint64_t& bits) {
  if (data.size() < 2 * width) return false;
  for (size_t i = 0; i < width; ++i, data.remove_prefix(2)) {
    uint8_t byte = 0;
    if (!ReadWhole(data.substr(0, 2), byte, 16)) return false;
    bits |= uint64_t{byte} << (8 * i);
  }
  return true;
}

// Consumes one element of `data`, which is not empty.
bool ReadBits(const Constant& constant, absl::string_view& data,
              uint64_t& bits) {
  bits = 0;
  const size_t width = BitWidth(constant.dtype) / 8;
  if (constant.encoding == Constant::Encoding::kLiterals)
    return ReadLiteral(constant.dtype, data, bits);
  if (constant.encoding == Constant::Encoding::kHexadecimal)
    return ReadHexadecimal(width, data, bits);
  if (constant.encoding == Constant::Encoding::kLittleEndian) {
    if (data.size() < width) return false;
    std::memcpy(&bits, data.data(), width);
    data.remove_prefix(width);
    return true;
  }
  const std::optional<uint64_t> varint = ConsumeVarint(data);
  bits = varint.value_or(0);
  return varint.has_value();
}

template <typename T, typename Convert>
bool Read(const Constant& constant, absl::Span<T> elements, Convert convert) {
  if (constant.encoding == Constant::Encoding::kUnreadable) return false;
  const std::optional<absl::string_view> bytes =
      constant.fetch == nullptr ? constant.data : (*constant.fetch)();
  if (!bytes) return false;
  absl::string_view data = *bytes;
  // A fast path for int32, the usual type of sizes and axes.
  if (constant.encoding == Constant::Encoding::kLittleEndian &&
      constant.dtype == DataType::kInt32 &&
      data.size() >= elements.size() * sizeof(uint32_t)) {
    for (size_t i = 0; i < elements.size(); ++i) {
      uint32_t bits = 0;
      std::memcpy(&bits, data.data() + i * sizeof bits, sizeof bits);
      elements[i] = convert(bits);
    }
    return true;
  }
  uint64_t bits = 0;
  for (T& element : elements) {
    if (!data.empty() && !ReadBits(constant, data, bits)) return false;
    element = convert(bits);
  }
  return true;
}

double FromHalf(uint64_t bits) {
  const int exponent = (bits >> 10) & 0x1f;
  const int fraction = bits & 0x3ff;
  double magnitude = exponent == 0
                         ? std::ldexp(fraction, -24)
                         : std::ldexp(fraction + 0x400, exponent - 25);
  if (exponent == 0x1f) {
    magnitude = fraction == 0 ? std::numeric_limits<double>::infinity()
                              : std::numeric_limits<double>::quiet_NaN();
  }
  return (bits & 0x8000) != 0 ? -magnitude : magnitude;
}

double FromSingle(uint64_t bits) {
  return std::bit_cast<float>(static_cast<uint32_t>(bits));
}

}  // namespace

bool Constant::ReadIntegers(absl::Span<int64_t> elements) const {
  if (dtype == DataType::kBool) {
    return Read(*this, elements, [](uint64_t bits) { return bits != 0; });
  }
  if (!IsInteger(dtype) || BitWidth(dtype) < 8) return false;
  const int spare = 64 - BitWidth(dtype);
  const bool is_signed = IsSignedInteger(dtype);
  bool fits = true;
  return Read(*this, elements,
              [&](uint64_t bits) {
                if (is_signed)
                  return static_cast<int64_t>(bits << spare) >> spare;
                const auto value = static_cast<int64_t>(bits << spare >> spare);
                fits = fits && value >= 0;
                return value;
              }) &&
         fits;
}

bool Constant::ReadFloats(absl::Span<double> elements) const {
  switch (dtype) {
    case DataType::kFloat16:
      return Read(*this, elements, FromHalf);
    case DataType::kBfloat16:
      return Read(*this, elements,
                  [](uint64_t bits) { return FromSingle(bits << 16); });
    case DataType::kFloat32:
      return Read(*this, elements, FromSingle);
    case DataType::kFloat64:
      return Read(*this, elements,
                  [](uint64_t bits) { return std::bit_cast<double>(bits); });
    default:
      return false;
  }
}

}  // namespace tshape
