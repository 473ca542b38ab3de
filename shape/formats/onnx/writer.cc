#include "shape/formats/onnx/writer.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "shape/core/data_type.h"
#include "shape/core/hash_table.h"
#include "shape/core/limits.h"
#include "shape/core/status_macros.h"
#include "shape/files/file_bytes.h"
#include "shape/formats/onnx/doubts.h"
#include "shape/formats/onnx/encode.h"
#include "shape/formats/onnx/fields.h"
#include "shape/formats/onnx/model_file.h"
#include "shape/formats/onnx/node_edits.h"
#include "shape/formats/onnx/outline.h"
#include "shape/formats/onnx/recorded_types.h"
#include "shape/graph/edits.h"
#include "shape/graph/graph.h"
#include "shape/names/quoted.h"

namespace tshape::onnx {
namespace {

using StoredShape = Edits::StoredShape;
using Names = HashSet<absl::string_view>;

// Before this version, each initializer is among its graph's inputs.
constexpr int64_t kFirstWithUnlistedInitializers = 4;

// The names that are read in the main graph or a function, subgraphs included.
struct Uses {
  Names before;
  Names after;
};

// What a graph's descriptions of tensors are to be held against.
struct Scope {
  // Of the tensors that it defines.
  HashMap<absl::string_view, const StoredShape*> shapes;
  // The outputs of its old nodes that have one of those, in order.
  std::vector<absl::string_view> computed;
  Names constants;
  Names gone;
};

class Writer {
 public:
  Writer(const Graph& graph, const Edits& edits, const SafeShapes& safe,
         Outline& outline, Splicer& splicer, std::vector<std::string>& notes)
      : graph_(graph),
        edits_(edits),
        outline_(outline),
        splicer_(splicer),
        notes_(notes) {
    for (const StoredShape* shape : safe.shapes) {
      const Tensor& tensor =
          graph.function(shape->function).tensors[shape->tensor];
      if (tensor.name.empty() || shape->dtype == DataType::kVariant) continue;
      shapes_[tensor.name.data()] = shape;
      new_names_.insert(shape->formulas.begin(), shape->formulas.end());
    }
    for (const Port& input : graph.inputs) {
      for (const absl::string_view name : input.size_names)
        new_names_.erase(name);
    }
  }

  absl::Status Run() {
    if (lists_initializers_) MoveConstantsToMainGraph();
    roots_ = {&outline_.main()};
    if (!edits_.cut)
      roots_.insert(roots_.end(), outline_.functions.begin(),
                    outline_.functions.end());
    is_root_.insert(roots_.begin(), roots_.end());
    for (size_t next = 0; next < roots_.size();) {
      const Body& root = *roots_[next++];
      uses_ = {};
      if (!edits_.changes_only_shapes()) FindUses(root, /*stays=*/true);
      TSHAPE_RETURN_IF_ERROR(WriteBody(root));
    }
    for (const Body* function : outline_.functions) {
      if (!is_root_.contains(function)) splicer_.Remove(function->place);
    }
    return absl::OkStatus();
  }

 private:
  std::vector<Place> Find(Place place, Tag tag) {
    return FindFields(splicer_, place, tag);
  }

  bool IsMain(const Body& body) const { return &body == &outline_.main(); }
  bool IsCut(const Body& body) const { return edits_.cut && IsMain(body); }

  // A subgraph cannot have more inputs, but can capture.
  void MoveConstantsToMainGraph() {
    Body& main = outline_.main();
    for (Body& body : outline_.bodies) {
      if (body.root != &main || &body == &main) continue;
      for (const NewConstant& constant : std::exchange(body.new_constants, {}))
        main.new_constants.push_back(constant);
    }
  }

  // Also adds to `roots_` the functions that are called.
  void FindUses(const Body& body, bool stays) {
    const auto use = [&](const std::vector<absl::string_view>& names) {
      uses_.after.insert(names.begin(), names.end());
    };
    const std::vector<absl::string_view> outputs = OutputNames(body);
    uses_.before.insert(outputs.begin(), outputs.end());
    if (IsCut(body)) {
      for (const Port& port : graph_.outputs) uses_.after.insert(port.name);
    } else if (stays) {
      use(outputs);
    }
    for (const FileNode* node : body.nodes) {
      for (const absl::string_view name :
           Payloads(node->bytes, node_proto::kInput))
        uses_.before.insert(name);
      for (const Body* subgraph : node->subgraphs)
        FindUses(*subgraph,
                 stays && !node->is_removed &&
                     (node->inlined == nullptr || node->inlined == subgraph));
      if (!stays) continue;
      for (const NewNode& added : node->inserted_before) use(added.inputs);
      if (node->is_removed || node->inlined != nullptr) continue;
      use(node->inputs);
      if (node->callee != nullptr && is_root_.insert(node->callee).second)
        roots_.push_back(node->callee);
    }
  }

