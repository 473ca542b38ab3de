#include "shape/formats/tensorflow/reader.h"

#include <optional>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "shape/core/status_macros.h"
#include "shape/formats/tensorflow/body_reader.h"
#include "shape/formats/tensorflow/budget.h"
#include "shape/formats/tensorflow/detect.h"
#include "shape/formats/tensorflow/entry_ports.h"
#include "shape/formats/tensorflow/function_reader.h"
#include "shape/formats/tensorflow/message.h"
#include "shape/formats/tensorflow/model_file.h"
#include "shape/formats/tensorflow/model_scope.h"
#include "shape/formats/tensorflow/signature_def.h"
#include "shape/graph/graph.h"
#include "shape/graph/signature_listing.h"
#include "shape/schema/tf_graph.upb.h"

namespace tshape::tensorflow {
namespace {

void WarnOfIdle(const absl::Status& fault, Graph& graph) {
  if (fault.ok()) return;
  graph.warnings.push_back(absl::StrCat(
      "skipped a part that the outputs do not need: ", fault.message()));
}

absl::Status ReadGraph(const MetaGraph& meta, const ListedSignature* signature,
                       const ReadOptions& options, Graph& graph) {
  MessageArena arena;
  const tf_GraphDef* def = arena.Parse(meta.graph_def, tf_GraphDef_parse_ex);
  if (def == nullptr) return Malformed("GraphDef");
  const tf_VersionDef* versions = tf_GraphDef_versions(def);
  ModelScope scope{
      .graph = graph,
      .options = options,
      .budget = Budget(meta.graph_def.size()),
      .producer = versions != nullptr ? tf_VersionDef_producer(versions) : 0,
      .function_defs =
          Repeated(tf_GraphDef_library(def), tf_FunctionDefLibrary_function),
      .op_defs = meta.op_defs,
  };
  BodyReader body(scope, graph.functions.emplace_back());
  TSHAPE_RETURN_IF_ERROR(body.ReadNodes(Repeated(def, tf_GraphDef_node)));
  TSHAPE_RETURN_IF_ERROR(
      ChoosePorts(signature, options.outputs, body.names(), scope));
  TSHAPE_RETURN_IF_ERROR(body.Finish());
  const auto read_functions = [&] { return ReadInstantiatedFunctions(scope); };
  TSHAPE_RETURN_IF_ERROR(read_functions());
  if (graph.infers_idle_nodes) {
    WarnOfIdle(body.idle_fault(), graph);
    WarnOfIdle(body.RestoreIdleCalls(read_functions), graph);
  }
  return absl::OkStatus();
}

}  // namespace

bool Recognizes(absl::string_view bytes) { return Detect(bytes).has_value(); }

absl::StatusOr<Graph> Read(absl::string_view bytes,
                           const ReadOptions& options) {
  TSHAPE_ASSIGN_OR_RETURN(const ModelFile file, ModelFile::Open(bytes));
  TSHAPE_ASSIGN_OR_RETURN(const MetaGraph* meta,
                          file.ChooseMetaGraph(options.tags));
  absl::StatusOr<const NamedSignature*> chosen =
      meta->ChooseSignature(options.signature);
  // Named outputs need no signature.
  if (!chosen.ok() && options.signature.empty() && !options.outputs.empty()) {
    chosen = nullptr;
  }
  TSHAPE_RETURN_IF_ERROR(chosen.status());

  Graph graph{.format = file.format, .source = bytes};
  if (file.wire != nullptr) graph.owners.push_back(file.wire);
  std::optional<ListedSignature> signature;
  if (*chosen != nullptr) {
    graph.signature = (*chosen)->key;
    TSHAPE_ASSIGN_OR_RETURN(signature, ReadSignature(**chosen));
  }
  TSHAPE_RETURN_IF_ERROR(
      ReadGraph(*meta, signature ? &*signature : nullptr, options, graph));
  return graph;
}

}  // namespace tshape::tensorflow
