#ifndef SHAPE_FILES_SOURCE_FILE_H_
#define SHAPE_FILES_SOURCE_FILE_H_

#include <sys/stat.h>

#include <atomic>
#include <cstddef>
#include <memory>
#include <mutex>
#include <string>
#include <type_traits>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "shape/core/status_macros.h"
#include "shape/files/bus_errors.h"

namespace tshape {

// The parts of a file that may stay mapped, such as weights. If another process
// changes them, the worst result is a wrong number, not a crash.
using Bulk = std::vector<absl::string_view>;

struct BulkSearch {
  // They may change during the search.
  absl::string_view bytes;
  // For a FileParts.
  int descriptor;
  // A part smaller than this is not worth leaving mapped.
  size_t least_bytes;
};
using FindBulk = Bulk (*)(const BulkSearch& search);

// For a file that is only passed on or glanced at.
Bulk AllIsBulk(const BulkSearch& search);

// Whether a file with these first bytes has a reader that copies for itself the
// parts that it needs.
using IsReadInParts = bool (*)(absl::string_view start);

// A regular file in memory. Another process may overwrite it at any time, so
// everything except its Bulk is copied. What a reader has verified then cannot
// change.
//
// Once that copy is made, the file is *settled*. A large file that is read in
// parts starts out only mapped: call Settle() before reading its bytes().
class SourceFile {
 public:
  // `status` is that of `descriptor`. Without `find_bulk`, all is copied.
  static absl::StatusOr<std::shared_ptr<const SourceFile>> Open(
      int descriptor, const struct stat& status, FindBulk find_bulk,
      IsReadInParts is_read_in_parts = nullptr);

  explicit SourceFile(const struct stat& status) : opened_(status) {}
  SourceFile(const SourceFile&) = delete;
  SourceFile& operator=(const SourceFile&) = delete;
  ~SourceFile();

  absl::string_view bytes() const { return bytes_; }
  // For a FileParts, of a file that was not settled when it was opened.
  int descriptor() const { return descriptor_; }

  bool is_settled() const { return find_bulk_later_ == nullptr; }
  // Makes the copy, without changing the address of bytes(). If it fails,
  // CheckBulk() fails too.
  absl::Status Settle() const;

  // For a reader that finds a fault in a part that it had left unread.
  // CheckBulk() then fails.
  void NoteCorruption() const { is_corrupt_ = true; }

  // Returns `work()`, a Status or a StatusOr, or an error if the bulk may have
  // changed meanwhile. The bulk may be read only inside such a call.
  template <typename Work>
  std::invoke_result_t<Work> Read(const Work& work) const {
    if (mapping_ == nullptr) return work();
    const BusErrorTrap trap(bytes_, &has_faulted_);
    std::invoke_result_t<Work> result = work();
    TSHAPE_RETURN_IF_ERROR(CheckBulk());
    return result;
  }

  // Fails if the bulk may have changed.
  absl::Status CheckBulk() const;

  // Whether `path` names this file, as it was opened.
  bool IsAt(const std::string& path) const;

 private:
  absl::Status Map(int descriptor);
  void Unmap();
  absl::StatusOr<Bulk> Search(FindBulk find_bulk) const;
  absl::Status CopyAllBut(Bulk bulk) const;
  absl::Status CopyAll(int descriptor);
  absl::Status CheckVersion(int descriptor) const;

  const struct stat opened_;
  absl::string_view bytes_;
  // Either this holds the bytes, or the mapping does.
  std::unique_ptr<char[]> copy_;
  char* mapping_ = nullptr;
  size_t mapping_bytes_ = 0;
  // Open while there is a mapping.
  int descriptor_ = -1;
  mutable std::atomic<bool> has_faulted_ = false;
  mutable std::atomic<bool> is_corrupt_ = false;
  // Null once the file is settled.
  mutable std::atomic<FindBulk> find_bulk_later_ = nullptr;
  mutable std::mutex settling_;
};

// These take a `file` that may be null.

inline absl::Status CheckBulk(const std::shared_ptr<const SourceFile>& file) {
  return file == nullptr ? absl::OkStatus() : file->CheckBulk();
}

inline absl::Status Settle(const std::shared_ptr<const SourceFile>& file) {
  return file == nullptr ? absl::OkStatus() : file->Settle();
}

template <typename Work>
std::invoke_result_t<Work> Reading(
    const std::shared_ptr<const SourceFile>& file, const Work& work) {
  return file == nullptr ? work() : file->Read(work);
}

}  // namespace tshape

#endif  // SHAPE_FILES_SOURCE_FILE_H_
