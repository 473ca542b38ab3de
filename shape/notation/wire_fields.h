#ifndef SHAPE_NOTATION_WIRE_FIELDS_H_
#define SHAPE_NOTATION_WIRE_FIELDS_H_

#include <cstdint>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/core/wire.h"

// Whole fields of protobuf's wire format, as proto3 reads and writes them.
namespace tshape {

inline int64_t IntegerOf(WireField field) {
  return ConsumeVarint(field.payload).value_or(0);
}

// Appends a packed list, or one item of an unpacked one. False if malformed.
inline bool ReadIntegers(WireField field, std::vector<int64_t>& values) {
  while (const auto value = ConsumeVarint(field.payload))
    values.push_back(*value);
  return field.payload.empty();
}

// Zero is left out.
inline void AppendInteger(int number, int64_t value, std::string& bytes) {
  if (value == 0) return;
  AppendTag(number, WireType::kVarint, bytes);
  AppendVarint(value, bytes);
}

inline void AppendMessage(int number, absl::string_view message,
                          std::string& bytes) {
  AppendTag(number, WireType::kDelimited, bytes);
  AppendVarint(message.size(), bytes);
  bytes += message;
}

// An empty list is left out.
inline void AppendIntegers(int number, absl::Span<const int64_t> values,
                           std::string& bytes) {
  std::string packed;
  for (const int64_t value : values) AppendVarint(value, packed);
  if (!packed.empty()) AppendMessage(number, packed, bytes);
}

}  // namespace tshape

#endif  // SHAPE_NOTATION_WIRE_FIELDS_H_
