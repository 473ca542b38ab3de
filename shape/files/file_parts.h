#ifndef SHAPE_FILES_FILE_PARTS_H_
#define SHAPE_FILES_FILE_PARTS_H_

#include <array>
#include <cstddef>
#include <memory>
#include <utility>

#include "absl/strings/string_view.h"
#include "shape/core/hash_table.h"

namespace tshape {

inline constexpr int kNoDescriptor = -1;

// Copies the parts of a file that are asked for, in blocks. A system call costs
// far less than a fault in the file's mapping, and a copy cannot change after
// it has been checked. One thread at a time may use it.
class FileParts {
 public:
  // If `bytes` map the file of `descriptor`, they are never touched. With
  // kNoDescriptor, the parts are views of them.
  explicit FileParts(absl::string_view bytes, int descriptor = kNoDescriptor,
                     int block_bits = 14)
      : bytes_(bytes),
        descriptor_(descriptor),
        block_bits_(block_bits),
        allowance_(bytes.size()) {}

  // The bytes from `offset` on: at least `length` of them, which is above 0,
  // and any more that are at hand. They last as long as this object, and are
  // aligned as in the file. Empty if the file ends before, cannot be read, or
  // has been copied too much.
  absl::string_view From(size_t offset, size_t length) {
    const Part& part = recent_[(offset >> block_bits_) % recent_.size()];
    const size_t skipped = offset - part.offset;
    if (skipped < part.bytes.size() && length <= part.bytes.size() - skipped)
      return {part.bytes.data() + skipped, part.bytes.size() - skipped};
    return Find(offset, length);
  }

 private:
  struct Part {
    size_t offset = 0;
    absl::string_view bytes;
  };

  absl::string_view Find(size_t offset, size_t length);
  absl::string_view Copy(size_t offset, size_t length);

  absl::string_view bytes_;
  int descriptor_;
  int block_bits_;
  // For copies that are longer than a block. A file may make them overlap.
  size_t allowance_;
  std::array<Part, 16> recent_;
  // By offset and length.
  HashMap<std::pair<size_t, size_t>, std::unique_ptr<char[]>> copies_;
};

}  // namespace tshape

#endif  // SHAPE_FILES_FILE_PARTS_H_
