#include "shape/formats/tensorflow/name_index.h"

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <optional>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/core/invalid.h"
#include "shape/core/status_macros.h"
#include "shape/formats/tensorflow/dialect.h"
#include "shape/formats/tensorflow/op_definition.h"
#include "shape/graph/graph.h"
#include "shape/names/quoted.h"

namespace tshape::tensorflow {
namespace {

using Tensors = absl::Span<const TensorId>;

// Takes a final ":digits" off `reference`.
std::optional<int32_t> ConsumeIndex(absl::string_view& reference) {
  size_t start = reference.size();
  while (start > 0 && absl::ascii_isdigit(reference[start - 1])) --start;
  int32_t index = 0;
  if (start == 0 || reference[start - 1] != ':' ||
      !absl::SimpleAtoi(reference.substr(start), &index)) {
    return std::nullopt;
  }
  reference = reference.substr(0, start - 1);
  return index;
}

absl::StatusOr<Tensors> Pick(Tensors tensors, std::optional<int32_t> index,
                             absl::string_view owner) {
  if (!index) return tensors;
  if (*index < tensors.size()) return tensors.subspan(*index, 1);
  return Invalid(Quoted(owner), " has ", tensors.size(),
                 tensors.size() == 1 ? " output" : " outputs");
}

}  // namespace

size_t NameIndex::NameBytes(NodeId id) const {
  const Node& node = function_.nodes[id];
  return node.name.size() + scope_.ops.Of(node).name.size();
}

absl::StatusOr<Tensors> NameIndex::NewTensors(
    const OpDefinition& definition, absl::Span<const Argument> arguments,
    absl::Span<const Attribute> attributes, NodeId producer) {
  TSHAPE_ASSIGN_OR_RETURN(const int64_t count,
                          definition.Count(arguments, attributes));
  TSHAPE_RETURN_IF_ERROR(scope_.budget.SpendTensors(
      count,
      producer == kNoNode ? arguments[0].name.size() : NameBytes(producer)));
  types_.resize(count);
  definition.Types(arguments, attributes, absl::MakeSpan(types_));
  const absl::Span<TensorId> ids = scope_.graph.pool->NewArray<TensorId>(count);
  for (int64_t i = 0; i < count; ++i) {
    ids[i] = function_.tensors.size();
    function_.tensors.push_back({.dtype = types_[i], .producer = producer});
  }
  return ids;
}

absl::Status NameIndex::AddParameter(const OpDefinition& definition,
                                     const Argument& argument,
                                     absl::Span<const Attribute> attributes) {
  TSHAPE_ASSIGN_OR_RETURN(
      const Tensors ids,
      NewTensors(definition, {&argument, 1}, attributes, kNoNode));
  if (!parameters_.emplace(argument.name, ids).second) {
    return Invalid("two arguments are named ", Quoted(argument.name));
  }
  for (const TensorId id : ids) {
    function_.parameters.push_back(id);
    function_.tensors[id].name =
        argument.length_attribute.empty()
            ? argument.name
            : scope_.graph.pool->CopyText(
                  absl::StrCat(argument.name, "_", id - ids.front()));
  }
  return absl::OkStatus();
}

absl::Status NameIndex::AddOutputs(NodeId id, const OpDefinition& definition) {
  Node& node = function_.nodes[id];
  TSHAPE_ASSIGN_OR_RETURN(
      node.outputs,
      NewTensors(definition, definition.outputs, node.attributes, id));
  return absl::OkStatus();
}

absl::Status NameIndex::AddOutputsLike(NodeId id, NodeId model) {
  const Tensors like = function_.nodes[model].outputs;
  TSHAPE_RETURN_IF_ERROR(
      scope_.budget.SpendTensors(std::ssize(like), NameBytes(id)));
  const absl::Span<TensorId> ids = scope_.graph.pool->Copy(like);
  for (TensorId& tensor : ids) {
    function_.tensors.push_back(function_.tensors[tensor]);
    function_.tensors.back().producer = id;
    tensor = function_.tensors.size() - 1;
  }
  function_.nodes[id].outputs = ids;
  return absl::OkStatus();
}

absl::Status NameIndex::AddOpenOutputs(NodeId id) {
  open_.try_emplace(id);
  return Widen(id, 1);
}

const OutputList* NameIndex::ListedOutputs(NodeId id) const {
  const Op& op = scope_.ops.Of(function_.nodes[id]);
  return op.definition == nullptr && scope_.options.outputs_of
             ? scope_.options.outputs_of({kTensorFlowDialect, op.name})
             : nullptr;
}

absl::Status NameIndex::AddListedOutputs(NodeId id) {
  const OutputList* listed = ListedOutputs(id);
  return listed == nullptr ? absl::OkStatus() : Widen(id, listed->least);
}

absl::Status NameIndex::Widen(NodeId id, int64_t outputs) {
  Node& node = function_.nodes[id];
  const int64_t had = node.outputs.size();
  if (outputs <= had || !open_.contains(id)) return absl::OkStatus();
  TSHAPE_RETURN_IF_ERROR(
      scope_.budget.SpendTensors(outputs - had, NameBytes(id)));
  absl::Span<TensorId>& room = open_[id];
  if (outputs > room.size()) {
    room = scope_.graph.pool->NewArray<TensorId>(std::max(outputs, 2 * had));
    std::ranges::copy(node.outputs, room.begin());
  }
  for (int64_t port = had; port < outputs; ++port) {
    room[port] = function_.tensors.size();
    function_.tensors.push_back({.producer = id});
  }
  node.outputs = room.first(outputs);
  return absl::OkStatus();
}

NodeId NameIndex::FindNode(absl::string_view name, NodeId user) const {
  // Most inputs are this near, and the table of a large graph misses the cache.
  constexpr int kNearby = 4;
  for (NodeId id = user - 1; id >= std::max(user - kNearby, 0); --id) {
    if (function_.nodes[id].name == name) return id;
  }
  const Node wanted{name};
  const auto found = nodes_.find(&wanted);
  return found != nodes_.end()
             ? static_cast<NodeId>(*found - function_.nodes.data())
             : kNoNode;
}

TensorId NameIndex::FindEarlierTensor(absl::string_view reference,
                                      NodeId user) const {
  if (&function_ != &scope_.graph.entry() || reference.starts_with('^'))
    return kOmittedTensor;
  const size_t port = ConsumeIndex(reference).value_or(0);
  const NodeId id = FindNode(reference, user);
  return id != kNoNode && port < function_.nodes[id].outputs.size()
             ? function_.nodes[id].outputs[port]
             : kOmittedTensor;
}

absl::StatusOr<Tensors> NameIndex::FindTensors(absl::string_view reference,
                                               NodeId user) {
  absl::string_view name = reference;
  const std::optional<int32_t> index = ConsumeIndex(name);
  const bool in_function = &function_ != &scope_.graph.entry();
  const size_t colon = in_function ? name.find(':') : name.npos;
  if (in_function && colon == name.npos) {
    const auto parameter = parameters_.find(name);
    if (parameter != parameters_.end()) {
      return Pick(parameter->second, index, name);
    }
  }
  const absl::string_view node = name.substr(0, colon);
  const NodeId id = FindNode(node, user);
  if (id == kNoNode) return Invalid("there is no node ", Quoted(node));

  int64_t port = index.value_or(0);
  if (colon != name.npos) {
    const absl::string_view output = name.substr(colon + 1);
    if (!open_.contains(id)) {
      TSHAPE_ASSIGN_OR_RETURN(const Tensors list, NamedOutput(id, output));
      return Pick(list, index, name);
    }
    TSHAPE_ASSIGN_OR_RETURN(port, OpenPort(id, output, port));
  }
  TSHAPE_RETURN_IF_ERROR(Widen(id, port + 1));
  return Pick(function_.nodes[id].outputs, port, node);
}

absl::StatusOr<Tensors> NameIndex::NamedOutput(NodeId id,
                                               absl::string_view output) {
  const Node& node = function_.nodes[id];
  const OpDefinition& definition = *scope_.ops.Of(node).definition;
  Tensors rest = node.outputs;
  for (const Argument& argument : definition.outputs) {
    TSHAPE_ASSIGN_OR_RETURN(const int64_t count,
                            definition.Count({&argument, 1}, node.attributes));
    if (argument.name == output) return rest.first(count);
    rest.remove_prefix(count);
  }
  return Invalid(Quoted(node.name), " has no output named ", Quoted(output));
}

absl::StatusOr<int64_t> NameIndex::OpenPort(NodeId id, absl::string_view output,
                                            int64_t index) {
  if (const OutputList* listed = ListedOutputs(id)) {
    const auto named = std::ranges::find(listed->names, output);
    if (!output.empty() && named != listed->names.end())
      return named - listed->names.begin() + index;
    if (listed->order_matters) {
      return Invalid("the file does not say which output of ",
                     Quoted(scope_.ops.Of(function_.nodes[id]).name), " is ",
                     Quoted(output), "; name it in the rule, as in `-> ",
                     absl::CEscape(output), "=[n]`");
    }
  }
  return GuessPort(id, output, index);
}

// Without a definition, nothing says in which order named outputs come. Each
// still gets a tensor of its own.
int64_t NameIndex::GuessPort(NodeId id, absl::string_view output,
                             int64_t index) {
  const auto [guess, is_new] =
      guessed_ports_.try_emplace({id, output, index}, index);
  if (is_new && !taken_ports_.emplace(id, index).second) {
    guess->second = function_.nodes[id].outputs.size();
    taken_ports_.emplace(id, guess->second);
  }
  return guess->second;
}

}  // namespace tshape::tensorflow
