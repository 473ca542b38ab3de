#include "shape/files/output_file.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <optional>
#include <string>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "shape/core/status_macros.h"
#include "shape/files/file_access.h"
#include "shape/files/held_signals.h"
#include "shape/files/output_path.h"
#include "shape/files/source_file.h"

namespace tshape {
namespace {

// A signal that is held back waits for no more than this to be written.
constexpr size_t kMostBytesAtOnce = 8 << 20;

absl::Status Check(bool succeeded) {
  return succeeded ? absl::OkStatus()
                   : absl::ErrnoToStatus(errno, "cannot write");
}

// A write from pages that are not yet mapped takes more than twice as long.
void MapPages(absl::string_view bytes) {
  // MADV_POPULATE_READ, which headers before Linux 5.14 lack.
  constexpr int kPopulateRead = 22;
  constexpr size_t kLeastBytes = 256 << 10;
  if (bytes.size() < kLeastBytes) return;
  const size_t before =
      reinterpret_cast<uintptr_t>(bytes.data()) % getpagesize();
  madvise(const_cast<char*>(bytes.data()) - before, before + bytes.size(),
          kPopulateRead);
}

absl::Status WriteAll(int descriptor, absl::string_view bytes) {
  while (!bytes.empty()) {
    TSHAPE_RETURN_IF_ERROR(HeldSignals::Check());
    const absl::string_view part = bytes.substr(0, kMostBytesAtOnce);
    MapPages(part);
    const ssize_t count = write(descriptor, part.data(), part.size());
    TSHAPE_RETURN_IF_ERROR(Check(count >= 0 || errno == EINTR));
    if (count > 0) bytes.remove_prefix(count);
  }
  return absl::OkStatus();
}

// A file that takes the place of `target` on Commit(). Until then it has no
// name, so that not even a kill leaves it behind, or else a hidden one, on a
// file system that cannot do without.
class PendingFile {
 public:
  explicit PendingFile(std::string target)
      : target_(std::move(target)),
        folder_(target_.substr(0, target_.rfind('/') + 1)) {}
  PendingFile(const PendingFile&) = delete;
  PendingFile& operator=(const PendingFile&) = delete;
  ~PendingFile() {
    if (descriptor_ >= 0) close(descriptor_);
    if (!name_.empty()) unlink(name_.c_str());
  }

  absl::Status Create(mode_t mode) {
    struct stat old;
    replaces_ = stat(target_.c_str(), &old) == 0;
    if (replaces_ && !S_ISREG(old.st_mode)) {
      return absl::InvalidArgumentError("cannot write: not a regular file");
    }
    TSHAPE_RETURN_IF_ERROR(
        Check(!replaces_ || access(target_.c_str(), W_OK) == 0));
    if (replaces_) mode = S_IRUSR | S_IWUSR;
    descriptor_ = open(folder_.c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, mode);
    if (descriptor_ >= 0) return absl::OkStatus();
    return TakeHiddenName([&](const char* name) {
      descriptor_ = open(name, O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, mode);
      return descriptor_ >= 0;
    });
  }

  absl::Status Fill(absl::Span<const FileBytes> pieces) const {
    for (const FileBytes& piece : pieces)
      TSHAPE_RETURN_IF_ERROR(WriteAll(descriptor_, piece.bytes));
    return Check(fsync(descriptor_) == 0);
  }

  std::string path() const {
    return name_.empty() ? absl::StrCat("/proc/self/fd/", descriptor_) : name_;
  }

  absl::Status Commit() {
    TSHAPE_RETURN_IF_ERROR(HeldSignals::Check());
    if (replaces_) TSHAPE_RETURN_IF_ERROR(InheritAccess(target_, path()));
    if (name_.empty()) {
      const auto link_as = [from = path()](const char* name) {
        return linkat(AT_FDCWD, from.c_str(), AT_FDCWD, name,
                      AT_SYMLINK_FOLLOW) == 0;
      };
      if (link_as(target_.c_str())) return absl::OkStatus();
      // Only a rename replaces a file.
      TSHAPE_RETURN_IF_ERROR(TakeHiddenName(link_as));
    }
    TSHAPE_RETURN_IF_ERROR(
        Check(std::rename(name_.c_str(), target_.c_str()) == 0));
    name_.clear();
    return absl::OkStatus();
  }

