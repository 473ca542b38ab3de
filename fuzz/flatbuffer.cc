#include "fuzz/flatbuffer.h"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "flatbuffers/flatbuffers.h"
#include "fuzz/flatbuffer_options.h"
#include "fuzz/sketches.h"
#include "shape/core/data_type.h"
#include "shape/formats/tflite/schema.h"
#include "shape/graph/attribute.h"
#include "shape/graph/graph.h"
#include "shape/infer/engine.h"
#include "shape/infer/frame.h"
#include "shape/infer/inference.h"
#include "shape/infer/value.h"
#include "shape/ops/registry.h"
#include "shape/schema/tflite_generated.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/expr.h"
#include "shape/symbolic/transform.h"
#include "shape/testing/sketch.h"

namespace tshape::fuzz {
namespace {

using flatbuffers::Offset;

struct ControlFlow {
  NodeKind kind;
  fb::BuiltinOperator builtin;
  absl::string_view regions[2];
};

constexpr ControlFlow kControlFlow[] = {
    {NodeKind::kCall, fb::BuiltinOperator::CALL, {"subgraph"}},
    {NodeKind::kIf,
     fb::BuiltinOperator::IF,
     {"then_subgraph_index", "else_subgraph_index"}},
    {NodeKind::kLoop,
     fb::BuiltinOperator::WHILE,
     {"cond_subgraph_index", "body_subgraph_index"}},
};

class FileBuilder {
 public:
  explicit FileBuilder(const Inference& inference)
      : inference_(inference), graph_(*inference.graph) {}

  std::string Build() {
    buffers_.push_back(fb::CreateBuffer(builder_));
    std::vector<Offset<fb::SubGraph>> subgraphs;
    subgraphs.reserve(graph_.functions.size());
    for (const Function& function : graph_.functions)
      subgraphs.push_back(BuildSubgraph(function));
    fb::FinishModelBuffer(
        builder_, fb::CreateModelDirect(builder_, 3, &codes_, &subgraphs,
                                        nullptr, &buffers_));
    return {reinterpret_cast<const char*>(builder_.GetBufferPointer()),
            builder_.GetSize()};
  }

 private:
  const Frame* FrameOf(const Function& function) const {
    if (&function == &graph_.entry()) return inference_.entry;
    for (const auto& [site, callee] : CalleesOf(*inference_.entry)) {
      if (callee->function == &function) return callee;
    }
    return nullptr;
  }

  Offset<fb::SubGraph> BuildSubgraph(const Function& function) {
    const Frame* frame = FrameOf(function);
    std::vector<Offset<fb::Tensor>> tensors;
    tensors.reserve(function.tensors.size());
    for (size_t i = 0; i < function.tensors.size(); ++i) {
      tensors.push_back(BuildTensor(
          function.tensors[i], frame != nullptr ? frame->values[i] : Value()));
    }
    std::vector<Offset<fb::Operator>> operators;
    operators.reserve(function.nodes.size());
    for (const Node& node : function.nodes)
      operators.push_back(BuildOperator(node));
    return fb::CreateSubGraphDirect(builder_, &tensors, &function.parameters,
                                    &function.results, &operators);
  }

  Offset<fb::Tensor> BuildTensor(const Tensor& tensor, const Value& value) {
    std::vector<int32_t> shape;
    std::vector<int32_t> signature;
    for (const Dim size : value.dims()) {
      shape.push_back(
          Evaluate(size, [](const Symbol&) { return 1; }).value_or(1));
      signature.push_back(size.is_constant() ? shape.back() : -1);
    }
    const DataType dtype =
        tensor.dtype == DataType::kUnknown ? value.dtype : tensor.dtype;
    uint32_t buffer = 0;
    if (const Constant* constant = tensor.constant) {
      shape.assign(constant->shape.begin(), constant->shape.end());
      signature = shape;
      buffer = buffers_.size();
      buffers_.push_back(BuildBuffer(*constant));
    }
    return fb::CreateTensorDirect(builder_, &shape, ToTensorType(dtype), buffer,
                                  std::string(tensor.name).c_str(), 0, false, 0,
                                  signature == shape ? nullptr : &signature,
                                  value.ranked());
  }

  // A sketch's constant may end early.
  Offset<fb::Buffer> BuildBuffer(const Constant& constant) {
    constexpr uint64_t kMostBytes = 1 << 12;
    uint64_t bytes = BitWidth(constant.dtype) / 8;
    for (const int64_t size : constant.shape) bytes *= size;
    std::vector<uint8_t> data(constant.data.begin(), constant.data.end());
    if (bytes <= kMostBytes) data.resize(bytes);
    return fb::CreateBufferDirect(builder_, &data);
  }

  Offset<fb::Operator> BuildOperator(const Node& node) {
    const absl::string_view name = graph_.operators[node.op].name;
    auto builtin = BuiltinNamed(name).value_or(fb::BuiltinOperator::CUSTOM);
    std::vector<Attribute> attributes(node.attributes.begin(),
                                      node.attributes.end());
    int64_t regions[2] = {};
    for (const ControlFlow& flow : kControlFlow) {
      if (flow.kind != node.kind) continue;
      builtin = flow.builtin;
      for (size_t i = 0; i < node.regions.size() && i < 2; ++i) {
        regions[i] = static_cast<int32_t>(node.regions[i]);
        attributes.push_back(
            {flow.regions[i], absl::MakeConstSpan(&regions[i], 1)});
      }
    }
    const bool is_custom = builtin == fb::BuiltinOperator::CUSTOM;
    codes_.push_back(fb::CreateOperatorCodeDirect(
        builder_, 0, is_custom ? std::string(name).c_str() : nullptr, 1,
        builtin));
    const auto inputs =
        builder_.CreateVector(node.inputs.data(), node.inputs.size());
    const auto outputs =
        builder_.CreateVector(node.outputs.data(), node.outputs.size());
    const Offset<void> options = BuildOptions(builtin, attributes, builder_);
    const auto custom =
        is_custom ? builder_.CreateVector(CustomOptions(attributes)) : 0;

    fb::OperatorBuilder op(builder_);
    op.add_opcode_index(codes_.size() - 1);
    op.add_inputs(inputs);
    op.add_outputs(outputs);
    op.add_custom_options(custom);
    if (const auto slot = tflite::OptionsSlot::Of(builtin);
        slot.in_second_union) {
      op.add_builtin_options_2_type(static_cast<fb::BuiltinOptions2>(slot.tag));
      op.add_builtin_options_2(options);
    } else {
      op.add_builtin_options_type(static_cast<fb::BuiltinOptions>(slot.tag));
      op.add_builtin_options(options);
    }
    return op.Finish();
  }

  const Inference& inference_;
  const Graph& graph_;
  flatbuffers::FlatBufferBuilder builder_;
  std::vector<Offset<fb::OperatorCode>> codes_;
  std::vector<Offset<fb::Buffer>> buffers_;
};

}  // namespace

std::optional<std::string> BuildFlatbuffer(absl::string_view text) {
  std::optional<Sketch> sketch = ReadSketch(text);
  if (!sketch) return std::nullopt;
  const absl::StatusOr<Inference> inference =
      Infer(sketch->graph, BuiltinRegistry(), std::move(sketch->question));
  if (!inference.ok()) return std::nullopt;
  return FileBuilder(*inference).Build();
}

}  // namespace tshape::fuzz
