#include "shape/formats/tflite/format.h"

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
  const absl::StatusOr<File> file = File::Open(graph.source);
  std::vector<std::string> names;
  if (!file.ok() || file->model().external_buffer_groups() == nullptr)
    return names;
  for (const auto* group : *file->model().external_buffer_groups()) {
    if (group->name() != nullptr && !group->name()->empty() &&
        group->name()->Get(0) != '/')
      names.push_back(group->name()->str());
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
