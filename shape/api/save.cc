#include "shape/save.h"

#include <unistd.h>

#include <filesystem>
#include <string>
#include <system_error>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "shape/core/status_macros.h"
#include "shape/files/copies_beside.h"
#include "shape/files/file_bytes.h"
#include "shape/files/held_signals.h"
#include "shape/files/output_file.h"
#include "shape/files/output_folder.h"
#include "shape/files/output_path.h"
#include "shape/files/source_file.h"
#include "shape/formats/choose.h"
#include "shape/formats/format.h"
#include "shape/formats/guarded_read.h"
#include "shape/load.h"
#include "shape/names/quoted.h"

namespace tshape {
namespace {

namespace fs = std::filesystem;

absl::Status RemoveFingerprint(const fs::path& fingerprint) {
  std::error_code error;
  fs::remove(fingerprint, error);
  if (!error) return absl::OkStatus();
  return absl::ErrnoToStatus(
      error.value(), "wrote the model, but cannot remove the outdated " +
                         fingerprint.native());
}

absl::Status Replaced(const std::string& folder) {
  return absl::DataLossError(absl::StrCat(
      folder,
      " has been replaced or removed since it was loaded; load it again"));
}

bool IsFile(const std::string& path) {
  const absl::StatusOr<OutputPath> out = OutputPath::Resolve(path);
  return out.ok() && !out->descriptor;
}

// What a runtime looks for beside the model's file, and a copy at `path` leaves
// behind. `source` is the file that `graph` was read from, or empty.
std::vector<std::string> FilesLeftBehind(const Format& format,
                                         const Graph& graph,
                                         const std::string& source,
                                         const std::string& path) {
  if (format.files_beside == nullptr) return {};
  std::error_code ignored;
  const fs::path from =
      source.empty() ? "" : fs::absolute(source, ignored).parent_path();
  std::vector<std::string> names = format.files_beside(graph, from);
  if (!IsFile(path)) return names;
  const fs::path to = fs::absolute(path, ignored).parent_path();
  std::erase_if(names, [&](const std::string& name) {
    return source.empty() ? fs::exists(to / name, ignored)
                          : fs::equivalent(from, to, ignored) ||
                                fs::equivalent(from / name, to / name, ignored);
  });
  return names;
}

absl::StatusOr<const Format*> FormatThatHolds(const Graph& graph,
                                              const Edits& edits) {
  const Format* format = FormatOf(graph.source);
  if (format == nullptr || format->write == nullptr)
    return absl::UnimplementedError(
        absl::StrCat("the format ", graph.format, " cannot be written"));
  if (format->holds_every_edit || edits.changes_only_shapes()) return format;
  return absl::UnimplementedError(absl::StrCat(
      "in the format ", graph.format, ", only the shapes can be changed"));
}

}  // namespace

ReadOptions Provenance::ToReadAgain(std::string signature) const {
  ReadOptions options = {std::move(signature), read.tags};
  if (path.empty()) return options;
  return AtFile(FindModelFile(path).value_or(path), std::move(options));
}

absl::Status SaveModel(
    const Graph& graph, const Edits& edits, const std::string& path,
    absl::FunctionRef<absl::Status(absl::string_view bytes)> verify,
    std::vector<std::string>& notes, const Provenance& origin) {
  return GuardedReadOfSource(graph, [&]() -> absl::Status {
    TSHAPE_ASSIGN_OR_RETURN(const Format* format,
                            FormatThatHolds(graph, edits));
    TSHAPE_ASSIGN_OR_RETURN(const std::vector<FileBytes> pieces,
                            format->write(graph, origin.read, edits, notes));
    TSHAPE_ASSIGN_OR_RETURN(const std::string source,
                            FindModelFile(origin.path));
    const bool is_folder = format->locate != nullptr &&
                           (source != origin.path || source.ends_with('/'));
    // The variables in the folder may be another model's by now.
    if (is_folder && graph.file != nullptr && !graph.file->IsAt(source))
      return Replaced(origin.path);
    CopiesBeside data(source, path);
    std::vector<std::string> left;
    const auto verify_copy = [&](absl::string_view bytes) -> absl::Status {
      TSHAPE_RETURN_IF_ERROR(CheckBulk(graph.file));
      TSHAPE_RETURN_IF_ERROR(verify(bytes));
      if (format->data_files == nullptr) return absl::OkStatus();
      left = format->data_files(bytes);
      if (!IsFile(path)) return absl::OkStatus();
      TSHAPE_RETURN_IF_ERROR(data.Make(left));
      left = data.missing();
      return absl::OkStatus();
    };
    const auto fingerprint_of = [&](const std::string& file) {
      return format->find_fingerprint == nullptr
                 ? ""
                 : format->find_fingerprint(file);
    };
    const auto write = [&](const std::string& file) -> absl::Status {
      const std::string fingerprint(fingerprint_of(file));
      if (fingerprint.empty())
        return WriteFile(file, pieces, verify_copy, ModeOfCopy(source));
      const HeldSignals until_both_are_done;
      TSHAPE_RETURN_IF_ERROR(
          WriteFile(file, pieces, verify_copy, ModeOfCopy(source)));
      return RemoveFingerprint(fs::path(file).parent_path() / fingerprint);
    };
    const absl::string_view outdated =
        fingerprint_of(is_folder ? source : path);
    if (!outdated.empty()) {
      notes.push_back(
          absl::StrCat("it has no ", outdated,
                       ", since that identified the model as it was"));
    }
    if (is_folder) return WriteFolder(path, source, outdated, write);
    left = FilesLeftBehind(*format, graph, source, path);
    TSHAPE_RETURN_IF_ERROR(write(path));
    data.Keep();
    if (!data.copied().empty()) {
      notes.push_back(absl::StrCat("copied ", QuotedList(data.copied()),
                                   ", which it needs beside it"));
    }
    if (!left.empty()) {
      notes.push_back(absl::StrCat(
          "it needs ", QuotedList(left), " beside it, which ",
          format->data_files == nullptr ? "stayed with the original"
                                        : "could not be copied"));
    }
    return absl::OkStatus();
  });
}

bool IsStandardOutput(const std::string& path) {
  const absl::StatusOr<OutputPath> out = OutputPath::Resolve(path);
  return out.ok() && out->descriptor == STDOUT_FILENO;
}

}  // namespace tshape
