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

// Parts of a file that may stay mapped, such as weights: nothing worse than a
// wrong number comes of a change in them.
using Bulk = std::vector<absl::string_view>;

struct BulkSearch {
  // They may change during the search.
  absl::string_view bytes;
  // For a FileParts.
  int descriptor;
  // A smaller part is as well copied.
  size_t least_bytes;
};
using FindBulk = Bulk (*)(const BulkSearch& search);

// For a file that is only passed on or glanced at.
Bulk AllIsBulk(const BulkSearch& search);

// Whether a file with these first bytes has a reader that copies for itself the
// parts that it needs.
using IsReadInParts = bool (*)(absl::string_view start);

// A regular file in memory. Another process may overwrite it at any time, so it
// is copied but for its bulk: what a reader has checked stays as it was. The
// file is then *settled*. A large one that is read in parts is at first only
// mapped, and Settle() must come before any look at its bytes().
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
  // Leaves bytes() where they are. If it fails, so does CheckBulk().
  absl::Status Settle() const;

  // For a reader that finds a fault in a part that it had left unread.
  // CheckBulk() then fails.
  void NoteCorruption() const { is_corrupt_ = true; }

  // What `work` gives, a Status or a StatusOr; or an error if the bulk may have
  // changed. Only such work may read the bulk.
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