  bool DropsConstant(const Body& body, absl::string_view name) const {
    return (IsCut(body) || uses_.before.contains(name)) &&
           !uses_.after.contains(name);
  }

  bool Define(absl::string_view name, Scope& scope) const {
    const auto found = shapes_.find(name.data());
    if (found != shapes_.end()) scope.shapes[name] = found->second;
    return found != shapes_.end();
  }

  absl::Status WriteBody(const Body& body) {
    Scope scope;
    TSHAPE_RETURN_IF_ERROR(WriteNodes(body, scope));
    if (!body.is_function) return WriteTensors(body, scope);
    for (const Place info : Find(body.place, function_proto::kValueInfo)) {
      if (edits_.drops_other_shapes ||
          scope.gone.contains(
              NameIn(graph_proto::kValueInfo, splicer_.Wire(info))))
        splicer_.Remove(info);
    }
    return absl::OkStatus();
  }

  absl::Status WriteNodes(const Body& body, Scope& scope) {
    const Tag tag =
        body.is_function ? function_proto::kNode : graph_proto::kNode;
    // A function has no initializers.
    for (const auto& [name, tensor] : body.new_constants) {
      if (!body.is_function) break;
      splicer_.InsertBefore(body.nodes[0]->place,
                            Field(tag, EncodeConstantNode(name, *tensor)));
    }
    Names computed_anew;
    for (const FileNode* node : body.nodes) {
      for (const auto& [insertion, name, inputs, output] :
           node->inserted_before) {
        splicer_.InsertBefore(
            node->place,
            Field(tag, EncodeNode(*insertion, name, inputs, output)));
        computed_anew.insert(output);
      }
      const std::vector<absl::string_view> outputs =
          Payloads(node->bytes, node_proto::kOutput);
      const bool is_constant = node->Is("Constant") && outputs.size() == 1;
      const bool goes =
          node->is_removed || (is_constant && DropsConstant(body, outputs[0]));
      for (const absl::string_view name : outputs) {
        if (Define(name, scope) && !goes) scope.computed.push_back(name);
        if (goes) scope.gone.insert(name);
        if (is_constant && !goes) scope.constants.insert(name);
      }
      if (goes) {
        splicer_.Remove(node->place);
      } else {
        TSHAPE_RETURN_IF_ERROR(WriteNode(*node));
      }
    }
    for (const absl::string_view name : computed_anew) scope.gone.erase(name);
    return absl::OkStatus();
  }

  // A graph's nodes, constants and value_info are as good in the one around it.
  absl::Status WriteInlined(const FileNode& node) {
    const Body& branch = *node.inlined;
    TSHAPE_RETURN_IF_ERROR(WriteBody(branch));
    for (const Tag tag : {graph_proto::kName, graph_proto::kDocString}) {
      for (const Place place : Find(branch.place, tag)) splicer_.Remove(place);
    }
    const std::vector<absl::string_view> results = OutputNames(branch);
    const std::vector<absl::string_view> outputs =
        Payloads(node.bytes, node_proto::kOutput);
    for (size_t i = 0; i < outputs.size() && i < results.size(); ++i) {
      if (outputs[i].empty()) continue;
      splicer_.Append(
          branch.place,
          Field(graph_proto::kNode, EncodeNode({.op = {.name = "Identity"}}, "",
                                               {results[i]}, outputs[i])));
    }
    splicer_.Unwrap(node.place, branch.place);
    return absl::OkStatus();
  }

