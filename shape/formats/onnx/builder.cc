#include "shape/formats/onnx/builder.h"

#include <cstddef>
#include <cstdint>
#include <limits>
#include <numeric>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/core/checkpoint.h"
#include "shape/core/data_type.h"
#include "shape/core/invalid.h"
#include "shape/core/limits.h"
#include "shape/core/near_names.h"
#include "shape/core/status_macros.h"
#include "shape/core/wire.h"
#include "shape/formats/onnx/attribute_reader.h"
#include "shape/formats/onnx/dialect.h"
#include "shape/formats/onnx/fields.h"
#include "shape/formats/onnx/model_file.h"
#include "shape/formats/onnx/operator_names.h"
#include "shape/formats/onnx/steps.h"
#include "shape/formats/onnx/tensor_proto.h"
#include "shape/formats/onnx/value_info.h"
#include "shape/graph/attribute.h"
#include "shape/graph/graph.h"
#include "shape/names/quoted.h"

namespace tshape::onnx {
namespace {

struct GraphParts {
  std::vector<absl::string_view> nodes;
  std::vector<absl::string_view> initializers;
  std::vector<absl::string_view> sparse_initializers;
  std::vector<absl::string_view> inputs;
  std::vector<absl::string_view> outputs;
  std::vector<absl::string_view> value_infos;
};

absl::Status NoSuchOutput(const Function& entry, absl::string_view name) {
  std::vector<absl::string_view> names;
  for (const Tensor& tensor : entry.tensors) {
    if (!tensor.name.empty()) names.push_back(tensor.name);
  }
  const std::vector<absl::string_view> near = NearNames(name, names);
  return Invalid("no tensor is called ", Quoted(name),
                 near.empty() ? "" : "; near names are " + QuotedList(near));
}

}  // namespace

Builder::Builder(ModelScope& model, const FunctionScope* scope, int depth)
    : model_(model),
      scope_(scope),
      depth_(depth),
      id_(static_cast<FunctionId>(model.graph.functions.size())),
      function_(model.graph.functions.emplace_back()),
      pool_(*model.graph.pool) {
  function_.number = static_cast<int32_t>(id_);
}

absl::Status Builder::ReadGraph(absl::string_view bytes) {
  GraphParts parts;
  TSHAPE_RETURN_IF_ERROR(
      ReadFields(bytes, "graph", [&](Tag tag, absl::string_view payload) {
        switch (tag) {
          case graph_proto::kNode:
            return parts.nodes.push_back(payload);
          case graph_proto::kInitializer:
            return parts.initializers.push_back(payload);
          case graph_proto::kSparseInitializer:
            return parts.sparse_initializers.push_back(payload);
          case graph_proto::kInput:
            return parts.inputs.push_back(payload);
          case graph_proto::kOutput:
            return parts.outputs.push_back(payload);
          case graph_proto::kValueInfo:
            return parts.value_infos.push_back(payload);
          case graph_proto::kName:
            function_.name = payload;
            return;
          default:
            return;
        }
      }));
  const size_t expected =
      parts.nodes.size() + parts.initializers.size() + parts.inputs.size();
  if (expected <= limits::kExpansion) {
    constexpr int kSpare = 8;
    names_.reserve(expected);
    function_.tensors.reserve(expected + expected / kSpare);
    function_.nodes.reserve(parts.nodes.size());
  }
  for (const absl::string_view initializer : parts.initializers)
    TSHAPE_RETURN_IF_ERROR(ReadInitializer(initializer, /*is_sparse=*/false));
  for (const absl::string_view initializer : parts.sparse_initializers)
    TSHAPE_RETURN_IF_ERROR(ReadInitializer(initializer, /*is_sparse=*/true));
  for (const absl::string_view input : parts.inputs)
    TSHAPE_RETURN_IF_ERROR(ReadInput(input));
  TSHAPE_RETURN_IF_ERROR(ReadNodes(parts.nodes));
  for (const absl::string_view value_info : parts.value_infos) {
    TSHAPE_ASSIGN_OR_RETURN(const ValueInfo info,
                            ReadValueInfo(value_info, pool_));
    if (const auto found = names_.find(info.name); found != names_.end())
      Declare(found->second, info.type);
  }
  for (const absl::string_view output : parts.outputs)
    TSHAPE_RETURN_IF_ERROR(ReadOutput(output));
  return absl::OkStatus();
}

absl::Status Builder::ReadInitializer(absl::string_view bytes, bool is_sparse) {
  TSHAPE_ASSIGN_OR_RETURN(const NamedConstant read,
                          is_sparse
                              ? ReadSparseTensor(bytes, pool_, model_.external)
                              : ReadTensor(bytes, pool_, model_.external));
  // Of two with one name, the runtime takes the later.
  const auto [entry, is_new] = names_.try_emplace(read.name, kOmittedTensor);
  if (is_new) entry->second = AddTensor(read.name);
  Tensor& tensor = function_.tensors[entry->second];
  tensor.dtype = read.constant.dtype;
  tensor.declared = {true, read.constant.shape};
  tensor.constant = pool_.New(read.constant);
  return Spend();
}

absl::Status Builder::ReadInput(absl::string_view bytes) {
  TSHAPE_ASSIGN_OR_RETURN(const ValueInfo info, ReadValueInfo(bytes, pool_));
  if (const auto found = names_.find(info.name);
      found != names_.end() &&
      function_.tensors[found->second].constant != nullptr)
    return absl::OkStatus();
  TSHAPE_ASSIGN_OR_RETURN(const TensorId id, Define(info.name));
  function_.tensors[id].declared = info.type.shape;
  // A subgraph's parameter is whatever it is given.
  if (outer_ == nullptr) function_.tensors[id].dtype = info.type.dtype;
  function_.parameters.push_back(id);
  inputs_.push_back(info);
  if (outer_ == nullptr) TSHAPE_RETURN_IF_ERROR(AddContents(info, id));
  return Spend();
}

// An input's own value has only a type and a shape, so nodes read another.
absl::Status Builder::AddContents(const ValueInfo& input, TensorId id) {
  Type type = input.type;
  const bool is_optional = type.kind == Type::Kind::kOptional;
  if (is_optional) {
    TSHAPE_ASSIGN_OR_RETURN(type, ReadType(type.item, pool_));
  }
  const bool is_sequence = type.kind == Type::Kind::kSequence;
  if (is_sequence) {
    TSHAPE_ASSIGN_OR_RETURN(type, ReadType(type.item, pool_));
  }
  if (!is_optional && !is_sequence) return absl::OkStatus();
  names_[input.name] = AddStep(input.name, steps::kInputContents, {id});
  const Attribute attributes[] = {
      MakeAttribute("dtype", type.dtype, pool_),
      MakeAttribute("shape", type.shape, pool_),
      MakeAttribute<int64_t>("is_optional", is_optional ? 1 : 0, pool_),
      MakeAttribute<int64_t>("is_sequence", is_sequence ? 1 : 0, pool_)};
  function_.nodes.back().attributes = pool_.Copy(attributes);
  return absl::OkStatus();
}

absl::Status Builder::ReadOutput(absl::string_view bytes) {
  TSHAPE_ASSIGN_OR_RETURN(const ValueInfo info, ReadValueInfo(bytes, pool_));
  TSHAPE_RETURN_IF_ERROR(AddResult(info.name));
  Declare(function_.results.back(), info.type);
  outputs_.push_back(info);
  return absl::OkStatus();
}

// The shape is only a cache. The type holds, as the runtime refuses a model in
// which it does not; but a function's may differ from call to call.
void Builder::Declare(TensorId id, const Type& type) {
  if (id < first_computed_ || id >= end_computed_ || scope_ != nullptr ||
      type.kind == Type::Kind::kOptional)
    return;
  Tensor& tensor = function_.tensors[id];
  if (tensor.constant != nullptr) return;
  if (type.dtype != DataType::kUnknown) tensor.dtype = type.dtype;
  if (type.shape.ranked) tensor.declared = type.shape;
}

// Outputs are named first, as the runtime takes nodes in any order.
absl::Status Builder::ReadNodes(absl::Span<const absl::string_view> nodes) {
  if (depth_ > limits::kNesting) {
    return Invalid("subgraphs and functions are nested past the limit of ",
                   limits::kNesting, ", or a function calls itself");
  }
  if (nodes.size() > limits::kNodes)
    return Invalid("the model is past the limit of ", limits::kNodes, " nodes");
  first_computed_ = static_cast<TensorId>(function_.tensors.size());
  std::vector<TensorId> outputs;
  std::vector<size_t> ends = {0};
  outputs.reserve(nodes.size());
  ends.reserve(nodes.size() + 1);
  for (const absl::string_view node : nodes) {
    absl::Status status;
    TSHAPE_RETURN_IF_ERROR(
        ReadFields(node, "node", [&](Tag tag, absl::string_view name) {
          if (tag != node_proto::kOutput || !status.ok()) return;
          const absl::StatusOr<TensorId> id =
              name.empty() ? kOmittedTensor : Define(name);
          status = id.ok() ? Spend() : id.status();
          if (id.ok()) outputs.push_back(*id);
        }));
    TSHAPE_RETURN_IF_ERROR(status);
    ends.push_back(outputs.size());
  }
  end_computed_ = static_cast<TensorId>(function_.tensors.size());
  for (size_t i = 0; i < nodes.size(); ++i) {
    Checkpoint();
    TSHAPE_RETURN_IF_ERROR(ReadNode(
        nodes[i],
        absl::MakeConstSpan(outputs).subspan(ends[i], ends[i + 1] - ends[i])));
    TSHAPE_RETURN_IF_ERROR(Spend());
  }
  return absl::OkStatus();
}

absl::Status Builder::ReadNode(absl::string_view bytes,
                               absl::Span<const TensorId> outputs) {
  ParsedNode node;
  node.outputs = outputs;
  TSHAPE_RETURN_IF_ERROR(Parse(bytes, node));
  if (!model_.functions.empty() && !IsStandard(node.domain, node.op_type)) {
    const auto found =
        model_.functions.find({node.domain, node.op_type, node.overload});
    if (found != model_.functions.end()) return AddCall(node, found->second);
  }
  if (node.domain.empty()) {
    if (node.op_type == "If") return AddIf(node);
    if (node.op_type == "Loop") return AddLoop(node);
    if (node.op_type == "Scan") return AddScan(node);
    if (node.op_type == "SequenceMap") return AddSequenceMap(node);
  }
  return AddOperator(node);
}

absl::Status Builder::Parse(absl::string_view bytes, ParsedNode& node) {
  std::optional<absl::string_view> missing;
  absl::Status status;
  TSHAPE_RETURN_IF_ERROR(
      ReadFields(bytes, "node", [&](Tag tag, absl::string_view payload) {
        if (tag == node_proto::kInput) {
          const std::optional<TensorId> id =
              payload.empty() ? kOmittedTensor : Find(payload);
          if (!id) missing = payload;
          node.inputs.push_back(id.value_or(kOmittedTensor));
        }
        if (tag == node_proto::kAttribute && status.ok())
          status = AddAttribute(payload, node);
        if (tag == node_proto::kName) node.name = payload;
        if (tag == node_proto::kOpType) node.op_type = payload;
        if (tag == node_proto::kDomain) node.domain = PlainDomain(payload);
        if (tag == node_proto::kOverload) node.overload = payload;
      }));
  TSHAPE_RETURN_IF_ERROR(status);
  for (const TensorId output : node.outputs) {
    if (node.name.empty() && output != kOmittedTensor)
      node.name = function_.tensors[output].name;
  }
  if (node.name.empty()) node.name = node.op_type;
  if (node.op_type.empty())
    return Invalid("the node ", Quoted(node.name), " has no operator");
  if (missing) {
    return Invalid("the node ", Quoted(node.name), " reads ", Quoted(*missing),
                   ", which is no input, initializer or output of a node");
  }
  return absl::OkStatus();
}

// One that refers to an attribute which the caller did not give is left out.
absl::Status Builder::AddAttribute(absl::string_view bytes, ParsedNode& node) {
  const absl::string_view name =
      FindPayload(bytes, NumberOf(attribute_proto::kName));
  const absl::string_view reference =
      scope_ == nullptr ? "" : LastPayload(bytes, attribute_proto::kReference);
  if (!reference.empty()) {
    const auto given = scope_->attributes.find(reference);
    if (given == scope_->attributes.end()) return absl::OkStatus();
    bytes = given->second;
    TSHAPE_RETURN_IF_ERROR(model_.SpendBytes(bytes));
  }
  node.attributes.push_back({name, bytes});
  return absl::OkStatus();
}

absl::Status Builder::AddOperator(const ParsedNode& node) {
  TSHAPE_ASSIGN_OR_RETURN(const absl::Span<const Attribute> attributes,
                          model_.attributes.Read(node.attributes));
  Node& added = AddNode(node.name, OperatorFor(node.domain, node.op_type),
                        node.inputs, node.outputs);
  added.attributes = attributes;
  if (!node.domain.empty() || node.op_type != "Constant")
    return absl::OkStatus();

  const Constant* constant = ValueOfConstant(attributes, pool_);
  if (constant == nullptr || node.outputs.size() != 1)
    return Invalid("the Constant ", Quoted(node.name), " lacks its one value");
  added.kind = NodeKind::kSource;
  added.inputs = {};
  if (node.outputs[0] == kOmittedTensor) return absl::OkStatus();
  Tensor& tensor = function_.tensors[node.outputs[0]];
  tensor.dtype = constant->dtype;
  tensor.declared = {true, constant->shape};
  tensor.constant = constant;
  return absl::OkStatus();
}

absl::Status Builder::AddResult(absl::string_view name) {
  const std::optional<TensorId> id = Find(name);
  if (!id) return Invalid("nothing computes the output ", Quoted(name));
  function_.results.push_back(*id == kOmittedTensor ? AddTensor() : *id);
  return absl::OkStatus();
}

std::optional<TensorId> Builder::Find(absl::string_view name) {
  if (const auto found = names_.find(name); found != names_.end()) {
    const TensorId id = found->second;
    if (id >= first_computed_ && id < end_computed_ &&
        function_.tensors[id].producer == kNoNode)
      is_sorted_ = false;
    return id;
  }
  if (outer_ == nullptr) return std::nullopt;
  const std::optional<TensorId> outside = outer_->Find(name);
  if (!outside || *outside == kOmittedTensor) return outside;
  const auto [position, is_new] =
      captures_->positions.try_emplace(*outside, captures_->tensors.size());
  if (is_new) captures_->tensors.push_back(*outside);
  const TensorId id = AddTensor(name);
  captured_.emplace_back(position->second, id);
  names_[name] = id;
  return id;
}

absl::StatusOr<TensorId> Builder::Define(absl::string_view name) {
  const auto id = static_cast<TensorId>(function_.tensors.size());
  if (!names_.try_emplace(name, id).second)
    return Invalid("two values are called ", Quoted(name));
  return AddTensor(name);
}

TensorId Builder::AddTensor(absl::string_view name) {
  function_.tensors.push_back({.name = name});
  return static_cast<TensorId>(function_.tensors.size() - 1);
}

Node& Builder::AddNode(absl::string_view name, int32_t op,
                       absl::Span<const TensorId> inputs,
                       absl::Span<const TensorId> outputs) {
  for (const TensorId output : outputs) {
    if (output != kOmittedTensor)
      function_.tensors[output].producer =
          static_cast<NodeId>(function_.nodes.size());
  }
  return function_.nodes.emplace_back(Node{.name = name,
                                           .op = op,
                                           .inputs = pool_.Copy(inputs),
                                           .outputs = pool_.Copy(outputs)});
}

int32_t Builder::OperatorFor(absl::string_view domain,
                             absl::string_view op_type) {
  // The runtime takes a domain that is not imported at its newest.
  int version = std::numeric_limits<int>::max();
  for (const Opsets* opsets :
       {&model_.file.opsets, scope_ == nullptr ? nullptr : &scope_->opsets}) {
    if (opsets == nullptr) continue;
    if (const auto found = opsets->find(domain); found != opsets->end())
      version = found->second;
  }
  std::vector<Operator>& operators = model_.graph.operators;
  const auto [entry, is_new] = model_.operators.try_emplace(
      {domain, op_type, version}, static_cast<int32_t>(operators.size()));
  if (is_new) {
    operators.push_back({.dialect = kOnnxDialect,
                         .name = domain.empty() ? op_type
                                                : pool_.CopyText(absl::StrCat(
                                                      domain, ".", op_type)),
                         .version = version});
  }
  return entry->second;
}

absl::Status Builder::Spend() {
  const size_t nodes = function_.nodes.size();
  const size_t tensors = function_.tensors.size();
  TSHAPE_RETURN_IF_ERROR(model_.budget.SpendNodes(
      static_cast<int64_t>(nodes - std::exchange(nodes_spent_, nodes))));
  return model_.budget.SpendTensors(
      static_cast<int64_t>(tensors - std::exchange(tensors_spent_, tensors)),
      /*name_bytes=*/0);
}

// The runtime runs every node, also one that no output needs.
absl::Status Builder::Finish() {
  function_.runs_every_node = is_sorted_;
  if (!is_sorted_) {
    function_.targets.resize(function_.nodes.size());
    std::iota(function_.targets.begin(), function_.targets.end(), 0);
  }
  return Spend();
}

absl::Status Builder::ReadEntry(absl::Span<const std::string> outputs) {
  Graph& graph = model_.graph;
  TSHAPE_RETURN_IF_ERROR(ReadGraph(model_.file.graph));
  for (const ValueInfo& input : inputs_)
    graph.inputs.push_back({input.name, {}, input.type.size_names});
  if (outputs.empty()) {
    for (const ValueInfo& output : outputs_)
      graph.outputs.push_back({output.name, {}, output.type.size_names});
    return Finish();
  }
  // Only the nodes that these need then run.
  function_.results.clear();
  for (const std::string& name : outputs) {
    if (!AddResult(name).ok()) return NoSuchOutput(function_, name);
    graph.outputs.push_back({graph.pool->CopyText(name)});
  }
  return absl::OkStatus();
}

}  // namespace tshape::onnx
