#include "shape/files/beside.h"

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <string>
#include <system_error>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "shape/core/invalid.h"
#include "shape/core/status_macros.h"
#include "shape/files/file_bytes.h"
#include "shape/files/source_file.h"
#include "shape/names/quoted.h"

namespace tshape {
namespace {

namespace fs = std::filesystem;

bool IsInside(const fs::path& path, const fs::path& folder) {
  return !folder.empty() &&
         std::ranges::mismatch(folder, path).in1 == folder.end();
}

bool StaysBelow(const fs::path& name) {
  return name.is_relative() && std::ranges::count(name, fs::path("..")) == 0 &&
         name.native().find('\0') == std::string::npos;
}

// In Hugging Face's cache, each file of `models--NAME/snapshots` is a link into
// `models--NAME/blobs`. `model` and `file` are where two links lead.
bool AreBlobsOfOneCache(const fs::path& folder, const fs::path& model,
                        const fs::path& file) {
  const fs::path blobs = model.parent_path();
  const fs::path cache = blobs.parent_path();
  return file.parent_path() == blobs && blobs.filename() == "blobs" &&
         cache.filename().native().starts_with("models--") &&
         IsInside(folder, cache / "snapshots");
}

}  // namespace

absl::StatusOr<std::string> FindBeside(const std::string& model_file,
                                       absl::string_view name) {
  std::error_code error;
  const fs::path folder =
      fs::canonical(fs::absolute(model_file, error).parent_path(), error);
  const fs::path relative = std::string(name);
  const fs::path file = StaysBelow(relative)
                            ? fs::canonical(folder / relative, error)
                            : fs::path();
  // One message for all, so that a model cannot learn which other files exist.
  if (!(IsInside(file, folder) ||
        AreBlobsOfOneCache(folder, fs::canonical(model_file, error), file)) ||
      !fs::is_regular_file(file, error)) {
    return Invalid(Quoted(name), " is no file in the model's folder");
  }
  return file.native();
}

absl::StatusOr<std::string> ReadBeside(const std::string& model_file,
                                       absl::string_view name, int64_t offset,
                                       int64_t length) {
  TSHAPE_ASSIGN_OR_RETURN(const std::string file, FindBeside(model_file, name));
  TSHAPE_ASSIGN_OR_RETURN(const FileBytes contents, OpenFile(file, AllIsBulk));
  const int64_t size = std::ssize(contents.bytes);
  if (offset < 0 || length < 0 || offset > size || length > size - offset)
    return Invalid(Quoted(name), " lacks ", length, " bytes at ", offset);
  return Reading(contents.file, [&]() -> absl::StatusOr<std::string> {
    return std::string(contents.bytes.substr(offset, length));
  });
}

}  // namespace tshape
