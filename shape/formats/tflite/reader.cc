#include "shape/formats/tflite/reader.h"

#include <cstddef>
#include <cstdint>
#include <iterator>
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
#include "shape/files/file_parts.h"
#include "shape/formats/tflite/budget.h"
#include "shape/formats/tflite/buffers.h"
#include "shape/formats/tflite/file.h"
#include "shape/formats/tflite/json.h"
#include "shape/formats/tflite/listing.h"
#include "shape/formats/tflite/operators.h"
#include "shape/formats/tflite/signatures.h"
#include "shape/formats/tflite/table.h"
#include "shape/formats/tflite/tensors.h"
#include "shape/schema/tflite_generated.h"

namespace tshape::tflite {
namespace {

constexpr size_t kLeastWeightBytes = 32 << 10;

absl::Status Locate(const absl::Status& status, absl::string_view part,
                    size_t index) {
  return {status.code(),
          absl::StrCat(part, " ", index, ": ", status.message())};
}

// What the graphs of all signatures are read from, and refer to.
struct Source {
  // `in_parts` is null, or a file that `bytes` map and that is not settled.
  Source(absl::string_view bytes, std::shared_ptr<const SourceFile> in_parts)
      : flatbuffer(bytes, in_parts ? in_parts->descriptor() : kNoDescriptor),
        model(flatbuffer.Root()),
        subgraphs(model.Tables(fb::Model::VT_SUBGRAPHS)),
        buffers(flatbuffer, model, std::move(in_parts)),
        signatures(SignatureIndex::Of(model, Budget(bytes.size()))) {}

  Flatbuffer flatbuffer;
  const Table model;
  const TableList subgraphs;
  Buffers buffers;
  const absl::StatusOr<SignatureIndex> signatures;
};

// Reads the subgraphs that an entry reaches, each once.
class SubgraphReader {
 public:
  SubgraphReader(Source& source, Graph& graph)
      : source_(source),
        graph_(graph),
        budget_(source.flatbuffer.file().size()),
        operators_(source.flatbuffer, graph, budget_),
        functions_(source.subgraphs.size()) {}

  absl::Status ReadFrom(uint32_t entry) {
    TSHAPE_RETURN_IF_ERROR(operators_.ReadCodes(source_.model));
    TSHAPE_RETURN_IF_ERROR(Reach(entry).status());
    // Reading a function may append more.
    for (size_t i = 0; i < graph_.functions.size(); ++i) {
      Function& function = graph_.functions[i];
      const absl::Status status = ReadFunction(function);
      if (!status.ok()) return Locate(status, "subgraph", function.number);
    }
    return absl::OkStatus();
  }

 private:
  absl::StatusOr<FunctionId> Reach(int64_t subgraph) {
    TSHAPE_RETURN_IF_ERROR(SubgraphAt(source_.subgraphs, subgraph).status());
    std::optional<FunctionId>& id = functions_[subgraph];
    if (!id) {
      id = static_cast<FunctionId>(graph_.functions.size());
      graph_.functions.emplace_back().number = subgraph;
    }
    return *id;
  }

  absl::Status ReadFunction(Function& function) {
    using enum fb::SubGraph::FlatBuffersVTableOffset;
    const Table subgraph = source_.subgraphs[function.number];
    TensorReader tensors(subgraph, source_.buffers, *graph_.pool, budget_);
    const TableList operators = subgraph.Tables(VT_OPERATORS);
    tensor_count_ += tensors.size();
    node_count_ += operators.size();
    if (tensor_count_ > limits::kTensors || node_count_ > limits::kNodes) {
      return absl::ResourceExhaustedError(
          absl::StrCat("the model is past the limit of ", limits::kNodes,
                       " operators and ", limits::kTensors, " tensors"));
    }
    function.name = subgraph.String(VT_NAME);
    function.runs_every_node = true;

    function.tensors.reserve(tensors.size());
    for (size_t i = 0; i < tensors.size(); ++i) {
      const absl::Status status =
          tensors.Read(i, function.tensors.emplace_back());
      if (!status.ok()) return Locate(status, "tensor", i);
    }
    function.nodes.reserve(operators.size());
    for (size_t i = 0; i < operators.size(); ++i) {
      const absl::Status status = ReadNode(operators[i], function);
      if (!status.ok()) return Locate(status, "operator", i);
    }
    TSHAPE_ASSIGN_OR_RETURN(function.parameters,
                            Boundary(subgraph.Integers(VT_INPUTS), function));
    for (const TensorId input : function.parameters)
      TSHAPE_RETURN_IF_ERROR(CheckNoGuess(function.tensors[input]));
    TSHAPE_ASSIGN_OR_RETURN(function.results,
                            Boundary(subgraph.Integers(VT_OUTPUTS), function));
    return absl::OkStatus();
  }

  absl::Status ReadNode(const Table& source, Function& function) {
    const auto id = static_cast<NodeId>(function.nodes.size());
    Node& node = function.nodes.emplace_back();
    node.inputs = source.Integers(fb::Operator::VT_INPUTS);
    node.outputs = source.Integers(fb::Operator::VT_OUTPUTS);
    TSHAPE_RETURN_IF_ERROR(CheckTensors(node.inputs, function));
    TSHAPE_RETURN_IF_ERROR(CheckTensors(node.outputs, function));
    for (const TensorId output : node.outputs) {
      if (output == kOmittedTensor) continue;
      Tensor& tensor = function.tensors[output];
      TSHAPE_RETURN_IF_ERROR(CheckNoGuess(tensor));
      if (tensor.producer == kNoNode) tensor.producer = id;
      tensor.constant = nullptr;
    }
    TSHAPE_RETURN_IF_ERROR(operators_.Read(source, node));
    if (node.kind == NodeKind::kOperator) return absl::OkStatus();

    const auto subgraphs = operators_.Subgraphs(node);
    if (subgraphs.empty()) {
      return absl::InvalidArgumentError(
          absl::StrCat(graph_.operators[node.op].name,
                       " lacks the options that name its subgraphs"));
    }
    const absl::Span<FunctionId> regions =
        graph_.pool->NewArray<FunctionId>(subgraphs.size());
    for (size_t i = 0; i < regions.size(); ++i) {
      TSHAPE_ASSIGN_OR_RETURN(regions[i], Reach(subgraphs[i]));
    }
    node.regions = regions;
    return absl::OkStatus();
  }

