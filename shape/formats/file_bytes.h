#ifndef SHAPE_FORMATS_FILE_BYTES_H_
#define SHAPE_FORMATS_FILE_BYTES_H_

#include <cstdint>
#include <memory>
#include <string>
#include <utility>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "shape/core/limits.h"
#include "shape/formats/peeker.h"

namespace tshape {

// The contents of a file, valid while `owner` lives.
struct FileBytes {
  static FileBytes Holding(std::string bytes) {
    auto owner = std::make_shared<const std::string>(std::move(bytes));
    return {*owner, std::move(owner)};
  }

  // For a Peeker.
  int descriptor() const { return open_file ? *open_file : kNoDescriptor; }

  absl::string_view bytes;
  std::shared_ptr<const void> owner;
  // Null unless peeking is worth it. The bytes do not need it.
  std::shared_ptr<const int> open_file = nullptr;
};

struct ByteLimits {
  int64_t file = limits::kFileBytes;
  int64_t stream = limits::kStreamBytes;
};

// Maps a regular file, so that only what is looked at costs time and memory.
// Anything else, such as a pipe, is read as a stream. Errors do not name the
// path.
absl::StatusOr<FileBytes> OpenFile(const std::string& path,
                                   ByteLimits most = {});

}  // namespace tshape

#endif  // SHAPE_FORMATS_FILE_BYTES_H_
