#include "shape/formats/onnx/node_edits.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "shape/core/data_type.h"
#include "shape/core/hash_table.h"
#include "shape/core/status_macros.h"
#include "shape/core/wire.h"
#include "shape/formats/onnx/encode.h"
#include "shape/formats/onnx/fields.h"
#include "shape/formats/onnx/model_file.h"
#include "shape/formats/onnx/outline.h"
#include "shape/formats/onnx/steps.h"
#include "shape/graph/edits.h"
#include "shape/graph/graph.h"
#include "shape/names/quoted.h"

namespace tshape::onnx {
namespace {

constexpr absl::string_view kPrefix = "tshape_";

using Renames = HashMap<absl::string_view, absl::string_view>;

template <typename... Parts>
absl::Status Refusal(const Parts&... parts) {
  return absl::FailedPreconditionError(absl::StrCat(parts...));
}

absl::Status OnlyInTheEngine(const Node& node) {
  return Refusal("cannot change how ", Quoted(node.name),
                 " passes values to or from its subgraph");
}

// Calls `visit` with each name that the body or one of its nodes defines.
template <typename Visit>
void ForEachDefinition(const Body& body, Visit visit) {
  ForEachField(body.bytes, [&](const WireField& field) {
    const Tag tag = TagOf(field);
    if (body.is_function) {
      if (tag == function_proto::kInput) visit(field.payload);
    } else if (tag == graph_proto::kInput || tag == graph_proto::kInitializer ||
               tag == graph_proto::kSparseInitializer) {
      visit(NameIn(tag, field.payload));
    }
  });
  for (const FileNode* node : body.nodes) {
    for (const absl::string_view name :
         Payloads(node->bytes, node_proto::kOutput))
      visit(name);
  }
}

// In all the subgraphs of `owner`. False if one defines such a name for itself,
// or has it as an output.
bool Rename(const FileNode& owner, const Renames& renames) {
  const auto rename = [&](std::vector<absl::string_view>& names) {
    bool is_changed = false;
    for (absl::string_view& name : names) {
      const auto found = renames.find(name);
      if (found == renames.end()) continue;
      name = found->second;
      is_changed = true;
    }
    return is_changed;
  };
  for (const Body* body : owner.subgraphs) {
    std::vector<absl::string_view> own = OutputNames(*body);
    ForEachDefinition(*body,
                      [&](absl::string_view name) { own.push_back(name); });
    if (rename(own)) return false;
    for (FileNode* node : body->nodes) {
      node->has_new_inputs |= rename(node->inputs);
      for (NewNode& added : node->inserted_before) rename(added.inputs);
      if (!Rename(*node, renames)) return false;
    }
  }
  return true;
}

class Placer {
 public:
  Placer(const Graph& graph, const Edits& edits, Outline& outline)
      : graph_(graph), edits_(edits), outline_(outline) {
    const auto take = [&](absl::string_view name) {
      if (absl::StartsWith(name, kPrefix)) taken_.insert(name);
    };
    for (const Body& body : outline.bodies) {
      ForEachDefinition(body, take);
      if (body.is_function) continue;
      for (const absl::string_view info :
           Payloads(body.bytes, graph_proto::kValueInfo))
        take(NameIn(graph_proto::kValueInfo, info));
    }
    for (FileNode& node : outline.nodes) {
      take(LastPayload(node.bytes, node_proto::kName));
      by_address_.push_back(&node);
    }
    std::ranges::sort(by_address_, {}, AddressOf);
    for (const Edits::NewTensor& tensor : edits.tensors)
      new_tensors_[tensor.function].push_back({.tensor = &tensor});
    for (size_t id = 0; id < graph.functions.size(); ++id) {
      for (const Node& node : graph.functions[id].nodes) {
        if (node.kind != NodeKind::kIf) continue;
        for (const FunctionId branch : node.regions)
          ifs_[branch] = {static_cast<FunctionId>(id), &node};
      }
    }
  }

