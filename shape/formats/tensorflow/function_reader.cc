#include "shape/formats/tensorflow/function_reader.h"

#include <algorithm>
#include <cstdint>
#include <optional>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/core/hash_table.h"
#include "shape/core/invalid.h"
#include "shape/core/status_macros.h"
#include "shape/formats/tensorflow/body_reader.h"
#include "shape/formats/tensorflow/function_library.h"
#include "shape/formats/tensorflow/message.h"
#include "shape/formats/tensorflow/model_scope.h"
#include "shape/formats/tensorflow/name_index.h"
#include "shape/formats/tensorflow/op_definition.h"
#include "shape/graph/graph.h"
#include "shape/names/quoted.h"
#include "shape/schema/tf_graph.upb.h"

namespace tshape::tensorflow {
namespace {

absl::Status ReadResults(const tf_FunctionDef* def,
                         const OpDefinition& definition, ModelScope& scope,
                         NameIndex& names, Function& function) {
  HashMap<absl::string_view, absl::string_view> returned;
  for (const auto* entry : Repeated(def, tf_FunctionDef_ret)) {
    returned[View(tf_FunctionDef_Return_key(entry))] =
        View(tf_FunctionDef_Return_value(entry));
  }
  for (const Argument& output : definition.outputs) {
    const auto found = returned.find(output.name);
    const absl::StatusOr<absl::Span<const TensorId>> tensors =
        found != returned.end() ? names.FindTensors(found->second)
                                : Invalid("nothing is returned for it");
    if (!tensors.ok()) {
      return Invalid("result ", Quoted(output.name), ": ",
                     tensors.status().message());
    }
    TSHAPE_RETURN_IF_ERROR(scope.budget.Spend(tensors->size()));
    function.results.insert(function.results.end(), tensors->begin(),
                            tensors->end());
  }
  return absl::OkStatus();
}

// TensorFlow's runtime keeps a function's stateful nodes, used or not.
absl::Status ReadTargets(const tf_FunctionDef* def, const ModelScope& scope,
                         const NameIndex& names, Function& function) {
  for (const auto* entry : Repeated(def, tf_FunctionDef_control_ret)) {
    const absl::string_view name = View(tf_FunctionDef_Return_value(entry));
    function.targets.push_back(names.FindNode(name));
    if (function.targets.back() == kNoNode) {
      return Invalid("control result: there is no node ", Quoted(name));
    }
  }
  for (NodeId id = 0; id < function.nodes.size(); ++id) {
    const OpDefinition* definition =
        scope.ops.Of(function.nodes[id]).definition;
    if (definition != nullptr && definition->stateful) {
      function.targets.push_back(id);
    }
  }
  std::ranges::sort(function.targets);
  function.targets.erase(std::ranges::unique(function.targets).begin(),
                         function.targets.end());
  return absl::OkStatus();
}

absl::Status ReadFunction(const Instance& instance, ModelScope& scope) {
  MessageArena arena;
  const auto* def = arena.Parse(instance.bytes, tf_FunctionDef_parse_ex);
  if (def == nullptr) return Malformed("function");
  Function& function = scope.graph.functions[static_cast<int32_t>(instance.id)];
  const OpDefinition& definition = *instance.definition;
  BodyReader body(scope, function, instance.bindings);

  TSHAPE_ASSIGN_OR_RETURN(const auto attributes,
                          scope.attributes.ReadAll(instance.bindings));
  for (const Argument& argument : definition.inputs) {
    TSHAPE_RETURN_IF_ERROR(
        body.names().AddParameter(definition, argument, attributes));
  }
  TSHAPE_RETURN_IF_ERROR(
      body.ReadNodes({.listed = Repeated(def, tf_FunctionDef_node_def)}));
  TSHAPE_RETURN_IF_ERROR(
      ReadResults(def, definition, scope, body.names(), function));
  TSHAPE_RETURN_IF_ERROR(ReadTargets(def, scope, body.names(), function));
  return body.Finish();
}

}  // namespace

absl::Status ReadInstantiatedFunctions(ModelScope& scope) {
  while (const std::optional<Instance> instance = scope.library.NextUnread()) {
    const absl::Status status = ReadFunction(*instance, scope);
    if (!status.ok()) {
      return Invalid("in function ", Quoted(instance->definition->name), ": ",
                     status.message());
    }
  }
  return absl::OkStatus();
}

}  // namespace tshape::tensorflow
