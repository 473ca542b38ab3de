#include "shape/save.h"

#include <filesystem>
#include <string>
#include <system_error>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "shape/core/status_macros.h"
#include "shape/formats/file_bytes.h"
#include "shape/formats/mlir/reader.h"
#include "shape/formats/mlir/writer.h"
#include "shape/formats/model_folder.h"
#include "shape/formats/output_file.h"
#include "shape/formats/output_folder.h"
#include "shape/formats/tensorflow/writer.h"
#include "shape/formats/tflite/file.h"
#include "shape/formats/tflite/writer.h"

namespace tshape {

absl::Status SaveModel(
    const Graph& graph, const Edits& edits, const std::string& path,
    absl::FunctionRef<absl::Status(absl::string_view bytes)> verify,
    std::vector<std::string>& notes, const Provenance& origin) {
  TSHAPE_ASSIGN_OR_RETURN(
      const std::vector<FileBytes> pieces,
      graph.format == tflite::kFormatName ? tflite::Write(graph, edits, notes)
      : graph.format == mlir::kFormatName
          ? mlir::Write(graph, edits)
          : tensorflow::Write(graph, origin.read.tags, edits, notes));
  const auto write = [&](const std::string& file) {
    return WriteFile(file, pieces, verify);
  };
  TSHAPE_ASSIGN_OR_RETURN(const std::string file, FindModelFile(origin.path));
  if (file == origin.path) return write(path);
  std::error_code ignored;
  if (std::filesystem::exists(origin.path + "/fingerprint.pb", ignored)) {
    notes.emplace_back(
        "fingerprint.pb is kept, so it identifies the model as it was saved");
  }
  return WriteFolder(path, file, write);
}

}  // namespace tshape
