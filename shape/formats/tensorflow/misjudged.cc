#include "shape/formats/tensorflow/misjudged.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/graph/attribute.h"
#include "shape/graph/graph.h"

namespace tshape::tensorflow {
namespace {

// When static inference contradicts the shapes that are recorded.
enum class When : uint8_t {
  kAlways,
  kUnusual,     // The attribute holds other than `usual`, from the index `from`
                // on.
  kOpenVolume,  // The first input's depth, height or width is not fixed.
  kNever,       // It makes up a size, but only one that no record fixes.
};

struct Doubt {
  absl::string_view op;
  When when;
  // The outputs before this one are judged rightly.
  int first_port = 0;
  absl::string_view attribute = {};
  int64_t usual = 1;
  size_t from = 0;
};

constexpr Doubt kDoubts[] = {
    {"Conv3D", When::kUnusual, 0, "dilations"},
    {"Eig", When::kUnusual, 1, "compute_v"},
    {"ExtractVolumePatches", When::kOpenVolume},
    {"FractionalAvgPool", When::kAlways, 1},
    {"FractionalMaxPool", When::kAlways, 1},
    {"MatrixDiagV2", When::kNever},
    {"MatrixDiagV3", When::kNever},
    {"MaxPoolWithArgmax", When::kUnusual, 0, "ksize", 1, 3},
    {"MaxPoolWithArgmax", When::kUnusual, 0, "strides", 1, 3},
    {"QuantizeV2", When::kUnusual, 1, "axis", -1},
    {"SelfAdjointEigV2", When::kUnusual, 1, "compute_v"},
    {"SoftmaxCrossEntropyWithLogits", When::kNever},
    {"Svd", When::kUnusual, 1, "compute_uv"},
};

bool Arises(const Doubt& doubt, const Node& node, SizesOf sizes_of) {
  if (doubt.when == When::kUnusual) {
    const auto values =
        ValuesOf<int64_t>(FindAttribute(node.attributes, doubt.attribute));
    return std::ranges::any_of(
        values.subspan(std::min(doubt.from, values.size())),
        [&](int64_t n) { return n != doubt.usual; });
  }
  if (doubt.when == When::kOpenVolume && !node.inputs.empty()) {
    const absl::Span<const int64_t> sizes = sizes_of(node.inputs[0]);
    return sizes.size() != 5 || std::ranges::min(sizes.subspan(1, 3)) < 0;
  }
  return doubt.when == When::kAlways;
}

absl::Span<const TensorId> DoubtfulOutputs(const Node& node,
                                           absl::string_view op,
                                           SizesOf sizes_of) {
  // Without this attribute, a loop is taken to keep the shapes of its inputs.
  if (node.kind == NodeKind::kLoop &&
      ValuesOf<DeclaredShape>(FindAttribute(node.attributes, "output_shapes"))
          .empty()) {
    return node.outputs;
  }
  for (const Doubt& doubt : kDoubts) {
    if (doubt.op == op && doubt.first_port < node.outputs.size() &&
        Arises(doubt, node, sizes_of)) {
      return node.outputs.subspan(doubt.first_port);
    }
  }
  return {};
}

}  // namespace

bool MayBeMisjudged(absl::string_view op) {
  return std::ranges::count(kDoubts, op, &Doubt::op) != 0;
}

Misjudged FindMisjudged(const Graph& graph, const Function& function,
                        SizesOf sizes_of) {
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
    add(DoubtfulOutputs(node, graph.operators[node.op].name, sizes_of));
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
