#include "shape/analysis/resize/preview.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/core/data_type.h"
#include "shape/core/pool.h"
#include "shape/graph/attribute.h"
#include "shape/graph/constant.h"
#include "shape/graph/edits.h"
#include "shape/graph/graph.h"
#include "shape/infer/frame.h"

namespace tshape::resize {
namespace {

TensorId AddTensor(Function& function, const Tensor& tensor) {
  function.tensors.push_back(tensor);
  return static_cast<TensorId>(function.tensors.size()) - 1;
}

TensorId AddConstant(Function& function, DataType dtype,
                     absl::Span<const int64_t> shape,
                     const std::optional<std::vector<int64_t>>& elements,
                     Pool& pool) {
  Constant constant = {.dtype = dtype, .shape = pool.Copy(shape)};
  if (elements) {
    std::string bytes;
    for (const int64_t element : *elements) {
      for (int bit = 0; bit < std::min(BitWidth(dtype), 64); bit += 8)
        bytes.push_back(static_cast<char>(element >> bit));
    }
    constant.encoding = Constant::Encoding::kLittleEndian;
    constant.data = pool.CopyText(bytes);
  }
  return AddTensor(function, {.dtype = dtype, .constant = pool.New(constant)});
}

void SetInput(Node& node, int input, TensorId tensor, Pool& pool) {
  const absl::Span<TensorId> inputs = pool.Copy(node.inputs);
  inputs[input] = tensor;
  node.inputs = inputs;
}

void Insert(absl::Span<const Edits::Insertion> insertions, Graph& graph) {
  Pool& pool = *graph.pool;
  std::map<FunctionId, std::multimap<NodeId, Node>> added;
  for (const Edits::Insertion& edit : insertions) {
    Function& function = graph.functions[static_cast<int32_t>(edit.function)];
    Node& user = function.nodes[edit.node];
    const TensorId input = user.inputs[edit.input];
    const TensorId operand = AddConstant(
        function, DataType::kInt32, edit.OperandShape(), edit.operand, pool);
    const TensorId result = AddTensor(
        function,
        {.dtype = function.tensors[input].dtype, .producer = edit.node});
    SetInput(user, edit.input, result, pool);
    added[edit.function].emplace(
        edit.node, Node{.name = user.name,
                        .op = static_cast<int32_t>(graph.operators.size()),
                        .inputs = pool.Copy(std::array{input, operand}),
                        .outputs = pool.Copy(std::array{result})});
    graph.operators.push_back(edit.op);
  }
  for (const auto& [id, nodes] : added) {
    Function& function = graph.functions[static_cast<int32_t>(id)];
    const std::vector<Node> old = std::exchange(function.nodes, {});
    auto next = nodes.begin();
    for (NodeId node = 0; node < old.size(); ++node) {
      for (; next != nodes.end() && next->first == node; ++next)
        function.nodes.push_back(next->second);
      function.nodes.push_back(old[node]);
    }
    for (auto node = static_cast<NodeId>(function.nodes.size()); node-- > 0;) {
      for (const TensorId output : function.nodes[node].outputs) {
        if (output != kOmittedTensor) function.tensors[output].producer = node;
      }
    }
  }
}

}  // namespace

Graph Preview(const Graph& graph, const Edits& edits,
              absl::Span<const std::pair<FunctionId, TensorId>> stale) {
  Graph copy = {.format = graph.format,
                .operators = graph.operators,
                .functions = graph.functions,
                .inputs = graph.inputs,
                .outputs = graph.outputs};
  Pool& pool = *copy.pool;
  const auto function_of = [&](FunctionId id) -> Function& {
    return copy.functions[static_cast<int32_t>(id)];
  };
  for (Function& function : copy.functions) {
    for (NodeId id = 0; id < function.nodes.size(); ++id)
      function.nodes[id].name = pool.CopyText(NodeLabel(graph, function, id));
  }
  for (const auto& [function, id] : stale) {
    Tensor& tensor = function_of(function).tensors[id];
    tensor.declared = {};
    tensor.stored = {};
  }
  for (const Edits::StoredShape& edit : edits.shapes) {
    Tensor& tensor = function_of(edit.function).tensors[edit.tensor];
    tensor.stored = pool.Copy(edit.sizes.value_or(std::vector<int64_t>()));
    tensor.declared = {edit.sizes.has_value(), tensor.stored};
  }
  for (const Edits::Operand& edit : edits.operands) {
    Function& function = function_of(edit.function);
    Node& node = function.nodes[edit.node];
    const DataType dtype = function.tensors[node.inputs[edit.input]].dtype;
    SetInput(node, edit.input,
             AddConstant(function, dtype, edit.shape, edit.elements, pool),
             pool);
  }
  for (const Edits::Option& edit : edits.options) {
    Node& node = function_of(edit.function).nodes[edit.node];
    std::vector<Attribute> options = {
        {pool.CopyText(edit.name),
         absl::Span<const int64_t>(pool.Copy(edit.values))}};
    if (!edit.word.empty()) {
      options[0].values = absl::Span<const absl::string_view>(
          pool.New(pool.CopyText(edit.word)), 1);
    }
    options.insert(options.end(), node.attributes.begin(),
                   node.attributes.end());
    node.attributes = pool.Copy(options);
  }
  Insert(edits.insertions, copy);
  return copy;
}

}  // namespace tshape::resize
