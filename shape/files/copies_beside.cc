#include "shape/files/copies_beside.h"

#include <sys/types.h>

#include <algorithm>
#include <cstddef>
#include <cstdio>
#include <filesystem>
#include <set>
#include <string>
#include <system_error>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/core/status_macros.h"
#include "shape/files/beside.h"
#include "shape/files/file_bytes.h"
#include "shape/files/output_file.h"
#include "shape/files/source_file.h"
#include "shape/names/quoted.h"

namespace tshape {
namespace {

namespace fs = std::filesystem;

absl::Status Refusal(absl::string_view name, absl::string_view why) {
  return absl::FailedPreconditionError(absl::StrCat(
      "the model needs its data file ", Quoted(name), " beside it, but ", why));
}

absl::StatusOr<bool> HaveSameBytes(const fs::path& one, const fs::path& other) {
  if (!fs::is_regular_file(other) || fs::file_size(one) != fs::file_size(other))
    return false;
  if (fs::equivalent(one, other)) return true;
  TSHAPE_ASSIGN_OR_RETURN(const FileBytes a, OpenFile(one, AllIsBulk));
  TSHAPE_ASSIGN_OR_RETURN(const FileBytes b, OpenFile(other, AllIsBulk));
  return Reading(a.file, [&] {
    return Reading(
        b.file, [&]() -> absl::StatusOr<bool> { return a.bytes == b.bytes; });
  });
}

// A model chooses the name, and must not plant a file such as `.profile`.
absl::Status CheckPlace(const std::string& name, fs::path place) {
  for (const fs::path& part : fs::path(name).lexically_normal()) {
    place /= part;
    if (fs::is_symlink(place))
      return Refusal(name, "a link is in the way; write to another folder");
    if (part.native().starts_with('.'))
      return Refusal(name, "a hidden file is not copied; copy it yourself");
  }
  return absl::OkStatus();
}

}  // namespace

CopiesBeside::~CopiesBeside() {
  for (size_t i = made_.size(); i-- > 0;) std::remove(made_[i].c_str());
}

absl::Status CopiesBeside::Make(absl::Span<const std::string> names) try {
  if (names.empty()) return absl::OkStatus();
  const fs::path folder = fs::canonical(fs::absolute(new_file_).parent_path());
  const fs::path model = fs::weakly_canonical(fs::absolute(new_file_));
  std::vector<std::pair<fs::path, fs::path>> copies;
  std::set<fs::path> seen;
  for (const std::string& name : names) {
    const fs::path relative = fs::path(name).lexically_normal();
    if (!seen.insert(relative).second) continue;
    const fs::path to = folder / relative;
    std::error_code ignored;
    if (to == model || fs::equivalent(to, model, ignored))
      return Refusal(name, "that is where the model is to be written");
    const absl::StatusOr<std::string> from =
        model_file_.empty() ? absl::NotFoundError("")
                            : FindBeside(model_file_, name);
    if (!from.ok()) {
      if (!FindBeside(new_file_, name).ok()) missing_.push_back(name);
    } else if (fs::exists(to)) {
      TSHAPE_ASSIGN_OR_RETURN(const bool is_same, HaveSameBytes(*from, to));
      if (!is_same) {
        return Refusal(name,
                       "another file has that name; write to another folder");
      }
    } else {
      TSHAPE_RETURN_IF_ERROR(CheckPlace(name, folder));
      copies.emplace_back(*from, relative);
      copied_.push_back(name);
    }
  }
  for (const auto& [from, relative] : copies) {
    fs::path to = folder;
    for (const fs::path& part : relative.parent_path()) {
      to /= part;
      if (fs::exists(to)) continue;
      made_.push_back(to);
      fs::create_directory(to);
    }
    made_.push_back(folder / relative);
    TSHAPE_RETURN_IF_ERROR(CopyFile(from, made_.back(), ModeOfCopy(from)));
  }
  return absl::OkStatus();
} catch (const fs::filesystem_error& error) {
  return absl::InvalidArgumentError(absl::StrCat(
      new_file_, ": cannot copy the model's data: ", error.code().message()));
}

}  // namespace tshape