 private:
  absl::Status TakeHiddenName(absl::FunctionRef<bool(const char*)> create) {
    signals_.emplace();
    for (int attempt = 0;; ++attempt) {
      std::string name =
          absl::StrCat(folder_, ".tshape-", getpid(), "-", attempt);
      if (create(name.c_str())) {
        name_ = std::move(name);
        return absl::OkStatus();
      }
      TSHAPE_RETURN_IF_ERROR(Check(errno == EEXIST));
    }
  }

  std::string target_;
  // Ends with a slash.
  std::string folder_;
  std::string name_;
  int descriptor_ = -1;
  bool replaces_ = false;
  std::optional<HeldSignals> signals_;
};

}  // namespace

absl::Status WriteFile(
    const std::string& path, absl::Span<const FileBytes> pieces,
    absl::FunctionRef<absl::Status(absl::string_view bytes)> verify,
    mode_t mode) {
  const auto named = [&](const absl::Status& status) {
    if (status.ok()) return status;
    return absl::Status(status.code(),
                        absl::StrCat(path, ": ", status.message()));
  };
  const absl::StatusOr<OutputPath> out = OutputPath::Resolve(path);
  TSHAPE_RETURN_IF_ERROR(named(out.status()));
  if (const std::optional<int> descriptor = out->descriptor) {
    if (isatty(*descriptor) != 0) {
      return named(absl::InvalidArgumentError(
          "cannot write a model to a terminal; redirect the output"));
    }
    size_t size = 0;
    for (const FileBytes& piece : pieces) size += piece.bytes.size();
    std::string bytes;
    bytes.reserve(size);
    for (const FileBytes& piece : pieces) bytes += piece.bytes;
    TSHAPE_RETURN_IF_ERROR(verify(bytes));
    return named(WriteAll(*descriptor, bytes));
  }
  PendingFile file(out->target);
  TSHAPE_RETURN_IF_ERROR(named(file.Create(mode)));
  TSHAPE_RETURN_IF_ERROR(named(file.Fill(pieces)));
  const absl::StatusOr<FileBytes> written = OpenFile(file.path(), AllIsBulk);
  TSHAPE_RETURN_IF_ERROR(named(written.status()));
  TSHAPE_RETURN_IF_ERROR(
      Reading(written->file, [&] { return verify(written->bytes); }));
  return named(file.Commit());
}

absl::Status CopyFile(const std::string& from, const std::string& to,
                      mode_t mode) {
  const auto fault = [&](absl::string_view message) {
    return absl::InvalidArgumentError(absl::StrCat(from, ": ", message));
  };
  struct stat status;
  if (stat(from.c_str(), &status) != 0 || !S_ISREG(status.st_mode))
    return fault("cannot copy: not a regular file");
  const absl::StatusOr<FileBytes> bytes = OpenFile(from, AllIsBulk);
  if (!bytes.ok()) return fault(bytes.status().message());
  absl::Status written = WriteFile(
      to, {*bytes}, [&](absl::string_view) { return CheckBulk(bytes->file); },
      mode);
  if (written.ok()) return written;
  const absl::Status source = CheckBulk(bytes->file);
  return source.ok() ? written : fault(source.message());
}

mode_t ModeOfCopy(const std::string& file) {
  constexpr mode_t kReadAndWrite = 0666;
  struct stat status;
  if (stat(file.c_str(), &status) != 0 || !S_ISREG(status.st_mode))
    return kReadAndWrite;
  const auto if_readable = [&](mode_t read, mode_t all) {
    return (status.st_mode & read) != 0 ? all : 0;
  };
  return kReadAndWrite & (S_IRWXU | if_readable(S_IRGRP, S_IRWXG) |
                          if_readable(S_IROTH, S_IRWXO));
}

}  // namespace tshape
