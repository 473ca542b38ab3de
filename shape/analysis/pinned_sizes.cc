#include "shape/analysis/pinned_sizes.h"

#include <algorithm>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "shape/core/data_type.h"
#include "shape/core/hash_table.h"
#include "shape/graph/constant.h"
#include "shape/graph/graph.h"
#include "shape/infer/context.h"
#include "shape/infer/findings.h"
#include "shape/infer/frame.h"
#include "shape/infer/inference.h"
#include "shape/infer/shape.h"
#include "shape/infer/value.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/expr.h"
#include "shape/symbolic/polynomial.h"
#include "shape/symbolic/print.h"
#include "shape/symbolic/transform.h"

namespace tshape {
namespace {

// Each costs a search through the constraints and the nodes.
constexpr int kMostPinned = 4;

// Null if it is in a subgraph, or has one.
const Node* NodeOf(const Inference& inference, const Constraint& constraint) {
  const std::vector<Node>& nodes = inference.graph->entry().nodes;
  const auto node =
      std::ranges::find(nodes, absl::string_view(constraint.node), &Node::name);
  return node == nodes.end() || !node->regions.empty() ? nullptr : &*node;
}

// The node of the entry that first requires an equation of `symbol` alone, or
// else the one from which solving gave such an equation.
const Node* FindPinner(const Inference& inference, Dim symbol) {
  for (const std::vector<Constraint>* constraints :
       {&inference.required, &inference.findings.constraints}) {
    for (const Constraint& constraint : *constraints) {
      const Dim indicator = constraint.condition.indicator();
      if (Is(indicator, ExprKind::kIsZero) &&
          SymbolsOf(indicator) == std::vector{symbol})
        return NodeOf(inference, constraint);
    }
  }
  return nullptr;
}

// "'shape' = [1,768]" for an operand after the first that is a list of known
// integers; else empty.
std::string DescribeSizes(const Inference& inference, const Node& node) {
  for (const TensorId id : node.inputs.subspan(node.inputs.empty() ? 0 : 1)) {
    if (id == kOmittedTensor) continue;
    const Value& value = inference.entry->values[id];
    if (value.dtype != DataType::kInt64 || value.rank != 1) continue;
    const auto elements = ElementsOf(value, *inference.pool);
    if (!elements || !Dims(*elements).is_constant()) continue;
    const Graph& graph = *inference.graph;
    return absl::StrCat("'", TensorLabel(graph, graph.entry(), id),
                        "' = ", ToString(Dims(*elements)));
  }
  return "";
}

// "'state' of shape [1,1,64]" for a constant operand that has an axis of
// `size`; else empty.
std::string DescribeTensor(const Graph& graph, const Node& node, int64_t size) {
  for (const TensorId id : node.inputs) {
    if (id == kOmittedTensor) continue;
    const Constant* constant = graph.entry().tensors[id].constant;
    if (constant == nullptr || std::ranges::count(constant->shape, size) == 0)
      continue;
    return absl::StrCat("'", TensorLabel(graph, graph.entry(), id),
                        "' of shape ",
                        ToString(ToShape({true, constant->shape})));
  }
  return "";
}

void Warn(const Node& node, std::string message, Inference& inference) {
  inference.findings.diagnostics.push_back(
      {.severity = Severity::kWarning,
       .node = std::string(node.name),
       .op = std::string(inference.graph->operators[node.op].name),
       .message = std::move(message)});
}

// A reshape to [1,128,768] of a tensor [batch,length,768] pins only a product.
void WarnOfPinnedProduct(const HashSet<Dim>& open, Inference& inference) {
  const auto is_open = [&](Dim symbol) { return open.contains(symbol); };
  for (const Constraint& constraint : inference.required) {
    const Dim indicator = constraint.condition.indicator();
    if (!Is(indicator, ExprKind::kIsZero)) continue;
    const Polynomial sum(indicator.expr().operands[0]);
    if (sum.terms().size() != 1) continue;
    const auto [product, factor] = sum.terms()[0];
    if (!Is(product, ExprKind::kProduct) ||
        !std::ranges::all_of(product.expr().operands, is_open))
      continue;
    const Node* node = NodeOf(inference, constraint);
    const std::string constant =
        node == nullptr ? "" : DescribeSizes(inference, *node);
    if (constant.empty()) return;
    return Warn(*node,
                absl::StrCat("the sizes in ", ToString(product),
                             " are declared dynamic, but the constant ",
                             constant, " pins that product to ",
                             ToString(FloorDiv(-Dim(sum.constant()), factor))),
                inference);
  }
}

}  // namespace

void WarnOfPinnedSizes(Inference& inference) {
  const Graph& graph = *inference.graph;
  HashSet<Dim> open;
  HashSet<Dim> pinned;
  for (const PortInfo& input : inference.inputs) {
    const auto declared = graph.entry().tensors[input.tensor].declared.sizes;
    if (declared.size() != input.shape.size()) continue;
    for (int axis = 0; axis < input.shape.size(); ++axis) {
      const Dim symbol = input.shape[axis];
      if (declared[axis] >= 0 || !IsInputSymbol(symbol)) continue;
      const Dim value = inference.facts->Simplify(symbol);
      if (!value.is_constant()) open.insert(symbol);
      if (!value.is_constant() || !pinned.insert(symbol).second) continue;
      if (pinned.size() > kMostPinned) return;
      const Node* node = FindPinner(inference, symbol);
      if (node == nullptr) continue;
      std::string constant = DescribeSizes(inference, *node);
      // Weights rightly fix other axes, but no batch of 1.
      if (constant.empty() && axis == 0 && value == 1)
        constant = DescribeTensor(graph, *node, 1);
      if (constant.empty()) continue;
      Warn(*node,
           absl::StrCat("axis ", axis, " of ", input.name,
                        " is declared dynamic, but the constant ", constant,
                        " pins it to ", value.value()),
           inference);
    }
  }
  WarnOfPinnedProduct(open, inference);
}

}  // namespace tshape
