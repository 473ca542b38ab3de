#include "shape/formats/tflite/format.h"

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "shape/formats/format.h"
#include "shape/formats/tflite/buffers.h"
#include "shape/formats/tflite/calls.h"
#include "shape/formats/tflite/dialect.h"
#include "shape/formats/tflite/file.h"
#include "shape/formats/tflite/operators.h"
#include "shape/formats/tflite/reader.h"
#include "shape/formats/tflite/resize_vocabulary.h"
#include "shape/formats/tflite/table.h"
#include "shape/formats/tflite/writer.h"
#include "shape/graph/edits.h"
#include "shape/graph/graph.h"
#include "shape/graph/semantics.h"
#include "shape/schema/tflite_generated.h"

namespace tshape::tflite {
namespace {

constexpr absl::string_view kExtensions[] = {".tflite", ".lite",
                                             ".tflite.json"};

std::vector<OperatorList> ListOperators() {
  using fb::BuiltinOperator;
  OperatorList builtins = {kTfLiteDialect};
  builtins.others.emplace();
  for (const BuiltinOperator builtin : fb::EnumValuesBuiltinOperator()) {
    // These codes stand for other operators.
    if (builtin == BuiltinOperator::CUSTOM ||
        builtin == BuiltinOperator::DELEGATE ||
        builtin == BuiltinOperator::PLACEHOLDER_FOR_GREATER_OP_CODES) {
      continue;
    }
    (OperatorReader::IsStructural(builtin) ? builtins.structural
                                           : *builtins.others)
        .emplace_back(EnumNameBuiltinOperator(builtin));
  }
  return {builtins, {kTfLiteCustomDialect}};
}

// LiteRT takes a group's name for a path, from the model's folder.
std::vector<std::string> ExternalBufferFiles(const Graph& graph,
                                             const std::string& /*folder*/) {
  // Only JSON must be opened once more.
  std::optional<absl::StatusOr<File>> json;
  if (!HasFileIdentifier(graph.source)) json = File::Open(graph.source);
  Flatbuffer flatbuffer(json && json->ok() ? (*json)->bytes() : graph.source);
  const TableList groups =
      flatbuffer.Root().Tables(fb::Model::VT_EXTERNAL_BUFFER_GROUPS);
  std::vector<std::string> names;
  for (size_t i = 0; i < groups.size(); ++i) {
    const absl::string_view name =
        groups[i].String(fb::ExternalBufferGroup::VT_NAME);
    if (!name.empty() && name[0] != '/') names.emplace_back(name);
  }
  return names;
}

}  // namespace

constexpr Format kFormat = {
    .kinds_of_file = "TFLite model",
    .extensions = kExtensions,
    .recognizes = Recognizes,
    .has_mark = true,
    .read = Read,
    .open = Open,
    .is_read_in_parts = HasFileIdentifier,
    .read_in_parts = ReadInParts,
    .list_signatures = ListSignatures,
    .find_weights = FindWeights,
    .list_operators = ListOperators,
    .semantics = {.naming = Naming::kByNumber,
                  .recorded = Recorded::kSizes,
                  .resize = &kResizeVocabulary},
    .write =
        [](const Graph& graph, const ReadOptions&, const Edits& edits,
           std::vector<std::string>& notes) {
          return Write(graph, edits, notes);
        },
    .holds_every_edit = true,
    .files_beside = ExternalBufferFiles,
    .find_other_users = FindOtherUsers,
};

}  // namespace tshape::tflite
