#include "shape/formats/onnx/format.h"

#include <vector>

#include "absl/strings/string_view.h"
#include "shape/formats/format.h"
#include "shape/formats/onnx/dialect.h"
#include "shape/formats/onnx/model_file.h"
#include "shape/formats/onnx/operator_names.h"
#include "shape/formats/onnx/reader.h"
#include "shape/formats/onnx/resize_vocabulary.h"
#include "shape/formats/onnx/weights.h"
#include "shape/formats/onnx/writer.h"

namespace tshape::onnx {
namespace {

constexpr absl::string_view kExtensions[] = {".onnx"};

bool Recognizes(absl::string_view bytes) {
  return IsBinaryModel(bytes) || IsTextModel(bytes);
}

std::vector<OperatorList> ListOperators() {
  OperatorList list = {kOnnxDialect};
  list.others = ExtensionOperators();
  for (const absl::string_view name : StandardOperators()) {
    const bool is_structural =
        name == "Constant" || name == "If" || name == "Loop" || name == "Scan";
    (is_structural ? list.structural : *list.others).push_back(name);
  }
  return {list};
}

}  // namespace

constexpr Format kFormat = {
    .kinds_of_file = "ONNX model",
    .extensions = kExtensions,
    .recognizes = Recognizes,
    .read = Read,
    .list_signatures = ListSignatures,
    .find_weights = FindWeights,
    .list_operators = ListOperators,
    .semantics = {.names_tensors = true, .resize = &kResizeVocabulary},
    .write = Write,
    .holds_every_edit = true,
    .holds_formulas = true,
    .data_files = ExternalFiles,
};

}  // namespace tshape::onnx
