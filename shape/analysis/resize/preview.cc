#include "shape/analysis/resize/preview.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/analysis/resize/request.h"
#include "shape/analysis/resize/workspace.h"
#include "shape/core/limits.h"
#include "shape/core/pool.h"
#include "shape/graph/attribute.h"
#include "shape/graph/constant.h"
#include "shape/graph/edits.h"
#include "shape/graph/graph.h"
#include "shape/infer/frame.h"

namespace tshape::resize {
namespace {

Function& FunctionOf(Graph& graph, FunctionId id) {
  return graph.functions[static_cast<int32_t>(id)];
}

void AddOption(Node& node, absl::string_view name, Attribute::Values values,
               Pool& pool) {
  std::vector<Attribute> options = {{pool.CopyText(name), values}};
  options.insert(options.end(), node.attributes.begin(), node.attributes.end());
  node.attributes = pool.Copy(options);
}

void InsertAndRemove(const Edits& edits, Graph& graph) {
  Pool& pool = *graph.pool;
  std::multimap<Site, Node> added;
  std::map<absl::string_view, int32_t> operators;
  for (const Edits::Insertion& edit : edits.insertions) {
    const auto [op, is_new] =
        operators.try_emplace(edit.op.name, graph.operators.size());
    if (is_new) graph.operators.push_back(edit.op);
    Node node = {
        .name = FunctionOf(graph, edit.function).nodes[edit.before].name,
        .op = op->second,
        .inputs = pool.Copy(edit.inputs),
        .outputs = pool.Copy(std::array{edit.output})};
    for (const auto& [name, value] : edit.options)
      AddOption(node, name, absl::Span<const int64_t>(pool.New(value), 1),
                pool);
    for (const auto& [name, values] : edit.lists)
      AddOption(node, name, absl::Span<const int64_t>(pool.Copy(values)), pool);
    added.emplace(Site(edit.function, edit.before), node);
  }
  std::set<Site> removed;
  for (const Edits::Removal& edit : edits.removals)
    removed.emplace(edit.function, edit.node);
  auto next = added.begin();
  for (int32_t id = 0; id < graph.functions.size(); ++id) {
    Function& function = graph.functions[id];
    const std::vector<Node> old = std::exchange(function.nodes, {});
    for (NodeId node = 0; node < old.size(); ++node) {
      const Site site = {FunctionId{id}, node};
      for (; next != added.end() && next->first == site; ++next)
        function.nodes.push_back(next->second);
      if (!removed.contains(site)) function.nodes.push_back(old[node]);
    }
    for (Tensor& tensor : function.tensors) tensor.producer = kNoNode;
    for (auto node = static_cast<NodeId>(function.nodes.size()); node-- > 0;) {
      for (const TensorId output : function.nodes[node].outputs) {
        if (output != kOmittedTensor) function.tensors[output].producer = node;
      }
    }
  }
}

}  // namespace

std::string LabelInOriginal(const Graph& graph, absl::string_view node) {
  const std::pair<absl::string_view, absl::string_view> parts =
      absl::StrSplit(node.substr(node.rfind('/') + 1), ':');
  int32_t number = 0;
  NodeId id = 0;
  if (!absl::SimpleAtoi(parts.first, &number) ||
      !absl::SimpleAtoi(parts.second, &id))
    return "";
  return NodeLabel(graph, graph.functions[number], id);
}

Graph Preview(const Graph& graph, const Edits& edits,
              absl::Span<const Log::Result> stale) {
  Graph copy = {.format = graph.format,
                .operators = graph.operators,
                .inputs = graph.inputs,
                .outputs = graph.outputs};
  for (const Function& function : graph.functions)
    copy.functions.push_back(function);
  Pool& pool = *copy.pool;
  for (int32_t number = 0; number < copy.functions.size(); ++number) {
    std::vector<Node>& nodes = copy.functions[number].nodes;
    for (NodeId id = 0; id < nodes.size(); ++id)
      nodes[id].name = pool.CopyText(absl::StrCat(number, ":", id));
  }
  for (const Log::Result& result : stale) {
    Tensor& tensor = FunctionOf(copy, result.function).tensors[result.tensor];
    tensor.declared = {};
    tensor.stored = pool.Copy(std::vector<int64_t>(tensor.stored.size(), -1));
  }
  for (const Edits::NewTensor& edit : edits.tensors) {
    Tensor& tensor = FunctionOf(copy, edit.function)
                         .tensors.emplace_back(Tensor{.dtype = edit.dtype});
    if (!edit.data) continue;
    Constant constant = {.dtype = edit.dtype, .shape = pool.Copy(edit.shape)};
    if (edit.data->size() <= sizeof(int64_t) * limits::kCheckedIndices) {
      constant.encoding = Constant::Encoding::kLittleEndian;
      constant.data = pool.CopyText(*edit.data);
    }
    tensor.constant = pool.New(constant);
  }
  for (const Edits::StoredShape& edit : edits.shapes) {
    Tensor& tensor = FunctionOf(copy, edit.function).tensors[edit.tensor];
    tensor.stored = pool.Copy(edit.sizes.value_or(std::vector<int64_t>()));
    tensor.declared = {edit.sizes.has_value(), tensor.stored};
  }
  for (const Edits::Input& edit : edits.inputs) {
    Node& node = FunctionOf(copy, edit.function).nodes[edit.node];
    std::vector<TensorId> inputs(node.inputs.begin(), node.inputs.end());
    inputs.resize(std::max<size_t>(inputs.size(), edit.input + 1),
                  kOmittedTensor);
    inputs[edit.input] = edit.tensor;
    node.inputs = pool.Copy(inputs);
  }
  for (const Edits::Option& edit : edits.options) {
    Attribute::Values values =
        absl::Span<const int64_t>(pool.Copy(edit.values));
    if (!edit.word.empty())
      values = absl::Span<const absl::string_view>(
          pool.New(pool.CopyText(edit.word)), 1);
    AddOption(FunctionOf(copy, edit.function).nodes[edit.node], edit.name,
              values, pool);
  }
  InsertAndRemove(edits, copy);
  return copy;
}

}  // namespace tshape::resize
