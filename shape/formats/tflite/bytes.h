#ifndef SHAPE_FORMATS_TFLITE_BYTES_H_
#define SHAPE_FORMATS_TFLITE_BYTES_H_

#include <cstdint>
#include <cstring>
#include <optional>
#include <string>

#include "absl/strings/string_view.h"

// Little-endian integers of 1 to 8 bytes, at any alignment.
namespace tshape::tflite {

// Nothing if it does not lie inside `bytes`.
inline std::optional<uint64_t> LoadUnsigned(absl::string_view bytes,
                                            uint64_t position, int width) {
  if (position > bytes.size() || bytes.size() - position < width) {
    return std::nullopt;
  }
  uint64_t value = 0;
  std::memcpy(&value, bytes.data() + position, width);
  return value;
}

inline void StoreInteger(uint64_t value, int width, char* destination) {
  std::memcpy(destination, &value, width);
}

inline void AppendInteger(uint64_t value, int width, std::string& bytes) {
  bytes.append(reinterpret_cast<const char*>(&value), width);
}

inline bool Fits(int64_t value, int width, bool is_signed) {
  if (width == 8) return is_signed || value >= 0;
  const int64_t end = int64_t{1} << (8 * width - is_signed);
  return value < end && value >= (is_signed ? -end : 0);
}

}  // namespace tshape::tflite

#endif  // SHAPE_FORMATS_TFLITE_BYTES_H_