  absl::Status WriteNode(const FileNode& node) {
    if (node.inlined != nullptr) return WriteInlined(node);
    // The runtime's own operators, such as BeamSearch, are configured by the
    // sizes that their subgraphs declare.
    if (node.domain != "com.microsoft") {
      for (const Body* subgraph : node.subgraphs)
        TSHAPE_RETURN_IF_ERROR(WriteBody(*subgraph));
    }
    if (node.has_new_inputs) WriteInputs(node);
    return node.options.empty() ? absl::OkStatus() : WriteOptions(node);
  }

  void WriteInputs(const FileNode& node) {
    const std::vector<Place> old = Find(node.place, node_proto::kInput);
    for (size_t i = 0; i < node.inputs.size(); ++i) {
      if (i >= old.size()) {
        splicer_.Append(node.place, Field(node_proto::kInput, node.inputs[i]));
      } else if (splicer_.Wire(old[i]) != node.inputs[i]) {
        splicer_.Replace(old[i], std::string(node.inputs[i]));
      }
    }
  }

  // Of two edits to one attribute, the later counts.
  absl::Status WriteOptions(const FileNode& node) {
    const std::vector<Place> attributes =
        Find(node.place, node_proto::kAttribute);
    Names written;
    for (size_t i = node.options.size(); i-- > 0;) {
      const Edits::Option& option = *node.options[i];
      if (!written.insert(option.name).second) continue;
      absl::string_view old;
      for (const Place attribute : attributes) {
        const absl::string_view bytes = splicer_.Wire(attribute);
        if (LastPayload(bytes, attribute_proto::kName) != option.name) continue;
        if (!LastPayload(bytes, attribute_proto::kGraph).empty() ||
            !LastPayload(bytes, attribute_proto::kGraphs).empty())
          return CannotHold(node, option);
        old = bytes;
        splicer_.Remove(attribute);
      }
      if (option.values.empty() && option.word.empty() && !option.is_list)
        continue;
      const std::optional<std::string> bytes = EncodeAttribute(option, old);
      if (!bytes) return CannotHold(node, option);
      splicer_.Append(node.place, Field(node_proto::kAttribute, *bytes));
    }
    return absl::OkStatus();
  }

  static absl::Status CannotHold(const FileNode& node,
                                 const Edits::Option& option) {
    return absl::FailedPreconditionError(absl::StrCat(
        "the attribute ", Quoted(option.name), " of a ", Quoted(node.op_type),
        " has a type that cannot hold its new value"));
  }

  absl::Status WriteTensors(const Body& graph, Scope& scope) {
    for (const Tag tag :
         {graph_proto::kInitializer, graph_proto::kSparseInitializer}) {
      for (const Place place : Find(graph.place, tag)) {
        const absl::string_view name = NameIn(tag, splicer_.Wire(place));
        const bool goes = DropsConstant(graph, name);
        (goes ? scope.gone : scope.constants).insert(name);
        if (goes) splicer_.Remove(place);
      }
    }
    for (const absl::string_view input :
         Payloads(graph.bytes, graph_proto::kInput)) {
      const absl::string_view name = NameIn(graph_proto::kInput, input);
      const bool is_restated = Define(name, scope);
      if (!IsMain(graph) || !edits_.drops_other_shapes) continue;
      if (name.empty() ||
          (is_restated && !WithShape(input, *scope.shapes[name], {}))) {
        return absl::FailedPreconditionError(absl::StrCat(
            "cannot record the shape of the input ", Quoted(name),
            ", as it is no dense tensor with a name and a known element type"));
      }
    }
    std::string added;
    Names described;
    if (IsCut(graph)) {
      for (const TensorId id : edits_.cut->unused_inputs)
        scope.gone.insert(graph_.entry().tensors[id].name);
      TSHAPE_ASSIGN_OR_RETURN(added, ChosenOutputs(graph, scope));
      for (const Port& port : graph_.outputs) described.insert(port.name);
    }
    for (const Tag tag :
         {graph_proto::kOutput, graph_proto::kInput, graph_proto::kValueInfo}) {
      for (const Place place : Find(graph.place, tag)) {
        const absl::string_view old = splicer_.Wire(place);
        const absl::string_view name = NameIn(tag, old);
        const bool is_repeated = !described.insert(name).second;
        const bool is_inlined =
            graph.owner != nullptr && graph.owner->inlined == &graph;
        const bool is_replaced =
            (IsCut(graph) || is_inlined) &&
            (tag == graph_proto::kOutput ||
             (tag == graph_proto::kValueInfo && is_repeated));
        const std::optional<std::string> info =
            is_replaced ? std::nullopt : Describe(graph, tag, old, scope);
        if (!info) {
          splicer_.Remove(place);
        } else if (*info != old) {
          splicer_.Replace(place, *info);
        }
      }
    }
    if (edits_.changes_only_shapes() && !edits_.drops_other_shapes) {
      for (const absl::string_view name : scope.computed) {
        if (described.contains(name)) continue;
        const std::optional<std::string> info =
            WithShape(Field(value_info_proto::kName, name), *scope.shapes[name],
                      new_names_);
        if (info) added += Field(graph_proto::kValueInfo, *info);
      }
    }
    for (const NewConstant& constant : graph.new_constants)
      added += Initializer(constant, lists_initializers_ && IsMain(graph));
    if (!added.empty()) splicer_.Append(graph.place, std::move(added));
    return absl::OkStatus();
  }

