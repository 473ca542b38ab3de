#include "shape/formats/tensorflow/misjudged.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/formats/tensorflow/op_signature.h"
#include "shape/graph/attribute.h"
#include "shape/graph/graph.h"

namespace tshape::tensorflow {
namespace {

struct Doubt {
  absl::string_view op;
  // The outputs before this one are judged rightly.
  int first_port;
  // If it is set, there is no doubt while this attribute is absent or holds
  // nothing but `usual`, from the index `from` on.
  absl::string_view attribute = {};
  int64_t usual = 1;
  size_t from = 0;
};

constexpr Doubt kDoubts[] = {
    {"Conv3D", 0, "dilations"},
    {"Eig", 1, "compute_v"},
    {"FractionalAvgPool", 1},
    {"FractionalMaxPool", 1},
    {"MaxPoolWithArgmax", 0, "ksize", 1, 3},
    {"MaxPoolWithArgmax", 0, "strides", 1, 3},
    {"QuantizeV2", 1, "axis", -1},
    {"SelfAdjointEigV2", 1, "compute_v"},
    {"Svd", 1, "compute_uv"},
};

absl::Span<const TensorId> DoubtfulOutputs(const Node& node,
                                           absl::string_view op) {
  // Without this attribute, a loop is taken to keep the shapes of its inputs.
  if (node.kind == NodeKind::kLoop &&
      ValuesOf<DeclaredShape>(FindAttribute(node.attributes, "output_shapes"))
          .empty()) {
    return node.outputs;
  }
  for (const Doubt& doubt : kDoubts) {
    if (doubt.op != op || node.outputs.size() <= doubt.first_port) continue;
    const auto values =
        ValuesOf<int64_t>(FindAttribute(node.attributes, doubt.attribute));
    if (doubt.attribute.empty() ||
        std::ranges::any_of(values.subspan(std::min(doubt.from, values.size())),
                            [&](int64_t n) { return n != doubt.usual; })) {
      return node.outputs.subspan(doubt.first_port);
    }
  }
  return {};
}

}  // namespace

Misjudged FindMisjudged(const Graph& graph, const Function& function) {
  Misjudged found;
  std::vector<bool> seen(function.tensors.size());
  const auto add = [&](absl::Span<const TensorId> tensors) {
    for (const TensorId id : tensors) {
      if (id == kOmittedTensor || seen[id]) continue;
      seen[id] = true;
      found.tensors.push_back(id);
    }
  };
  for (const Node& node : function.nodes) {
    add(DoubtfulOutputs(node, graph.operators[node.op].name));
    if (found.first == nullptr && !found.tensors.empty()) found.first = &node;
  }
  if (found.first == nullptr) return found;
  std::vector<std::vector<const Node*>> users(function.tensors.size());
  for (const Node& node : function.nodes) {
    for (const TensorId input : node.inputs) {
      if (input != kOmittedTensor) users[input].push_back(&node);
    }
  }
  for (size_t done = 0; done < found.tensors.size();) {
    for (const Node* user : users[found.tensors[done++]]) add(user->outputs);
  }
  return found;
}

bool IsRefusedOnceKnown(const Node& node, absl::string_view op,
                        absl::Span<const int64_t> input,
                        absl::Span<const int64_t> output) {
  if (op == "EnsureShape") {
    const auto shape =
        ValuesOf<DeclaredShape>(FindAttribute(node.attributes, "shape"));
    return shape.size() == 1 && !shape[0].ranked;
  }
  // A window that is larger than its input.
  return input.size() == output.size() &&
         std::ranges::count(output, 0) > std::ranges::count(input, 0) &&
         FindAttribute(node.attributes, "padding") != nullptr;
}

}  // namespace tshape::tensorflow