  // For a tensor that is fed or computed, and so is hardly a constant. After a
  // failure, the file is read again with no guesses.
  absl::Status CheckNoGuess(const Tensor& tensor) const {
    return source_.buffers.MayBeGuessed(tensor.constant)
               ? absl::FailedPreconditionError("its buffer has not been read")
               : absl::OkStatus();
  }

  absl::Status CheckTensors(absl::Span<const TensorId> ids,
                            const Function& function) {
    if (!budget_.Spend(1 + ids.size())) return budget_.status();
    for (const TensorId id : ids) {
      if (id < kOmittedTensor || id >= std::ssize(function.tensors)) {
        return absl::InvalidArgumentError(
            absl::StrCat("there is no tensor ", id, "; the subgraph has ",
                         function.tensors.size()));
      }
    }
    return absl::OkStatus();
  }

  // The inputs or outputs of a subgraph. Users can do without an omitted one,
  // but a caller's operands go by position.
  absl::StatusOr<std::vector<TensorId>> Boundary(absl::Span<const TensorId> ids,
                                                 const Function& function) {
    TSHAPE_RETURN_IF_ERROR(CheckTensors(ids, function));
    std::vector<TensorId> present(ids.begin(), ids.end());
    if (std::erase(present, kOmittedTensor) != 0 &&
        &function != &graph_.entry()) {
      return absl::InvalidArgumentError(
          "it is called, but omits one of its inputs or outputs");
    }
    return present;
  }

  Source& source_;
  Graph& graph_;
  Budget budget_;
  OperatorReader operators_;
  // By subgraph index.
  std::vector<std::optional<FunctionId>> functions_;
  int64_t tensor_count_ = 0;
  int64_t node_count_ = 0;
};

absl::StatusOr<Graph> ReadGraph(Source& source, const ReadOptions& options) {
  TSHAPE_RETURN_IF_ERROR(source.signatures.status());
  TSHAPE_ASSIGN_OR_RETURN(const Table signature,
                          source.signatures->Find(options.signature));
  Graph graph;
  graph.format = kFormatName;
  TSHAPE_RETURN_IF_ERROR(SubgraphReader(source, graph)
                             .ReadFrom(signature.Get<uint32_t>(
                                 fb::SignatureDef::VT_SUBGRAPH_INDEX)));
  TSHAPE_RETURN_IF_ERROR(NamePorts(signature, graph));
  if (!options.outputs.empty()) {
    TSHAPE_RETURN_IF_ERROR(ReplaceOutputs(options.outputs, graph));
  }
  return graph;
}

// For a source that nobody has verified.
std::optional<Graph> ReadAndCheck(const std::shared_ptr<Source>& source,
                                  const ReadOptions& options) {
  if (!HasFileIdentifier(source->flatbuffer.Bytes(0, 8)) ||
      !CheckSchemaVersion(source->model.Get<uint32_t>(fb::Model::VT_VERSION))
           .ok()) {
    return std::nullopt;
  }
  absl::StatusOr<Graph> graph = ReadGraph(*source, options);
  if (!graph.ok() || source->flatbuffer.is_broken()) return std::nullopt;
  graph->source = source->flatbuffer.file();
  graph->owners.push_back(source);
  return *std::move(graph);
}

}  // namespace

bool Recognizes(absl::string_view bytes) {
  return HasFileIdentifier(bytes) || IsJsonModel(bytes);
}

absl::StatusOr<Graph> Read(absl::string_view bytes,
                           const ReadOptions& options) {
  TSHAPE_ASSIGN_OR_RETURN(const GraphReader read, Open(bytes));
  return read(options);
}

absl::StatusOr<GraphReader> Open(absl::string_view bytes) {
  TSHAPE_ASSIGN_OR_RETURN(const File file, File::Open(bytes));
  const auto source = std::make_shared<Source>(file.bytes(), nullptr);
  return [bytes, source, owner = file.owner()](const ReadOptions& options) {
    absl::StatusOr<Graph> graph = ReadGraph(*source, options);
    if (graph.ok()) {
      graph->source = bytes;
      if (owner != nullptr) graph->owners.push_back(owner);
    }
    return graph;
  };
}

std::optional<Graph> ReadInParts(const std::shared_ptr<const SourceFile>& file,
                                 const ReadOptions& options) {
  const auto source = std::make_shared<Source>(file->bytes(), file);
  // A model without large weights must not depend on its file.
  if (!source->buffers.HasOneOf(kLeastWeightBytes)) return std::nullopt;
  return ReadAndCheck(source, options);
}

std::optional<Graph> ReadUnverified(absl::string_view bytes) {
  return ReadAndCheck(std::make_shared<Source>(bytes, nullptr), {});
}

absl::StatusOr<SignatureListing> ListSignatures(absl::string_view bytes) {
  TSHAPE_ASSIGN_OR_RETURN(const File file, File::Open(bytes));
  return List(file);
}

}  // namespace tshape::tflite