  // What becomes of an input, output or value_info. Nothing if it goes.
  std::optional<std::string> Describe(const Body& graph, Tag tag,
                                      absl::string_view old,
                                      Scope& scope) const {
    const absl::string_view name = NameIn(tag, old);
    // An input of a subgraph counts by its position.
    if (scope.gone.contains(name) && tag != graph_proto::kOutput &&
        (tag != graph_proto::kInput || IsMain(graph) || lists_initializers_))
      return std::nullopt;
    const bool is_stale = edits_.drops_other_shapes &&
                          !scope.constants.contains(name) &&
                          !(tag == graph_proto::kInput && IsMain(graph));
    std::string base = is_stale ? WithoutSizes(old) : std::string(old);
    // A Loop that makes no trip gives its results the shapes that its body
    // declares, so those are only ever corrected.
    if (tag == graph_proto::kOutput && graph.owner != nullptr &&
        graph.owner->Is("Loop") && (!is_stale || LacksRank(old)))
      scope.shapes.erase(name);
    const auto found = scope.shapes.find(name);
    if (is_stale && tag == graph_proto::kValueInfo &&
        (found == scope.shapes.end() || !found->second->sizes))
      return std::nullopt;
    if (found == scope.shapes.end()) return base;
    return WithShape(base, *found->second, new_names_).value_or(base);
  }

  absl::StatusOr<std::string> ChosenOutputs(const Body& graph, Scope& scope) {
    HashMap<absl::string_view, absl::string_view> recorded;
    for (const Tag tag :
         {graph_proto::kValueInfo, graph_proto::kInput, graph_proto::kOutput}) {
      for (const absl::string_view info : Payloads(graph.bytes, tag))
        recorded[NameIn(tag, info)] = info;
    }
    HashMap<TensorId, const StoredShape*> inferred;
    for (const StoredShape& shape : edits_.shapes) {
      if (shape.function == FunctionId{0}) inferred[shape.tensor] = &shape;
    }
    std::string fields;
    for (size_t i = 0; i < graph_.outputs.size(); ++i) {
      const absl::string_view name = graph_.outputs[i].name;
      const TensorId id = graph_.entry().results[i];
      std::string info = recorded.contains(name)
                             ? std::string(recorded[name])
                             : Field(value_info_proto::kName, name);
      const StoredShape least = TypeAndRank(id, inferred[id]);
      if (LastPayload(info, value_info_proto::kType).empty() || LacksRank(info))
        info = WithShape(info, least, new_names_).value_or(info);
      info = *Describe(graph, graph_proto::kOutput, info, scope);
      if (LastPayload(info, value_info_proto::kType).empty()) {
        return absl::FailedPreconditionError(absl::StrCat(
            "cannot make ", Quoted(name),
            " an output, as it is no tensor of a known element type"));
      }
      if (LacksRank(info)) {
        notes_.push_back(absl::StrCat("the rank of the output ", Quoted(name),
                                      " is unknown, which ONNX's checker does "
                                      "not allow but its runtime does"));
      }
      fields += Field(graph_proto::kOutput, info);
    }
    return fields;
  }