  absl::Status Run() {
    for (const Edits::Removal& edit : edits_.removals) {
      // A step stays or goes with the node that it is part of.
      const Node& node = NodeOf(edit.function, edit.node);
      if (IsStep(node)) continue;
      TSHAPE_ASSIGN_OR_RETURN(FileNode * found, Locate(node));
      found->is_removed = true;
    }
    for (const Edits::Inlining& edit : edits_.inlinings)
      TSHAPE_RETURN_IF_ERROR(Inline(edit));
    for (const Edits::Insertion& edit : edits_.insertions)
      TSHAPE_RETURN_IF_ERROR(Insert(edit));
    for (const Edits::Input& edit : edits_.inputs)
      TSHAPE_RETURN_IF_ERROR(SetInput(edit));
    for (const Edits::Option& edit : edits_.options) {
      const Node& node = NodeOf(edit.function, edit.node);
      if (IsStep(node)) return OnlyInTheEngine(node);
      TSHAPE_ASSIGN_OR_RETURN(FileNode * found, Locate(node));
      found->options.push_back(&edit);
    }
    // Inner nodes first, as their edits go by the old names.
    for (size_t i = by_address_.size(); i-- > 0;) {
      const FileNode& node = *by_address_[i];
      const auto found = captures_.find(&node);
      if (found != captures_.end() && !Rename(node, found->second)) {
        return Refusal("cannot replace a value that the subgraph of an ",
                       node.op_type, " node returns or defines again");
      }
    }
    return absl::OkStatus();
  }

 private:
  static const char* AddressOf(const FileNode* node) {
    return node->bytes.data();
  }

  const Node& NodeOf(FunctionId function, NodeId id) const {
    return graph_.function(function).nodes[id];
  }

  absl::string_view OpOf(const Node& node) const {
    return graph_.operators[node.op].name;
  }

  bool IsStep(const Node& node) const { return steps::IsStep(OpOf(node)); }

  // A node's name lies in the bytes of its NodeProto.
  absl::StatusOr<FileNode*> Locate(const Node& node) const {
    // These two take the first inputs of the file's node.
    if (IsStep(node) && OpOf(node) != steps::kLoopStart &&
        OpOf(node) != steps::kScanSlice)
      return OnlyInTheEngine(node);
    const char* address = node.name.data();
    const auto after =
        std::ranges::upper_bound(by_address_, address, {}, AddressOf);
    FileNode* found = after == by_address_.begin() ? nullptr : *(after - 1);
    while (found != nullptr &&
           address >= found->bytes.data() + found->bytes.size())
      found = found->body->owner;
    if (found == nullptr) return OnlyInTheEngine(node);
    for (const Body* root = found->body->root; root->is_function;
         root = root->callers[0]->body->root) {
      if (root->callers.size() == 1) continue;
      return Refusal("the node ", Quoted(node.name),
                     " must change, but several nodes call its function ",
                     Quoted(LastPayload(root->bytes, function_proto::kName)),
                     "; inline the model's functions first, as onnx.inliner "
                     "does");
    }
    return found;
  }

  absl::string_view NewName() {
    std::string name;
    do {
      name = absl::StrCat(kPrefix, next_name_++);
    } while (taken_.contains(name));
    return outline_.new_names.emplace_back(std::move(name));
  }

  // Empty if only the engine has that tensor.
  absl::string_view OldName(FunctionId id, TensorId tensor_id) const {
    const Function& function = graph_.function(id);
    const Tensor& tensor = function.tensors[tensor_id];
    if (!tensor.name.empty()) return tensor.name;
    if (tensor.producer != kNoNode) {
      const Node& producer = function.nodes[tensor.producer];
      return OpOf(producer) == steps::kInputContents ? producer.name : "";
    }
    // A branch has no name for what only the other one captures.
    const auto branch = ifs_.find(id);
    const auto parameter = std::ranges::find(function.parameters, tensor_id);
    if (branch == ifs_.end() || parameter == function.parameters.end())
      return "";
    const auto [outer, node] = branch->second;
    return OldName(outer,
                   node->inputs[1 + (parameter - function.parameters.begin())]);
  }

  // For use by `user`, which is in `body`.
  absl::StatusOr<absl::string_view> NameOf(FunctionId function, TensorId id,
                                           const Node& user, Body& body) {
    if (id == kOmittedTensor) return "";
    const int64_t index = id - std::ssize(graph_.function(function).tensors);
    if (index < 0) {
      const absl::string_view name = OldName(function, id);
      if (name.empty()) return OnlyInTheEngine(user);
      return name;
    }
    NewConstant& added = new_tensors_[function][index];
    if (!added.name.empty()) return added.name;
    added.name = NewName();
    if (!added.tensor->data) return added.name;
    const DataType dtype = added.tensor->dtype;
    if (NumberOfType(dtype) == 0 || dtype == DataType::kString) {
      return Refusal("the node ", Quoted(user.name),
                     " needs a constant of a type that cannot be written");
    }
    body.new_constants.push_back(added);
    return added.name;
  }

