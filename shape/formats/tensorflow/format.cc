#include "shape/formats/tensorflow/format.h"

#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "shape/formats/format.h"
#include "shape/formats/tensorflow/dialect.h"
#include "shape/formats/tensorflow/listing.h"
#include "shape/formats/tensorflow/op_catalog.h"
#include "shape/formats/tensorflow/op_table.h"
#include "shape/formats/tensorflow/reader.h"
#include "shape/formats/tensorflow/saved_model_folder.h"
#include "shape/formats/tensorflow/weights.h"
#include "shape/formats/tensorflow/writer.h"
#include "shape/graph/edits.h"
#include "shape/graph/graph.h"
#include "shape/graph/semantics.h"

namespace tshape::tensorflow {
namespace {

constexpr absl::string_view kExtensions[] = {".pb", ".pbtxt", ".meta"};

std::vector<OperatorList> ListOperators() {
  OperatorList list = {kTensorFlowDialect};
  list.others.emplace();
  for (const absl::string_view name : AllOpNames())
    (IsStructural(name) ? list.structural : *list.others).push_back(name);
  return {list};
}

}  // namespace

constexpr Format kFormat = {
    .kinds_of_file = "GraphDef, MetaGraphDef, SavedModel",
    .extensions = kExtensions,
    .recognizes = Recognizes,
    .locate = FindModelFile,
    .read = Read,
    .open = OpenForEachSignature,
    .is_read_in_parts = StartsBinaryGraphDef,
    .read_in_parts = ReadWithoutWeights,
    .list_signatures = ListSignatures,
    .find_weights = FindWeights,
    .list_operators = ListOperators,
    .semantics = {.signatures_share_nodes = true, .checks_idle_nodes = true},
    .write =
        [](const Graph& graph, const ReadOptions& options, const Edits& edits,
           std::vector<std::string>& notes) {
          return Write(graph, options.tags, edits, notes);
        },
    .files_beside = FilesBeside,
    .find_fingerprint = FindFingerprint,
};

}  // namespace tshape::tensorflow
