#include "shape/formats/tensorflow/body_reader.h"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <iterator>
#include <optional>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "absl/strings/strip.h"
#include "absl/types/span.h"
#include "shape/core/checkpoint.h"
#include "shape/core/data_type.h"
#include "shape/core/invalid.h"
#include "shape/core/status_macros.h"
#include "shape/core/wire.h"
#include "shape/formats/tensorflow/attribute_reader.h"
#include "shape/formats/tensorflow/function_library.h"
#include "shape/formats/tensorflow/message.h"
#include "shape/formats/tensorflow/node_def.h"
#include "shape/formats/tensorflow/op_catalog.h"
#include "shape/formats/tensorflow/op_definition.h"
#include "shape/graph/attribute.h"
#include "shape/graph/graph.h"
#include "shape/names/printable.h"
#include "shape/names/quoted.h"

namespace tshape::tensorflow {
namespace {

// Up to this producer, a Placeholder's empty shape meant an unknown rank.
constexpr int kLastProducerWithoutScalars = 21;

// Of the nodes that are kept as models for later ones: the bytes of their
// attributes, and how many there may be. A small body would not gain.
constexpr size_t kLongestModelBytes = 512;
constexpr size_t kMostModels = 512;
constexpr size_t kNodesOfSmallBody = 16;

DeclaredShape ShapeIn(const Attribute* attribute) {
  const absl::Span<const DeclaredShape> shapes =
      ValuesOf<DeclaredShape>(attribute);
  return shapes.size() == 1 ? shapes[0] : DeclaredShape();
}

void ReplaceAttribute(Node& node, absl::string_view name,
                      const Attribute::Values& values, Pool& pool) {
  const absl::Span<Attribute> attributes = pool.Copy(node.attributes);
  for (Attribute& attribute : attributes) {
    if (attribute.name == name) attribute.values = values;
  }
  node.attributes = attributes;
}

Node Unknowable(const Node& node) {
  return {node.name, node.op, NodeKind::kSource, {}, node.outputs};
}

}  // namespace

std::vector<bool> RunningNodes(const Function& function) {
  std::vector<bool> fed(function.tensors.size());
  for (const TensorId id : function.parameters) fed[id] = true;
  std::vector<bool> running(function.nodes.size());
  std::vector<NodeId> pending;
  const auto run = [&](NodeId id) {
    if (!running[id]) pending.push_back(id);
    running[id] = true;
  };
  const auto compute = [&](TensorId id) {
    if (id == kOmittedTensor) return;
    const NodeId producer = function.tensors[id].producer;
    if (producer == kNoNode) return;
    if (!fed[id] || function.nodes[producer].kind == NodeKind::kSource) {
      run(producer);
    }
  };
  std::ranges::for_each(function.results, compute);
  std::ranges::for_each(function.targets, run);
  while (!pending.empty()) {
    const Node& node = function.nodes[pending.back()];
    pending.pop_back();
    std::ranges::for_each(node.inputs, compute);
    std::ranges::for_each(node.control_inputs, run);
  }
  return running;
}

absl::Status BodyReader::ReadNodes(const NodeDefs& defs) {
  const size_t count = defs.leading_count + defs.listed.size();
  TSHAPE_RETURN_IF_ERROR(scope_.budget.SpendNodes(count));
  names_.Reserve(count);
  function_.nodes.reserve(count);
  if (count > kNodesOfSmallBody)
    models_.resize(std::bit_floor(std::min(count, kMostModels)));
  // Room that goes unused is never touched, and so is cheaper than growing.
  function_.tensors.reserve(function_.tensors.size() + 2 * count);
  absl::string_view leading = defs.leading;
  while (const std::optional<WireField> def = ConsumeField(leading))
    TSHAPE_RETURN_IF_ERROR(ReadNode(def->payload));
  for (const upb_StringView def : defs.listed) {
    TSHAPE_RETURN_IF_ERROR(ReadNode(View(def)));
  }
  absl::Span<const absl::string_view> inputs = input_names_;
  for (const auto [id, input_count] : unconnected_) {
    Note(id, Connect(id, inputs.first(input_count)));
    inputs.remove_prefix(input_count);
  }
  for (NodeId id = 0; scope_.options.outputs_of && id < count; ++id)
    TSHAPE_RETURN_IF_ERROR(names_.AddListedOutputs(id));
  return absl::OkStatus();
}

// Most nodes have the op and the attributes of an earlier one, byte for byte.
absl::Status BodyReader::ReadNode(absl::string_view bytes) {
  Checkpoint();
  if (!def_.ParseHead(bytes)) return MalformedNode();
  if (models_.empty() || def_.rest.size() > kLongestModelBytes)
    return ReadAfresh(nullptr);
  Model& model = models_[def_.HashOfOpAndRest() & (models_.size() - 1)];
  return model.id != kNoNode && model.rest == def_.rest && model.op == def_.op
             ? ReadLike(model)
             : ReadAfresh(&model);
}

absl::Status BodyReader::MalformedNode() const {
  return Invalid("malformed node ", function_.nodes.size() + 1,
                 ": its name or op is not UTF-8, or the file is corrupt");
}

absl::Status BodyReader::AddNode() {
  const absl::string_view name = def_.name;
  if (!NodeDef::IsUtf8(name)) return MalformedNode();
  if (name.empty())
    return Invalid("node ", function_.nodes.size() + 1, " has no name");
  if (def_.op.empty()) return Invalid("node ", Quoted(name), " has no op");
  return names_.AddNode(function_.nodes.emplace_back(Node{name}))
             ? absl::OkStatus()
             : Invalid("two nodes are named ", Quoted(name));
}

absl::Status BodyReader::ReadLike(const Model& model) {
  const NodeId id = function_.nodes.size();
  TSHAPE_RETURN_IF_ERROR(AddNode());
  const Node& like = function_.nodes[model.id];
  Node& node = function_.nodes[id];
  node.op = like.op;
  node.kind = like.kind;
  node.attributes = like.attributes;
  TSHAPE_RETURN_IF_ERROR(names_.AddOutputsLike(id, model.id));
  ConnectOrDefer(id, model.input_count);
  return absl::OkStatus();
}

absl::Status BodyReader::ReadAfresh(Model* model) {
  const auto head = [this] {
    return std::tuple(def_.name.data(), def_.op.data(), def_.inputs.size());
  };
  const auto head_alone = head();
  if (!def_.ParseRest() || !NodeDef::IsUtf8(def_.op)) return MalformedNode();
  const NodeId id = function_.nodes.size();
  TSHAPE_RETURN_IF_ERROR(AddNode());
  TSHAPE_ASSIGN_OR_RETURN(const Op* op, scope_.ops.Find(def_.op));
  Node& node = function_.nodes[id];
  node.op = op->index;
  node.kind = op->kind;

  absl::Status status = ReadAttributes(node, *op);
  if (status.ok() && op->definition != nullptr) {
    status = names_.AddOutputs(id, *op->definition);
  }
  if (!status.ok() || op->definition == nullptr) {
    TSHAPE_RETURN_IF_ERROR(names_.AddOpenOutputs(id));
  }
  if (status.ok() && op->kind == NodeKind::kSource) {
    status = DescribeSource(node, op->role);
  }
  const bool calls =
      op->role == Role::kLibraryCall || !op->function_attributes[0].empty();
  if (calls) calls_.push_back({id, scope_.graph.pool->Copy(def_.attributes)});

  const std::optional<int64_t> input_count = InputCountOf(node);
  ConnectOrDefer(id, input_count);
  if (status.ok() && op->definition != nullptr) {
    NoteMissingType(node, *op->definition);
    if (model != nullptr && !calls && head() == head_alone &&
        MayShareAttributes(node))
      *model = {def_.op, def_.rest, id, input_count};
  }
  Note(id, std::move(status));
  return absl::OkStatus();
}

// Two constants are one only where AttributeReader would share their values.
bool BodyReader::MayShareAttributes(const Node& node) const {
  return (node.kind != NodeKind::kSource ||
          def_.rest.size() <= AttributeReader::kLongestSharedValue) &&
         std::ranges::none_of(node.attributes, AttributeReader::IsWeight,
                              &Attribute::values);
}

void BodyReader::ConnectOrDefer(NodeId id, std::optional<int64_t> input_count) {
  inputs_.clear();
  for (const absl::string_view name : def_.inputs) {
    const TensorId input = names_.FindEarlierTensor(name, id);
    if (input == kOmittedTensor) break;
    inputs_.push_back(input);
  }
  if (inputs_.size() == def_.inputs.size() && input_count == inputs_.size()) {
    function_.nodes[id].inputs = scope_.graph.pool->Copy(inputs_);
    return;
  }
  unconnected_.push_back({id, static_cast<int32_t>(def_.inputs.size())});
  input_names_.insert(input_names_.end(), def_.inputs.begin(),
                      def_.inputs.end());
}

absl::Status BodyReader::ReadAttributes(Node& node, const Op& op) {
  if (!bindings_.empty()) {
    for (RawAttribute& raw : def_.attributes) {
      TSHAPE_ASSIGN_OR_RETURN(raw.value,
                              scope_.library.Bind(raw.value, bindings_));
    }
  }
  TSHAPE_ASSIGN_OR_RETURN(node.attributes,
                          scope_.attributes.ReadAll(def_.attributes));
  if (op.role == Role::kOldVariable &&
      ShapeIn(FindAttribute(node.attributes, "shape")).sizes.empty()) {
    static constexpr DeclaredShape kUnranked;
    ReplaceAttribute(node, "shape", absl::MakeConstSpan(&kUnranked, 1),
                     *scope_.graph.pool);
  }
  return absl::OkStatus();
}

absl::Status BodyReader::DescribeSource(const Node& node, Role role) {
  Tensor& tensor = function_.tensors[node.outputs[0]];
  if (role == Role::kConstant) {
    const absl::Span<const Constant> value =
        ValuesOf<Constant>(FindAttribute(node.attributes, "value"));
    if (value.size() != 1) return Invalid("attribute 'value' is missing");
    if (tensor.dtype != DataType::kUnknown && tensor.dtype != value[0].dtype) {
      return Invalid("its dtype is ", DataTypeName(tensor.dtype),
                     ", but that of its value is ",
                     DataTypeName(value[0].dtype));
    }
    tensor.dtype = value[0].dtype;
    tensor.constant = value.data();
    return absl::OkStatus();
  }
  const absl::string_view op = scope_.ops.Of(node).name;
  if (op == "_Arg") {
    // It has no other place for its shape.
    if (const RawAttribute* raw =
            FindRawAttribute(def_.attributes, "_output_shapes")) {
      TSHAPE_ASSIGN_OR_RETURN(const Attribute shapes,
                              scope_.attributes.Read(*raw));
      tensor.declared = ShapeIn(&shapes);
    }
    return absl::OkStatus();
  }
  tensor.declared = ShapeIn(FindAttribute(node.attributes, "shape"));
  if (op == "Placeholder" && tensor.declared.sizes.empty() &&
      scope_.producer <= kLastProducerWithoutScalars) {
    tensor.declared.ranked = false;
  }
  return absl::OkStatus();
}

// Connects all the inputs that exist, even if one does not.
absl::Status BodyReader::Connect(NodeId user,
                                 absl::Span<const absl::string_view> inputs) {
  inputs_.clear();
  control_inputs_.clear();
  absl::Status status;
  const auto fail = [&](absl::string_view input, absl::string_view why) {
    if (status.ok()) status = Invalid("input ", Quoted(input), ": ", why);
  };
  for (const absl::string_view input : inputs) {
    absl::string_view name = input;
    if (absl::ConsumePrefix(&name, "^")) {
      if (names_.IsParameter(name)) continue;
      const NodeId id = names_.FindNode(name, user);
      if (id != kNoNode) {
        control_inputs_.push_back(id);
      } else {
        fail(input, "there is no such node");
      }
      continue;
    }
    const absl::StatusOr<absl::Span<const TensorId>> tensors =
        names_.FindTensors(name, user);
    if (!tensors.ok()) {
      fail(input, tensors.status().message());
      continue;
    }
    if (tensors->size() > 1) {
      TSHAPE_RETURN_IF_ERROR(scope_.budget.Spend(tensors->size()));
    }
    for (const TensorId id : *tensors) inputs_.push_back(id);
  }
  Node& node = function_.nodes[user];
  node.inputs = scope_.graph.pool->Copy(inputs_);
  node.control_inputs = scope_.graph.pool->Copy(control_inputs_);
  return status.ok() ? CheckInputCount(node) : status;
}

// Nothing without a definition or the length of a list: the inputs then speak
// for themselves.
std::optional<int64_t> BodyReader::InputCountOf(const Node& node) const {
  const OpDefinition* definition = scope_.ops.Of(node).definition;
  if (definition == nullptr) return std::nullopt;
  const absl::StatusOr<int64_t> count =
      definition->Count(definition->inputs, node.attributes);
  return count.ok() ? std::optional(*count) : std::nullopt;
}

absl::Status BodyReader::CheckInputCount(const Node& node) const {
  const std::optional<int64_t> count = InputCountOf(node);
  if (!count || *count == node.inputs.size()) return absl::OkStatus();
  return Invalid("takes ", *count, *count == 1 ? " input" : " inputs",
                 ", but has ", node.inputs.size());
}

// TensorFlow refuses such a node, but its shapes are none the less known.
void BodyReader::NoteMissingType(const Node& node,
                                 const OpDefinition& definition) {
  if (scope_.warned_of_types || node.outputs.empty() ||
      function_.tensors[node.outputs[0]].dtype != DataType::kUnknown) {
    return;
  }
  const absl::string_view name = definition.outputs[0].type_attribute;
  if (name.empty() || FindAttribute(node.attributes, name) != nullptr) return;
  scope_.warned_of_types = true;
  scope_.graph.warnings.emplace_back(
      AtNode(node, Invalid("attribute ", Quoted(name),
                           " is missing, so TensorFlow cannot load the model"))
          .message());
}

void BodyReader::Note(NodeId id, absl::Status status) {
  if (!status.ok()) faults_.push_back({id, std::move(status)});
}

absl::Status BodyReader::AtNode(const Node& node,
                                const absl::Status& status) const {
  if (status.ok()) return status;
  return Invalid("node ", Quoted(node.name), " (",
                 Printable(scope_.ops.Of(node).name), "): ", status.message());
}

absl::Status BodyReader::Link(Node& node,
                              absl::Span<const RawAttribute> attributes) {
  const Op& op = scope_.ops.Of(node);
  std::vector<FunctionCall> calls;
  if (op.role == Role::kLibraryCall) {
    calls.push_back({op.name, {attributes.begin(), attributes.end()}});
  }
  for (const absl::string_view name : op.function_attributes) {
    if (name.empty()) continue;
    const RawAttribute* raw = FindRawAttribute(attributes, name);
    std::vector<FunctionCall> named =
        ReadFunctionCalls(raw != nullptr ? raw->value : "");
    if (op.kind == NodeKind::kOperator) {
      const auto is_known = [&](const FunctionCall& call) {
        return scope_.library.Contains(call.name);
      };
      if (named.empty() || !std::ranges::all_of(named, is_known))
        return absl::OkStatus();
    } else if (op.kind == NodeKind::kCase ? named.empty() : named.size() != 1) {
      return Invalid("attribute ", Quoted(name), " must name a function");
    }
    std::ranges::move(named, std::back_inserter(calls));
  }

  Pool& pool = *scope_.graph.pool;
  const absl::Span<FunctionId> ids = pool.NewArray<FunctionId>(calls.size());
  for (size_t i = 0; i < calls.size(); ++i) {
    TSHAPE_ASSIGN_OR_RETURN(
        ids[i], scope_.library.Instantiate(calls[i].name, calls[i].attributes));
  }
  if (op.kind == NodeKind::kOperator) {
    ReplaceAttribute(node, op.function_attributes[0], absl::MakeConstSpan(ids),
                     pool);
  } else {
    node.regions = ids;
  }
  if (const RawAttribute* raw = FindRawAttribute(attributes, "_XlaMustCompile");
      raw != nullptr && op.kind == NodeKind::kCall && !ids.empty()) {
    const absl::StatusOr<Attribute> must = scope_.attributes.Read(*raw);
    if (must.ok() && std::ranges::count(ValuesOf<int64_t>(&*must), 1) != 0)
      scope_.graph.functions[static_cast<int32_t>(ids[0])].is_compiled = true;
  }
  return absl::OkStatus();
}

absl::Status BodyReader::Finish() {
  if (faults_.empty() && calls_.empty()) return absl::OkStatus();
  const std::vector<bool> running = RunningNodes(function_);
  for (const Fault& fault : faults_) {
    Node& node = function_.nodes[fault.node];
    if (running[fault.node]) return AtNode(node, fault.status);
    if (idle_fault_.ok()) idle_fault_ = AtNode(node, fault.status);
    node = Unknowable(node);
  }
  for (Call& call : calls_) {
    Node& node = function_.nodes[call.id];
    if (running[call.id]) {
      TSHAPE_RETURN_IF_ERROR(AtNode(node, Link(node, call.attributes)));
    } else if (node.kind != NodeKind::kSource) {
      call.idle = std::exchange(node, Unknowable(node));
    }
  }
  return absl::OkStatus();
}

absl::Status BodyReader::RestoreIdleCalls(
    absl::FunctionRef<absl::Status()> read_functions) {
  const size_t functions = scope_.graph.functions.size();
  absl::Status status;
  for (Call& call : calls_) {
    if (call.idle && status.ok()) {
      status = AtNode(*call.idle, Link(*call.idle, call.attributes));
    }
  }
  if (status.ok()) status = read_functions();
  if (!status.ok()) {
    scope_.graph.functions.resize(functions);
    return status;
  }
  for (const Call& call : calls_) {
    if (call.idle) function_.nodes[call.id] = *call.idle;
  }
  return absl::OkStatus();
}

}  // namespace tshape::tensorflow
