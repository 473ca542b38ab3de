#ifndef SHAPE_FORMATS_MLIR_BYTE_READER_H_
#define SHAPE_FORMATS_MLIR_BYTE_READER_H_

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "absl/strings/string_view.h"

namespace tshape::mlir {

// A number whose lowest bit was a flag.
struct Flagged {
  uint64_t value;
  bool flag;
};

// Reads the numbers of MLIR's bytecode. After the first failure it is at its
// end and gives zeros, and its position stays where it failed.
class ByteReader {
 public:
  explicit ByteReader(absl::string_view bytes) : rest_(bytes) {}

  bool ok() const { return ok_; }
  bool AtEnd() const { return rest_.empty(); }
  const char* position() const { return rest_.data(); }
  absl::string_view rest() const { return rest_; }

  void Fail() {
    ok_ = false;
    rest_ = rest_.substr(0, 0);
  }

  absl::string_view Bytes(uint64_t count) {
    if (count > rest_.size()) Fail();
    const absl::string_view bytes = rest_.substr(0, count);
    rest_.remove_prefix(bytes.size());
    return bytes;
  }

  uint8_t Byte() {
    const absl::string_view byte = Bytes(1);
    return byte.empty() ? 0 : byte[0];
  }

  // The first byte has as many trailing zeros as there are further bytes.
  uint64_t Varint() {
    const uint8_t first = Byte();
    if ((first & 1) != 0) return first >> 1;
    const int length = std::countr_zero(first);
    const absl::string_view further = Bytes(length);
    if (further.empty()) return 0;
    uint64_t value = 0;
    std::memcpy(&value, further.data(), further.size());
    return first == 0 ? value : value << (7 - length) | first >> (length + 1);
  }

  int64_t SignedVarint() {
    const uint64_t zigzag = Varint();
    return static_cast<int64_t>(zigzag >> 1 ^ -(zigzag & 1));
  }

  Flagged FlaggedVarint() {
    const uint64_t both = Varint();
    return {both >> 1, (both & 1) != 0};
  }

  // `count`, if what is left can hold as many items of a byte or more.
  size_t Checked(uint64_t count) {
    if (count > rest_.size()) Fail();
    return ok_ ? count : 0;
  }
  size_t Count() { return Checked(Varint()); }

  absl::string_view Blob() { return Bytes(Varint()); }

 private:
  absl::string_view rest_;
  bool ok_ = true;
};

}  // namespace tshape::mlir

#endif  // SHAPE_FORMATS_MLIR_BYTE_READER_H_
