#include "shape/save.h"

#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "shape/core/status_macros.h"
#include "shape/formats/file_bytes.h"
#include "shape/formats/output_file.h"
#include "shape/formats/tflite/file.h"
#include "shape/formats/tflite/writer.h"

namespace tshape {
namespace {

struct Writer {
  absl::string_view format;
  absl::StatusOr<std::vector<FileBytes>> (*write)(
      const Graph&, const Edits&, std::vector<std::string>& notes);
};

constexpr Writer kWriters[] = {{tflite::kFormatName, tflite::Write}};

const Writer* FindWriter(const Graph& graph) {
  for (const Writer& writer : kWriters) {
    if (writer.format == graph.format) return &writer;
  }
  return nullptr;
}

}  // namespace

bool CanSaveModel(const Graph& graph) { return FindWriter(graph) != nullptr; }

absl::Status SaveModel(
    const Graph& graph, const Edits& edits, const std::string& path,
    absl::FunctionRef<absl::Status(absl::string_view bytes)> verify,
    std::vector<std::string>& notes) {
  const Writer* writer = FindWriter(graph);
  if (writer == nullptr) {
    return absl::UnimplementedError(
        absl::StrCat("a model in the format ", graph.format,
                     " can be read, but not written"));
  }
  TSHAPE_ASSIGN_OR_RETURN(const std::vector<FileBytes> pieces,
                          writer->write(graph, edits, notes));
  return WriteFile(path, pieces, verify);
}

}  // namespace tshape
