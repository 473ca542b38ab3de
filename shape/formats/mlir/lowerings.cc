#include "shape/formats/mlir/lowerings.h"

#include <algorithm>
#include <cstdint>
#include <vector>

#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/core/pool.h"
#include "shape/formats/mlir/attributes.h"
#include "shape/formats/mlir/builder.h"
#include "shape/formats/mlir/syntax.h"
#include "shape/graph/attribute.h"
#include "shape/graph/captures.h"
#include "shape/graph/constant.h"
#include "shape/graph/graph.h"

namespace tshape::mlir {

Builder::Lowering LoweringBy(Lower lower, Builder& builder, int32_t op) {
  return [lower, &builder, op](const Operation& operation) {
    lower(builder, operation, op);
  };
}

Lower FindLower(absl::Span<const NamedLowering> rows, absl::string_view name,
                Lower otherwise) {
  const auto* row = std::ranges::find(rows, name, &NamedLowering::name);
  return row != rows.end() ? row->lower : otherwise;
}

void LowerPlainly(Builder& builder, const Operation& operation, int32_t op) {
  Node& node = builder.AddNode(operation, op);
  if (operation.attributes.empty()) return;
  node.attributes =
      builder.pool().Copy(AttributesOf(builder, operation, DenseAs::kList));
}

void LowerConstant(Builder& builder, const Operation& operation, int32_t op) {
  // It stands for an omitted operand.
  if (operation.results.size() == 1 &&
      builder.TypeOf(operation.results[0]).text == "none") {
    return builder.Bind(operation.results[0], kOmittedTensor);
  }
  const Constant* constant =
      ConstantOf(builder, operation, FindAttr(operation.attributes, "value"));
  if (constant == nullptr) return;
  const Node& node =
      builder.AddNode(operation, op, NodeKind::kSource, {}, operation.results);
  builder.function().tensors[node.outputs[0]].constant = constant;
}

void AddCallees(Builder& builder, const Operation& user, const Attr* named,
                std::vector<FunctionId>& functions) {
  if (named == nullptr || named->kind != Attr::Kind::kList)
    return functions.push_back(builder.Callee(user, named));
  for (const Attr& item : named->items)
    functions.push_back(builder.Callee(user, &item));
}

absl::Span<const Attribute> TrustingWrittenTypes(bool trusts, Pool& pool) {
  return pool.Copy(Attributes{
      SingleAttribute<int64_t>("trusts written types", trusts, pool)});
}

void LowerWithFunctions(Builder& builder, const Operation& operation,
                        int32_t op, NodeKind kind,
                        absl::Span<const absl::string_view> attributes) {
  std::vector<FunctionId> functions;
  for (const absl::string_view name : attributes) {
    if (name.empty()) continue;
    AddCallees(builder, operation, FindAttr(operation.attributes, name),
               functions);
  }
  builder.AddNode(operation, op, kind).regions = builder.pool().Copy(functions);
}

void LowerWithRegions(Builder& builder, const Operation& operation, int32_t op,
                      NodeKind kind) {
  const std::vector<ValueId> captures = builder.CapturesOf(operation);
  const Tensors captured = builder.TensorsOf(captures);
  std::vector<FunctionId> functions;
  for (const Region& region : operation.regions)
    functions.push_back(builder.Outline(operation, region, captures));
  if (!builder.ok()) return;
  AttachRegions(builder.graph(), builder.AddNode(operation, op, kind),
                functions, captured);
}

Tensors InputsWith(Builder& builder, const Operation& operation,
                   absl::Span<const ValueId> captures) {
  Tensors inputs = builder.TensorsOf(operation.operands);
  for (const ValueId capture : captures)
    inputs.push_back(builder.TensorOf(capture));
  return inputs;
}

const Operation* SoleOperation(const Region& region) {
  if (region.blocks.size() != 1) return nullptr;
  const Block& block = region.blocks[0];
  if (block.operations.size() != 2) return nullptr;
  const Operation* sole = block.operations[0];
  return sole->operands == block.arguments && sole->results == YieldedBy(region)
             ? sole
             : nullptr;
}

bool ForwardsOtherValues(const Operation& loop) {
  if (loop.regions.empty() || loop.regions[0].blocks.size() != 1) return false;
  const Block& condition = loop.regions[0].blocks[0];
  const absl::Span<const ValueId> yielded = YieldedBy(loop.regions[0]);
  return yielded.size() > 1 && yielded.subspan(1) != condition.arguments;
}

void LowerInPlace(Builder& builder, const Operation& operation) {
  if (operation.regions.size() != 1)
    return builder.Fail(operation, "it must have one region");
  const Region& region = operation.regions[0];
  if (!region.blocks.empty() && !region.blocks[0].arguments.empty()) {
    builder.Bind(operation, region.blocks[0].arguments,
                 builder.TensorsOf(operation.operands));
  }
  builder.Bind(operation, operation.results,
               builder.TensorsOf(builder.Inline(operation, region)));
}

}  // namespace tshape::mlir
