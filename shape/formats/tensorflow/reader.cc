#include "shape/formats/tensorflow/reader.h"

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/core/limits.h"
#include "shape/core/status_macros.h"
#include "shape/core/wire.h"
#include "shape/files/source_file.h"
#include "shape/formats/tensorflow/body_reader.h"
#include "shape/formats/tensorflow/budget.h"
#include "shape/formats/tensorflow/detect.h"
#include "shape/formats/tensorflow/entry_ports.h"
#include "shape/formats/tensorflow/fields.h"
#include "shape/formats/tensorflow/function_library.h"
#include "shape/formats/tensorflow/function_reader.h"
#include "shape/formats/tensorflow/message.h"
#include "shape/formats/tensorflow/model_file.h"
#include "shape/formats/tensorflow/model_scope.h"
#include "shape/formats/tensorflow/needed_nodes.h"
#include "shape/formats/tensorflow/signature_def.h"
#include "shape/formats/tensorflow/skeleton.h"
#include "shape/graph/graph.h"
#include "shape/graph/graph_reader.h"
#include "shape/graph/signature_listing.h"
#include "shape/schema/tf_graph.upb.h"

namespace tshape::tensorflow {
namespace {

void WarnOfIdle(const absl::Status& fault, Graph& graph) {
  if (fault.ok()) return;
  graph.warnings.push_back(absl::StrCat(
      "skipped a part that the outputs do not need: ", fault.message()));
}

// A model depends on its file if any weight is left there. For small weights,
// that pays only in a large file.
size_t LeastWeightBytes(size_t file_bytes) {
  return file_bytes < (4 << 20) ? 32 << 10 : 512;
}

// What the signatures of a meta graph share.
struct SharedGraph {
  // It lacks the nodes that the file starts with.
  const tf_GraphDef* def = nullptr;
  NodeDefs nodes;
  FunctionDefs functions;
  // These two are made for the second signature.
  std::vector<upb_StringView> all_nodes;
  std::optional<NeededNodes> needed;
};

// `def` is null if `bytes` are malformed.
SharedGraph ParseGraph(absl::string_view bytes, MessageArena& arena) {
  SharedGraph shared;
  absl::string_view rest = bytes;
  for (; !rest.empty() && rest[0] == TagOf(kNode);
       ++shared.nodes.leading_count) {
    const std::optional<WireField> node = ConsumeField(rest);
    if (!node || node->truncated) return shared;
  }
  shared.nodes.leading = bytes.substr(0, bytes.size() - rest.size());
  shared.def = arena.Parse(rest, tf_GraphDef_parse_ex);
  shared.nodes.listed = Repeated(shared.def, tf_GraphDef_node);
  return shared;
}

std::vector<upb_StringView> Listed(const NodeDefs& defs) {
  std::vector<upb_StringView> all;
  ForEachField(defs.leading, [&](const WireField& node) {
    all.push_back(UpbView(node.payload));
  });
  all.insert(all.end(), defs.listed.begin(), defs.listed.end());
  return all;
}

absl::Status ReadGraph(const MetaGraph& meta, const SharedGraph& shared,
                       const NodeDefs& node_defs,
                       const ListedSignature* signature,
                       const ReadOptions& options, const Skeleton* skeleton,
                       Graph& graph) {
  const tf_VersionDef* versions = tf_GraphDef_versions(shared.def);
  ModelScope scope{
      .graph = graph,
      .options = options,
      .budget = Budget(skeleton != nullptr ? skeleton->file_bytes().size()
                                           : meta.graph_def.size()),
      .producer = versions != nullptr ? tf_VersionDef_producer(versions) : 0,
      .function_defs = shared.functions,
      .op_defs = meta.op_defs,
      .skeleton = skeleton,
  };
  BodyReader body(scope, graph.functions.emplace_back());
  TSHAPE_RETURN_IF_ERROR(body.ReadNodes(node_defs));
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

class Reader {
 public:
  Reader(absl::string_view bytes, ModelFile file,
         const Skeleton* skeleton = nullptr)
      : bytes_(bytes), file_(std::move(file)), skeleton_(skeleton) {}

  // The first graph of each meta graph has all of its nodes, so that a fault in
  // any is found.
  absl::StatusOr<Graph> Read(const ReadOptions& options) {
    TSHAPE_ASSIGN_OR_RETURN(const MetaGraph* meta,
                            file_.ChooseMetaGraph(options.tags));
    absl::StatusOr<const NamedSignature*> chosen =
        meta->ChooseSignature(options.signature);
    // Named outputs need no signature.
    if (!chosen.ok() && options.signature.empty() && !options.outputs.empty()) {
      chosen = nullptr;
    }
    TSHAPE_RETURN_IF_ERROR(chosen.status());

    Graph graph{.format = file_.format, .source = bytes_};
    if (file_.wire != nullptr) graph.owners.push_back(file_.wire);
    std::optional<ListedSignature> signature;
    if (*chosen != nullptr) {
      graph.signature = (*chosen)->key;
      TSHAPE_ASSIGN_OR_RETURN(signature, ReadSignature(**chosen));
    }

    const bool is_first = meta != std::exchange(last_, meta);
    if (is_first) shared_ = ParseGraph(meta->graph_def, *file_.arena);
    if (shared_.def == nullptr) return Malformed("GraphDef");
    NodeDefs node_defs = shared_.nodes;
    std::vector<upb_StringView> needed;
    if (is_first) {
      shared_.functions = IndexFunctions(Repeated(
          tf_GraphDef_library(shared_.def), tf_FunctionDefLibrary_function));
    } else if (signature && options.outputs.empty()) {
      if (!shared_.needed)
        shared_.needed.emplace(shared_.all_nodes = Listed(node_defs));
      needed = shared_.needed->Of(*signature);
      node_defs = {.listed = needed};
    }
    TSHAPE_RETURN_IF_ERROR(ReadGraph(*meta, shared_, node_defs,
                                     signature ? &*signature : nullptr, options,
                                     skeleton_, graph));
    return graph;
  }

 private:
  absl::string_view bytes_;
  ModelFile file_;
  const Skeleton* skeleton_;
  const MetaGraph* last_ = nullptr;
  SharedGraph shared_;
};

}  // namespace

bool Recognizes(absl::string_view bytes) { return Detect(bytes).has_value(); }

absl::StatusOr<Graph> Read(absl::string_view bytes,
                           const ReadOptions& options) {
  TSHAPE_ASSIGN_OR_RETURN(ModelFile file, ModelFile::Open(bytes));
  return Reader(bytes, std::move(file)).Read(options);
}

absl::StatusOr<GraphReader> OpenForEachSignature(absl::string_view bytes) {
  TSHAPE_ASSIGN_OR_RETURN(ModelFile file, ModelFile::Open(bytes));
  return std::bind_front(&Reader::Read,
                         std::make_shared<Reader>(bytes, std::move(file)));
}

bool StartsBinaryGraphDef(absl::string_view start) {
  const std::optional<FileKind> kind = Detect(start);
  return kind && !kind->is_text && kind->container == Container::kGraphDef;
}

std::optional<Graph> ReadWithoutWeights(
    const std::shared_ptr<const SourceFile>& file, const ReadOptions& options) {
  if (file->bytes().size() > limits::kProtobufBytes) return std::nullopt;
  std::optional<Skeleton> made =
      Skeleton::Of(file->bytes(), file->descriptor(),
                   LeastWeightBytes(file->bytes().size()));
  if (!made || !StartsBinaryGraphDef(made->bytes())) return std::nullopt;
  const auto skeleton = std::make_shared<const Skeleton>(*std::move(made));
  absl::StatusOr<Graph> graph = file->Read([&]() -> absl::StatusOr<Graph> {
    TSHAPE_ASSIGN_OR_RETURN(ModelFile model,
                            ModelFile::Open(skeleton->bytes()));
    return Reader(skeleton->has_stubs() ? file->bytes() : skeleton->bytes(),
                  std::move(model), skeleton.get())
        .Read(options);
  });
  if (!graph.ok()) return std::nullopt;
  graph->owners.push_back(skeleton);
  return *std::move(graph);
}

}  // namespace tshape::tensorflow
