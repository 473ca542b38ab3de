#ifndef SHAPE_CORE_WIRE_H_
#define SHAPE_CORE_WIRE_H_

#include <cstdint>
#include <optional>
#include <string>

#include "absl/strings/string_view.h"

// Protobuf's wire format, for looking at part of a message without decoding it.
namespace tshape {

enum class WireType : uint8_t {
  kVarint = 0,
  kFixed64 = 1,
  kDelimited = 2,
  kFixed32 = 5,
};

struct WireField {
  uint64_t number = 0;
  WireType type = WireType::kVarint;
  // Without the tag, and without the length of a delimited field.
  absl::string_view payload;
  // Whether the message ended before the payload did.
  bool truncated = false;
};

inline std::optional<uint64_t> ConsumeVarint(absl::string_view& bytes) {
  if (!bytes.empty() && static_cast<uint8_t>(bytes[0]) < 0x80) [[likely]] {
    const uint64_t value = static_cast<uint8_t>(bytes[0]);
    bytes.remove_prefix(1);
    return value;
  }
  uint64_t value = 0;
  for (size_t i = 0; i < bytes.size() && i < 10; ++i) {
    const auto byte = static_cast<uint8_t>(bytes[i]);
    value |= uint64_t{byte & 0x7fu} << (7 * i);
    if (byte < 0x80) {
      bytes.remove_prefix(i + 1);
      return value;
    }
  }
  return std::nullopt;
}

// Gives nullopt, and leaves `bytes` alone, if no field starts there.
[[gnu::always_inline]] inline std::optional<WireField> ConsumeField(
    absl::string_view& bytes) {
  absl::string_view rest = bytes;
  const uint64_t tag = ConsumeVarint(rest).value_or(0);
  if (tag < 8) return std::nullopt;
  const auto type = static_cast<WireType>(tag & 7);
  std::optional<uint64_t> size;
  if (type == WireType::kDelimited) {
    size = ConsumeVarint(rest);
  } else if (type == WireType::kVarint) {
    absl::string_view after = rest;
    if (ConsumeVarint(after)) size = rest.size() - after.size();
  } else if (type == WireType::kFixed32 || type == WireType::kFixed64) {
    size = type == WireType::kFixed32 ? 4 : 8;
  }
  if (!size) return std::nullopt;
  const absl::string_view payload = rest.substr(0, *size);
  bytes = rest.substr(payload.size());
  return WireField{tag >> 3, type, payload, payload.size() < *size};
}

// False, perhaps after some visits, if the message is malformed.
template <typename Visit>
bool ForEachField(absl::string_view bytes, Visit visit) {
  while (!bytes.empty()) {
    const std::optional<WireField> field = ConsumeField(bytes);
    if (!field || field->truncated) return false;
    visit(*field);
  }
  return true;
}

// The payload of the first delimited field with this number; else empty.
inline absl::string_view FindPayload(absl::string_view bytes, uint64_t number) {
  while (const std::optional<WireField> field = ConsumeField(bytes)) {
    if (field->number == number && field->type == WireType::kDelimited) {
      return field->payload;
    }
  }
  return {};
}

inline void AppendVarint(uint64_t value, std::string& bytes) {
  for (; value >= 0x80; value >>= 7) bytes.push_back(value | 0x80);
  bytes.push_back(value);
}

inline void AppendTag(uint64_t number, WireType type, std::string& bytes) {
  AppendVarint(number << 3 | static_cast<uint64_t>(type), bytes);
}

}  // namespace tshape

#endif  // SHAPE_CORE_WIRE_H_
