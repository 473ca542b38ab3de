#include "shape/formats/onnx/resize_vocabulary.h"

#include <cstdint>
#include <string>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/string_view.h"
#include "shape/core/data_type.h"
#include "shape/formats/onnx/dialect.h"
#include "shape/formats/onnx/encode.h"
#include "shape/formats/onnx/steps.h"
#include "shape/graph/attribute.h"
#include "shape/graph/graph.h"
#include "shape/graph/resize_vocabulary.h"

namespace tshape::onnx {
namespace {

// tf2onnx keeps TensorFlow's names, as in "model/conv2d/BiasAdd:0". It writes
// SAME as the numbers that it comes to, and a factor as a target.
bool IsFromTensorFlow(absl::string_view name) {
  if (name.ends_with(":0")) return true;
  for (const absl::string_view word :
       {"PartitionedCall", "Conv2D", "BiasAdd", "depthwise", "convolution",
        "ResizeBilinear", "ResizeNearestNeighbor", "pooling2d"}) {
    if (absl::StrContains(name, word) && !name.starts_with('/') &&
        !name.starts_with("node_") && absl::StrContains(name, '/'))
      return true;
  }
  return false;
}

NameHints ReadNames(absl::string_view node, absl::string_view result) {
  if (!IsFromTensorFlow(node) && !IsFromTensorFlow(result))
    return {.is_literal = true};
  return {.drops_remainder = absl::StrContains(node, "_pooling"),
          .has_factor = absl::StrContains(node, "up_sampling"),
          .has_target = absl::StrContains(node, "resizing")};
}

// The version is 0 if no node shows the opset of the default domain.
Operator FindDialect(const Graph& graph) {
  for (const Operator& op : graph.operators) {
    if (op.dialect == kOnnxDialect && !absl::StrContains(op.name, '.'))
      return {.dialect = kOnnxDialect, .version = op.version};
  }
  return {kOnnxDialect};
}

SpelledNode Repeated(const Graph& graph, const Node& original, TensorId input) {
  SpelledNode node = {graph.operators[original.op].name,
                      {original.inputs.begin(), original.inputs.end()}};
  if (absl::StrContains(node.op, '.')) return {};
  node.inputs[0] = input;
  for (const Attribute& attribute : original.attributes) {
    for (const int64_t value : ValuesOf<int64_t>(&attribute))
      node.options.emplace_back(attribute.name, value);
  }
  return node;
}

// Min and Max take integers only from opset 12 on. Before it, the distance of
// the two gives either: (a + b - |a - b|) / 2 is the smaller.
SpelledNode Extreme(const WantedNode& wanted, int version, NodeHelper& helper) {
  const bool is_least = wanted.op == WantedNode::Op::kMinimum;
  if (version >= 12) return {is_least ? "Min" : "Max", wanted.inputs};
  const TensorId sum = helper.AddStep({"Add", wanted.inputs});
  const TensorId difference = helper.AddStep({"Sub", wanted.inputs});
  const TensorId distance = helper.AddStep({"Abs", {difference}});
  const TensorId twice =
      helper.AddStep({is_least ? "Sub" : "Add", {sum, distance}});
  return {"Div", {twice, helper.AddVector({2})}};
}

SpelledNode Spell(const Graph& graph, int version, WantedNode wanted,
                  NodeHelper& helper) {
  using enum WantedNode::Op;
  // Older operators broadcast in another way, and ONNX Runtime has none.
  if (version < 7) return {};
  const auto plain = [&](absl::string_view op) {
    return SpelledNode{op, std::move(wanted.inputs)};
  };
  const TensorId first = wanted.inputs[0];
  const auto reduce = [&](absl::string_view op) {
    return version < 18
               ? SpelledNode{op, {first}, {}, {{"axes", wanted.axes}}}
               : SpelledNode{op, {first, helper.AddVector(wanted.axes)}};
  };
  // clang-format off
  switch (wanted.op) {
    case kShape: return plain("Shape");
    case kCast: return {"Cast", {first}, {{"to", NumberOfType(wanted.dtype)}}};
    case kRoot: return plain("Sqrt");
    case kLog: return plain("Log");
    case kConvert: return Repeated(graph, *wanted.original, first);
    case kReshape: return plain("Reshape");
    case kBroadcast: return plain(version < 8 ? "" : "Expand");
    // A window takes any padding as an attribute.
    case kPad: return {};
    case kGather: return plain("Gather");
    case kConcatenate: return {"Concat", std::move(wanted.inputs), {{"axis", 0}}};
    case kAdd: return plain("Add");
    case kMultiply: return plain("Mul");
    case kDivide:
    case kQuotient: return plain("Div");
    case kMinimum:
    case kMaximum: return Extreme(wanted, version, helper);
    case kFloorDivide: {
      // Div truncates, so the remainder is taken off first.
      if (version < 10) return {};
      const TensorId rest = helper.AddStep({"Mod", wanted.inputs});
      return {"Div", {helper.AddStep({"Sub", {first, rest}}), wanted.inputs[1]}};
    }
    case kTranspose: return {"Transpose", {first}, {}, {{"perm", wanted.axes}}};
    case kMean: return reduce("ReduceMean");
    case kLargest: return reduce("ReduceMax");
  }
  // clang-format on
  return {};
}

// The writer cannot change what only the engine has, nor a function with
// several calls.
bool FoldsInto(const Graph& graph, const Node& node, int input) {
  const absl::string_view op = graph.operators[node.op].name;
  if (node.kind == NodeKind::kIf) return input <= 0;
  if (input < 0) return op == "Loop" || op == "Scan";
  return op == steps::kLoopStart || (node.kind == NodeKind::kOperator &&
                                     !steps::IsStep(op) && op != "SequenceMap");
}

constexpr absl::string_view kNoPadding[] = {"NOTSET", "VALID", ""};

}  // namespace

constinit const ResizeVocabulary kResizeVocabulary = {
    .read_names = ReadNames,
    .find_dialect = FindDialect,
    .spell = Spell,
    .folds_into = FoldsInto,
    .size_type = DataType::kInt64,
    .inlines_branches = true,
    .channel_axis = 1,
    .may_put_steps_first = true,
    .padding = "auto_pad",
    .same_padding = "SAME_UPPER",
    .no_padding = kNoPadding};

}  // namespace tshape::onnx
