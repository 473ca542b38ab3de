#include "shape/files/output_folder.h"

#include <sys/types.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <ranges>
#include <string>
#include <system_error>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "shape/core/status_macros.h"
#include "shape/files/file_access.h"
#include "shape/files/folder_entries.h"
#include "shape/files/held_signals.h"
#include "shape/files/output_file.h"
#include "shape/files/output_path.h"

namespace tshape {
namespace {

namespace fs = std::filesystem;

absl::Status Fault(const fs::path& path, absl::string_view message) {
  return absl::InvalidArgumentError(absl::StrCat(path.native(), ": ", message));
}

std::vector<std::string> EntriesOf(const fs::path& folder) {
  std::error_code error;
  std::vector<std::string> names = FolderEntries(folder, error);
  if (error) throw fs::filesystem_error("", error);
  return names;
}

// False if it exists.
bool MakePrivateFolder(const fs::path& path) {
  if (!fs::create_directory(path)) return false;
  // Some file systems have no permissions to set.
  std::error_code ignored;
  fs::permissions(path, fs::perms::group_all | fs::perms::others_all,
                  fs::perm_options::remove, ignored);
  return true;
}

// A new file system has a lost+found.
bool IsEmptyFolder(const fs::path& path) {
  return fs::is_directory(path) &&
         std::ranges::all_of(EntriesOf(path), [](const std::string& name) {
           return name == "lost+found";
         });
}

// A copy of `source` that grows under a hidden name, where only its owner can
// look, and is removed unless it is committed.
class PendingFolder {
 public:
  PendingFolder(fs::path source, fs::path target)
      : source_(std::move(source)),
        target_(std::move(target)),
        fills_(fs::exists(target_)) {
    for (int attempt = 0; path_.empty() || !MakePrivateFolder(path_);
         ++attempt) {
      path_ = (fills_ ? target_ : target_.parent_path()) /
              absl::StrCat(".tshape-", getpid(), "-", attempt);
    }
  }
  PendingFolder(const PendingFolder&) = delete;
  PendingFolder& operator=(const PendingFolder&) = delete;
  // Memory may have run out, so this allocates nothing.
  ~PendingFolder() {
    for (const Entry& entry : entries_) {
      if (entry.is_moved)
        std::rename(entry.shown.c_str(), entry.hidden.c_str());
    }
    for (const Entry& entry : std::views::reverse(entries_))
      std::remove(entry.hidden.c_str());
    rmdir(path_.c_str());
  }

  // Where to write the counterpart of an entry of the source. The first one
  // that is added appears last.
  fs::path Add(const fs::path& entry) {
    entries_.push_back({.original = source_ / entry,
                        .hidden = path_ / entry,
                        .shown = target_ / entry,
                        .is_outermost = !entry.has_parent_path()});
    return entries_.back().hidden;
  }

  // Copies what is in `folder`, a path from the source. `open` holds the
  // folders that are being copied.
  absl::Status Copy(const fs::path& folder, const std::vector<fs::path>& except,
                    std::vector<fs::path> open = {}) {
    const fs::path from = fs::canonical(source_ / folder);
    if (from == path_ || std::ranges::count(open, from) != 0)
      return Fault(source_ / folder, "cannot copy a folder into itself");
    open.push_back(from);
    for (const std::string& name : EntriesOf(from)) {
      const fs::path entry = folder / name;
      if (std::ranges::count(except, entry) != 0) continue;
      if (fs::is_directory(from / name)) {
        MakePrivateFolder(Add(entry));
        TSHAPE_RETURN_IF_ERROR(Copy(entry, except, open));
      } else {
        TSHAPE_RETURN_IF_ERROR(CopyFile(source_ / entry, Add(entry)));
      }
    }
    return absl::OkStatus();
  }

  absl::Status Commit() {
    // A folder that is filled keeps its own mode, which may let in more people.
    const mode_t withheld =
        fills_ ? ShutOutBy(source_) & ~ShutOutBy(target_) : 0;
    // A folder's mode comes last, as it may forbid to move or to empty it.
    std::vector<const Entry*> folders;
    for (const Entry& entry : entries_) {
      if (fs::is_directory(entry.hidden)) {
        folders.push_back(&entry);
      } else {
        TSHAPE_RETURN_IF_ERROR(
            CopyAccess(entry.original, entry.hidden, withheld));
      }
    }
    TSHAPE_RETURN_IF_ERROR(HeldSignals::Check());
    fills_ ? MoveEntries() : fs::rename(path_, target_);
    for (const Entry* folder : std::views::reverse(folders))
      TSHAPE_RETURN_IF_ERROR(
          CopyAccess(folder->original, folder->shown, withheld));
    return fills_ ? absl::OkStatus()
                  : CopyAccess(source_.native(), target_.native());
  }

 private:
  // Its paths in the source, in the hidden folder and in the target.
  struct Entry {
    std::string original;
    std::string hidden;
    std::string shown;
    bool is_outermost;
    bool is_moved = false;
  };

  void MoveEntries() {
    for (Entry& entry : std::views::reverse(entries_)) {
      if (!entry.is_outermost) continue;
      fs::rename(entry.hidden, entry.shown);
      entry.is_moved = true;
    }
    for (Entry& entry : entries_) entry.is_moved = false;
  }

  const HeldSignals signals_;
  const fs::path source_;
  const fs::path target_;
  // Whether the target exists. It may be a mount point or someone's working
  // directory, so it stays.
  const bool fills_;
  fs::path path_;
  // Each comes after its folder.
  std::vector<Entry> entries_;
};

}  // namespace

absl::Status WriteFolder(
    const std::string& path, const std::string& file, absl::string_view omitted,
    absl::FunctionRef<absl::Status(const std::string& counterpart)> write) try {
  const fs::path source = fs::absolute(file).parent_path();
  const fs::path name = fs::path(file).filename();
  const fs::path given = path;
  const absl::StatusOr<OutputPath> out =
      OutputPath::Resolve(given.has_filename() ? given : given.parent_path());
  if (!out.ok()) return Fault(path, out.status().message());
  if (out->descriptor) {
    return Fault(path, absl::StrCat("cannot write a folder to a stream; to "
                                    "write one file, give ",
                                    file, " as the model"));
  }
  const fs::path target = fs::weakly_canonical(out->target);
  if (fs::exists(target)) {
    if (fs::equivalent(target, source)) return write(file);
    if (!IsEmptyFolder(target))
      return Fault(path, "cannot write: it exists, and is no empty folder");
  }
  PendingFolder pending(source, target);
  TSHAPE_RETURN_IF_ERROR(write(pending.Add(name)));
  TSHAPE_RETURN_IF_ERROR(
      pending.Copy({}, {name, std::string(omitted), "lost+found"}));
  return pending.Commit();
} catch (const fs::filesystem_error& error) {
  return Fault(path, "cannot write: " + error.code().message());
}

}  // namespace tshape
