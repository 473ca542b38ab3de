#include "shape/formats/output_file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "shape/core/status_macros.h"

namespace tshape {
namespace {

constexpr mode_t kNewFileMode = 0666;  // Less the umask.
constexpr mode_t kPermissionBits = 0777;

absl::Status Check(bool succeeded) {
  return succeeded ? absl::OkStatus()
                   : absl::ErrnoToStatus(errno, "cannot write");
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

  absl::Status Create() {
    struct stat old;
    const bool replaces = stat(target_.c_str(), &old) == 0;
    if (replaces && !S_ISREG(old.st_mode)) {
      return absl::InvalidArgumentError("cannot write: not a regular file");
    }
    TSHAPE_RETURN_IF_ERROR(
        Check(!replaces || access(target_.c_str(), W_OK) == 0));
    descriptor_ = open((folder_ + ".").c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC,
                       kNewFileMode);
    if (descriptor_ < 0) {
      TSHAPE_RETURN_IF_ERROR(TakeHiddenName([&](const char* name) {
        descriptor_ =
            open(name, O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, kNewFileMode);
        return descriptor_ >= 0;
      }));
    }
    // Some file systems have no permissions to set.
    if (replaces) fchmod(descriptor_, old.st_mode & kPermissionBits);
    return absl::OkStatus();
  }

  absl::Status Fill(absl::Span<const FileBytes> pieces) const {
    for (const FileBytes& piece : pieces) {
      for (absl::string_view rest = piece.bytes; !rest.empty();) {
        const ssize_t count = write(descriptor_, rest.data(), rest.size());
        TSHAPE_RETURN_IF_ERROR(Check(count >= 0 || errno == EINTR));
        if (count > 0) rest.remove_prefix(count);
      }
    }
    return Check(fsync(descriptor_) == 0);
  }

  std::string path() const {
    return name_.empty() ? absl::StrCat("/proc/self/fd/", descriptor_) : name_;
  }

  absl::Status Commit() {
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
  // Empty, or ends with a slash.
  std::string folder_;
  std::string name_;
  int descriptor_ = -1;
};

}  // namespace

absl::Status WriteFile(
    const std::string& path, absl::Span<const FileBytes> pieces,
    absl::FunctionRef<absl::Status(absl::string_view bytes)> verify) {
  const auto named = [&](const absl::Status& status) {
    return absl::Status(status.code(),
                        absl::StrCat(path, ": ", status.message()));
  };
  char resolved[PATH_MAX];
  PendingFile file(realpath(path.c_str(), resolved) != nullptr ? resolved
                                                               : path);
  TSHAPE_RETURN_IF_ERROR(named(file.Create()));
  TSHAPE_RETURN_IF_ERROR(named(file.Fill(pieces)));
  const absl::StatusOr<FileBytes> written = OpenFile(file.path());
  TSHAPE_RETURN_IF_ERROR(named(written.status()));
  TSHAPE_RETURN_IF_ERROR(verify(written->bytes));
  return named(file.Commit());
}

}  // namespace tshape
