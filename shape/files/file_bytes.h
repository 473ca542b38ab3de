#ifndef SHAPE_FILES_FILE_BYTES_H_
#define SHAPE_FILES_FILE_BYTES_H_

#include <cstdint>
#include <memory>
#include <string>
#include <utility>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "shape/core/limits.h"
#include "shape/files/source_file.h"

namespace tshape {

// The contents of a file, valid while `owner` lives.
struct FileBytes {
  static FileBytes Holding(std::string bytes) {
    auto owner = std::make_shared<const std::string>(std::move(bytes));
    return {*owner, std::move(owner)};
  }

  absl::string_view bytes;
  std::shared_ptr<const void> owner;
  // Null unless it is a regular file. For Reading().
  std::shared_ptr<const SourceFile> file = nullptr;
};

struct ByteLimits {
  int64_t file = limits::kFileBytes;
  int64_t stream = limits::kStreamBytes;
};

// Reads a file or a pipe. What `find_bulk` finds in a regular file is mapped
// instead, and costs time and memory only where it is looked at. Errors do not
// name the path. With `is_read_in_parts`, the file may not be settled yet.
absl::StatusOr<FileBytes> OpenFile(const std::string& path,
                                   FindBulk find_bulk = nullptr,
                                   ByteLimits most = {},
                                   IsReadInParts is_read_in_parts = nullptr);

}  // namespace tshape

#endif  // SHAPE_FILES_FILE_BYTES_H_