  // Whether the model or function that `body` is in may use the domain.
  bool Imports(const Body& body, absl::string_view domain) {
    const Body& root = *body.root;
    const auto [entry, is_new] = imports_.try_emplace(&root);
    if (is_new) {
      for (const absl::string_view opset :
           root.is_function ? Payloads(root.bytes, function_proto::kOpset)
                            : Payloads(graph_.source, model_proto::kOpset))
        entry->second.insert(
            PlainDomain(LastPayload(opset, opset_proto::kDomain)));
    }
    // The oldest files import nothing.
    return entry->second.contains(domain) ||
           (entry->second.empty() && domain.empty() && !root.is_function);
  }

  absl::Status Inline(const Edits::Inlining& edit) {
    const Node& node = NodeOf(edit.function, edit.node);
    TSHAPE_ASSIGN_OR_RETURN(FileNode * found, Locate(node));
    for (const absl::string_view attribute :
         Payloads(found->bytes, node_proto::kAttribute)) {
      if (LastPayload(attribute, attribute_proto::kName) !=
          (edit.region == 0 ? "then_branch" : "else_branch"))
        continue;
      for (const Body* body : found->subgraphs) {
        if (body->bytes.data() ==
                LastPayload(attribute, attribute_proto::kGraph).data() &&
            found->inlined == nullptr && !found->body->is_function)
          found->inlined = body;
      }
    }
    return found->inlined == nullptr ? OnlyInTheEngine(node) : absl::OkStatus();
  }

  absl::Status Insert(const Edits::Insertion& edit) {
    const Node& node = NodeOf(edit.function, edit.before);
    TSHAPE_ASSIGN_OR_RETURN(FileNode * found, Locate(node));
    Body& body = *found->body;
    if (!Imports(body, DomainOf(edit.op.name))) {
      return Refusal("the node ", Quoted(node.name), " needs a ", edit.op.name,
                     " before it, but no version of that operator's domain is "
                     "imported");
    }
    NewNode added = {&edit};
    for (const TensorId input : edit.inputs) {
      TSHAPE_ASSIGN_OR_RETURN(added.inputs.emplace_back(),
                              NameOf(edit.function, input, node, body));
    }
    TSHAPE_ASSIGN_OR_RETURN(added.output,
                            NameOf(edit.function, edit.output, node, body));
    added.name = NewName();
    found->inserted_before.push_back(std::move(added));
    return absl::OkStatus();
  }

  absl::Status SetInput(const Edits::Input& edit) {
    const Node& node = NodeOf(edit.function, edit.node);
    TSHAPE_ASSIGN_OR_RETURN(FileNode * found, Locate(node));
    if (found->is_removed) return absl::OkStatus();
    TSHAPE_ASSIGN_OR_RETURN(
        const absl::string_view name,
        NameOf(edit.function, edit.tensor, node, *found->body));
    std::vector<absl::string_view>& inputs = found->inputs;
    size_t index = edit.input;
    if (!found->subgraphs.empty() && !IsStep(node) &&
        index < node.inputs.size() && node.inputs[index] != kOmittedTensor) {
      const absl::string_view old = OldName(edit.function, node.inputs[index]);
      if (old.empty()) return OnlyInTheEngine(node);
      // Captures follow the inputs that the file lists. Those of a Scan go to
      // its first step.
      if (index >= inputs.size() || found->Is("Scan")) {
        if (name.empty()) return OnlyInTheEngine(node);
        captures_[found][old] = name;
        return absl::OkStatus();
      }
    } else if (node.kind == NodeKind::kCall) {
      // A call has only the inputs that are given.
      const std::vector<absl::string_view> listed =
          Payloads(found->bytes, node_proto::kInput);
      for (size_t i = 0; i <= index && i < listed.size(); ++i)
        index += listed[i].empty() ? 1 : 0;
    }
    if (index >= inputs.size()) {
      if (name.empty()) return absl::OkStatus();
      inputs.resize(index + 1);
    }
    inputs[index] = name;
    found->has_new_inputs = true;
    return absl::OkStatus();
  }

  const Graph& graph_;
  const Edits& edits_;
  Outline& outline_;
  std::vector<FileNode*> by_address_;
  // The file's names that look like ours.
  HashSet<absl::string_view> taken_;
  int64_t next_name_ = 0;
  // A name is empty until the tensor is used.
  HashMap<FunctionId, std::vector<NewConstant>> new_tensors_;
  // For a branch, its If and the function of that.
  HashMap<FunctionId, std::pair<FunctionId, const Node*>> ifs_;
  // What the subgraphs of a node are to capture instead.
  HashMap<const FileNode*, Renames> captures_;
  HashMap<const Body*, HashSet<absl::string_view>> imports_;
};

}  // namespace

absl::Status PlaceNodeEdits(const Graph& graph, const Edits& edits,
                            Outline& outline) {
  return Placer(graph, edits, outline).Run();
}

}  // namespace tshape::onnx
