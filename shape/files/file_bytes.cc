#include "shape/files/file_bytes.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <new>
#include <string>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "shape/core/checkpoint.h"
#include "shape/core/status_macros.h"
#include "shape/files/source_file.h"

namespace tshape {
namespace {

constexpr size_t kFirstStreamBytes = 64 << 10;

absl::Status TooLarge(const char* kind, int64_t limit) {
  return absl::ResourceExhaustedError(
      absl::StrCat("past the limit of ", limit, " bytes for a ", kind));
}

using Block = std::unique_ptr<char, void (*)(void*)>;

// A string would hold the old block and the new one at once. realloc moves the
// pages of a large one instead.
void Resize(Block& block, size_t size) {
  char* const old = block.release();
  void* const resized = std::realloc(old, size);
  block.reset(resized == nullptr ? old : static_cast<char*>(resized));
  if (resized == nullptr) throw std::bad_alloc();
}

absl::StatusOr<FileBytes> ReadStream(int descriptor, int64_t limit) {
  Block block(nullptr, std::free);
  size_t size = 0;
  size_t capacity = 0;
  while (true) {
    if (size == capacity) {
      capacity =
          std::min<size_t>(std::max(2 * size, kFirstStreamBytes), limit + 1);
      Resize(block, capacity);
    }
    const ssize_t count = read(descriptor, block.get() + size, capacity - size);
    if (count == 0) break;
    if (count < 0) {
      if (errno != EINTR) return absl::ErrnoToStatus(errno, "cannot read");
      UrgentCheckpoint();
      continue;
    }
    Checkpoint();
    size += count;
    if (size > limit) return TooLarge("pipe", limit);
  }
  Resize(block, size + 1);
  return FileBytes{{block.get(), size}, std::move(block)};
}

}  // namespace

absl::StatusOr<FileBytes> OpenFile(const std::string& path, FindBulk find_bulk,
                                   ByteLimits most,
                                   IsReadInParts is_read_in_parts) {
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return absl::ErrnoToStatus(errno, "cannot open");
  const absl::Cleanup close_it = [descriptor] { close(descriptor); };
  struct stat status;
  if (fstat(descriptor, &status) != 0 || !S_ISREG(status.st_mode) ||
      status.st_size == 0) {
    return ReadStream(descriptor, most.stream);
  }
  if (status.st_size > most.file) return TooLarge("file", most.file);
  TSHAPE_ASSIGN_OR_RETURN(
      const std::shared_ptr<const SourceFile> file,
      SourceFile::Open(descriptor, status, find_bulk, is_read_in_parts));
  return FileBytes{file->bytes(), file, file};
}

}  // namespace tshape
