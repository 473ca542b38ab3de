#include "shape/formats/output_folder.h"

#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <string>
#include <system_error>
#include <vector>

#include "absl/cleanup/cleanup.h"
#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "shape/core/status_macros.h"
#include "shape/formats/file_bytes.h"
#include "shape/formats/output_file.h"

namespace tshape {
namespace {

namespace fs = std::filesystem;

absl::Status Fault(const fs::path& path, absl::string_view message) {
  return absl::InvalidArgumentError(absl::StrCat(path.native(), ": ", message));
}

absl::Status CopyFile(const fs::path& from, const fs::path& to) {
  if (!fs::is_regular_file(from))
    return Fault(from, "cannot copy: not a regular file");
  const absl::StatusOr<FileBytes> bytes = OpenFile(from);
  if (!bytes.ok()) return Fault(from, bytes.status().message());
  return WriteFile(to, {*bytes},
                   [](absl::string_view) { return absl::OkStatus(); });
}

// `open` holds the folders that are being filled or copied.
absl::Status CopyFolder(const fs::path& from, const fs::path& to,
                        const fs::path& except, std::vector<fs::path> open) {
  if (std::ranges::count(open, fs::canonical(from)) != 0)
    return Fault(from, "cannot copy a folder into itself");
  open.push_back(fs::canonical(from));
  for (const fs::directory_entry& entry : fs::directory_iterator(from)) {
    const fs::path copy = to / entry.path().filename();
    if (entry.is_directory()) {
      fs::create_directory(copy);
      TSHAPE_RETURN_IF_ERROR(CopyFolder(entry, copy, {}, open));
    } else if (entry.path().filename() != except) {
      TSHAPE_RETURN_IF_ERROR(CopyFile(entry, copy));
    }
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status WriteFolder(
    const std::string& path, const std::string& file,
    absl::FunctionRef<absl::Status(const std::string& counterpart)> write) try {
  const fs::path source = fs::absolute(file).parent_path();
  const fs::path name = fs::path(file).filename();
  fs::path target = fs::weakly_canonical(fs::absolute(path));
  if (!target.has_filename()) target = target.parent_path();
  if (fs::exists(target)) {
    if (fs::equivalent(target, source)) return write(file);
    if (!fs::is_directory(target) || !fs::is_empty(target))
      return Fault(path, "cannot write: it exists, and is no empty folder");
  }
  fs::path pending;
  for (int attempt = 0; pending.empty() || !fs::create_directory(pending);) {
    pending = target.parent_path() /
              absl::StrCat(".tshape-", getpid(), "-", attempt++);
  }
  const absl::Cleanup discard = [&] {
    std::error_code ignored;
    fs::remove_all(pending, ignored);
  };
  TSHAPE_RETURN_IF_ERROR(write(pending / name));
  TSHAPE_RETURN_IF_ERROR(CopyFolder(source, pending, name, {pending}));
  fs::rename(pending, target);
  return absl::OkStatus();
} catch (const fs::filesystem_error& error) {
  return Fault(path, "cannot write: " + error.code().message());
}

}  // namespace tshape