  // What can be said of a tensor of the entry even if its sizes are in doubt.
  StoredShape TypeAndRank(TensorId id, const StoredShape* inferred) const {
    const Tensor& tensor = graph_.entry().tensors[id];
    StoredShape least = {.dtype = tensor.dtype};
    if (tensor.constant != nullptr) {
      least.sizes.emplace(tensor.declared.sizes.begin(),
                          tensor.declared.sizes.end());
    }
    if (inferred == nullptr) return least;
    if (inferred->dtype != DataType::kUnknown) least.dtype = inferred->dtype;
    if (inferred->sizes && !least.sizes)
      least.sizes.emplace(inferred->sizes->size(), -1);
    return least;
  }

  static std::string Initializer(const NewConstant& constant, bool is_listed) {
    const auto& [name, tensor] = constant;
    std::string fields =
        Field(graph_proto::kInitializer, EncodeTensor(name, *tensor));
    if (!is_listed) return fields;
    const StoredShape shape = {.sizes = tensor->shape, .dtype = tensor->dtype};
    return fields +
           Field(graph_proto::kInput,
                 *WithShape(Field(value_info_proto::kName, name), shape, {}));
  }

  const Graph& graph_;
  const Edits& edits_;
  Outline& outline_;
  Splicer& splicer_;
  std::vector<std::string>& notes_;
  const bool lists_initializers_ =
      IntegerOf(LastPayload(graph_.source, model_proto::kIrVersion)) <
      kFirstWithUnlistedInitializers;
  // By the place in the file of the name that defines the tensor.
  HashMap<const char*, const StoredShape*> shapes_;
  // The formulas that the file's inputs did not have.
  Names new_names_;
  // The main graph, and the functions that stay as far as they are known.
  std::vector<const Body*> roots_;
  HashSet<const Body*> is_root_;
  // Of the one of those that is being written.
  Uses uses_;
};

// Whether an input gets a rank or an integer that the file did not declare.
bool ChangesInputs(const Graph& graph, const SafeShapes& safe) {
  return std::ranges::any_of(safe.shapes, [&](const StoredShape* shape) {
    const Tensor& tensor =
        graph.function(shape->function).tensors[shape->tensor];
    return tensor.producer == kNoNode && shape->sizes &&
           !(tensor.declared.ranked &&
             std::ranges::equal(tensor.declared.sizes, *shape->sizes));
  });
}

}  // namespace

absl::StatusOr<std::vector<FileBytes>> Write(const Graph& graph,
                                             const ReadOptions& /*options*/,
                                             const Edits& edits,
                                             std::vector<std::string>& notes) {
  if (!IsBinaryModel(graph.source)) {
    return absl::FailedPreconditionError(
        "an ONNX model in text form cannot be written; save it as a binary "
        ".onnx file first");
  }
  const SafeShapes safe = FindSafeShapes(graph, edits);
  if (!safe.doubtful.empty()) {
    const std::string doubt = absl::StrCat(
        "ONNX's checker or its runtime's loader may go wrong on the true "
        "shapes "
        "at ",
        Quoted(safe.doubtful[0]),
        safe.doubtful.size() > 1 ? " and other nodes" : "");
    if (ChangesInputs(graph, safe)) {
      return absl::FailedPreconditionError(
          absl::StrCat("cannot record the inputs' sizes: ", doubt,
                       ", and the file might then not load"));
    }
    notes.push_back(
        absl::StrCat(doubt, ", so some shapes around that are left out"));
  }
  Splicer splicer(graph.source);
  Outline outline;
  TSHAPE_RETURN_IF_ERROR(ReadOutline(splicer, outline));
  if (!edits.changes_only_shapes()) {
    if (!LastPayload(graph.source, model_proto::kTraining).empty()) {
      return absl::FailedPreconditionError(
          "the model has `training_info`, which cannot be changed to match");
    }
    TSHAPE_RETURN_IF_ERROR(PlaceNodeEdits(graph, edits, outline));
  }
  TSHAPE_RETURN_IF_ERROR(
      Writer(graph, edits, safe, outline, splicer, notes).Run());
  std::vector<FileBytes> pieces = std::move(splicer).Finish();
  size_t size = 0;
  for (const FileBytes& piece : pieces) size += piece.bytes.size();
  if (size > limits::kProtobufBytes) {
    return absl::FailedPreconditionError(absl::StrCat(
        "the result would be past protobuf's limit of ", limits::kProtobufBytes,
        " bytes; save the model's weights as external data first"));
  }
  return pieces;
}

}  // namespace tshape::onnx
