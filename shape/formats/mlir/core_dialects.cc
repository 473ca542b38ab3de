#include "shape/formats/mlir/core_dialects.h"

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/core/data_type.h"
#include "shape/core/pool.h"
#include "shape/formats/mlir/attributes.h"
#include "shape/formats/mlir/builder.h"
#include "shape/formats/mlir/dialect.h"
#include "shape/formats/mlir/lowerings.h"
#include "shape/formats/mlir/shardings.h"
#include "shape/formats/mlir/syntax.h"
#include "shape/formats/mlir/tensor_types.h"
#include "shape/graph/attribute.h"
#include "shape/graph/captures.h"
#include "shape/graph/graph.h"
#include "shape/mlir_types/parser.h"

namespace tshape::mlir {
namespace {

// `operation` with `count` regions or more, and with the terminators that may
// be left out where they yield nothing.
Operation Completed(Builder& builder, Operation operation, size_t count = 1) {
  static constexpr Operation kYield;
  std::vector<Region> regions(operation.regions.begin(),
                              operation.regions.end());
  if (regions.size() < count) regions.resize(count);
  for (Region& region : regions) {
    if (region.blocks.size() > 1) continue;
    Block block = region.blocks.empty() ? Block() : region.blocks[0];
    if (!block.operations.empty() &&
        block.operations.back()->name.ends_with("yield")) {
      continue;
    }
    std::vector<const Operation*> operations(block.operations.begin(),
                                             block.operations.end());
    operations.push_back(&kYield);
    block.operations = builder.pool().Copy(operations);
    region.blocks = {builder.pool().New(block), 1};
  }
  operation.regions = builder.pool().Copy(regions);
  return operation;
}

bool HoldsErrors(const Type& type) {
  return type.text.starts_with("!shape.") && type.text != "!shape.witness";
}

void LowerOperator(Builder& builder, const Operation& operation, int32_t op) {
  Attributes attributes = AttributesOf(builder, operation, DenseAs::kList);
  if (!operation.results.empty() &&
      HoldsErrors(builder.TypeOf(operation.results[0]))) {
    attributes.push_back(
        SingleAttribute<int64_t>("holds_errors", 1, builder.pool()));
  }
  // The groups list the axes in order, so their lengths say all.
  if (const Attr* groups = FindAttr(operation.attributes, "reassociation");
      groups != nullptr && builder.Spend(operation, groups->items.size())) {
    std::vector<int64_t> lengths;
    for (const Attr& group : groups->items)
      lengths.push_back(std::ssize(group.items));
    attributes.push_back(
        {"group_lengths", absl::MakeConstSpan(builder.pool().Copy(lengths))});
  }
  builder.AddNode(operation, op).attributes = builder.pool().Copy(attributes);
}

// A node requires the witness, and then the region runs.
void LowerAssuming(Builder& builder, const Operation& operation, int32_t op) {
  builder.AddNode(operation, op, NodeKind::kOperator,
                  builder.TensorsOf(operation.operands), {});
  LowerInPlace(builder, Completed(builder, operation));
}

// An operator whose rule calls its region, which is the attribute `body`.
void LowerWithBody(Builder& builder, const Operation& operation, int32_t op,
                   Attributes attributes) {
  if (operation.regions.empty())
    return builder.Fail(operation, "it must have a region");
  const std::vector<ValueId> captures = builder.CapturesOf(operation);
  const Tensors inputs = InputsWith(builder, operation, captures);
  const FunctionId body =
      builder.Outline(operation, operation.regions[0], captures);
  attributes.insert(attributes.begin(),
                    SingleAttribute("body", body, builder.pool()));
  builder.AddNode(operation, op, NodeKind::kOperator, inputs, operation.results)
      .attributes = builder.pool().Copy(attributes);
}

void LowerReduce(Builder& builder, const Operation& operation, int32_t op) {
  LowerWithBody(builder, Completed(builder, operation), op, {});
}

// The body takes a slice of each operand that is scanned, and the others whole.
void LowerScan(Builder& builder, const Operation& operation, int32_t op) {
  if (operation.regions.size() != 1 ||
      operation.regions[0].blocks.size() != 1 ||
      operation.regions[0].blocks[0].arguments.size() !=
          operation.operands.size()) {
    return builder.Fail(operation, "its body must take each of its operands");
  }
  int64_t carried = 0;
  for (size_t i = 0; i < operation.operands.size(); ++i) {
    const ValueId argument = operation.regions[0].blocks[0].arguments[i];
    carried += builder.TypeOf(operation.operands[i]).sizes.size() ==
               builder.TypeOf(argument).sizes.size();
  }
  Attributes attributes = {
      SingleAttribute("carried", carried, builder.pool()),
      SingleAttribute<int64_t>(
          "scanned", std::ssize(operation.operands) - carried, builder.pool())};
  for (const Attribute& own : AttributesOf(builder, operation, DenseAs::kList))
    attributes.push_back(own);
  LowerWithBody(builder, operation, op, attributes);
}

void LowerManualComputation(Builder& builder, const Operation& operation,
                            int32_t op) {
  Attributes attributes;
  for (const absl::string_view name : {"in_shardings", "out_shardings"}) {
    const auto parts = ManualParts(builder, operation, name);
    if (!parts) {
      return LowerPlainly(
          builder, operation,
          builder.OperatorNamed(
              kMlirDialect, builder.pool().CopyText(
                                absl::StrCat(operation.name, kNotUnderstood))));
    }
    attributes.push_back({name, *parts});
  }
  LowerWithBody(builder, operation, op, attributes);
}

void LowerIf(Builder& builder, const Operation& operation, int32_t op) {
  LowerWithRegions(builder, Completed(builder, operation, 2), op,
                   NodeKind::kIf);
}

void LowerWhile(Builder& builder, const Operation& operation, int32_t op) {
  if (operation.results.size() != operation.operands.size() ||
      ForwardsOtherValues(operation)) {
    return LowerPlainly(builder, operation, op);
  }
  LowerWithRegions(builder, operation, op, NodeKind::kLoop);
}

TensorId AddTensor(Function& function, const Tensor& tensor) {
  function.tensors.push_back(tensor);
  return static_cast<TensorId>(function.tensors.size() - 1);
}

// Adds a node of `op`, and returns its result, which is a scalar.
TensorId AddScalar(Builder& builder, Function& function, absl::string_view op,
                   DataType dtype, absl::Span<const TensorId> inputs,
                   const Attributes& attributes = {}) {
  Pool& pool = builder.pool();
  const TensorId result = AddTensor(
      function, {.dtype = dtype,
                 .producer = static_cast<NodeId>(function.nodes.size()),
                 .declared = {.ranked = true}});
  function.nodes.push_back({.name = op,
                            .op = builder.OperatorNamed(kMlirDialect, op),
                            .inputs = pool.Copy(inputs),
                            .outputs = {pool.New(result), 1},
                            .attributes = pool.Copy(attributes)});
  return result;
}

// A loop that carries the counter, the values, what the body captures, and last
// the bound and the step.
void LowerFor(Builder& builder, const Operation& operation, int32_t op) {
  constexpr size_t kBounds = 3;
  const Region region = Completed(builder, operation).regions[0];
  const size_t count = operation.results.size();
  if (operation.operands.size() != kBounds + count ||
      region.blocks[0].arguments.size() != 1 + count) {
    return builder.Fail(operation, "its operands do not fit its results");
  }
  const std::vector<ValueId> captures = builder.CapturesOf(operation);
  const FunctionId body_id = builder.Outline(operation, region, captures);
  Tensors inputs = builder.TensorsOf(operation.operands);
  if (!builder.ok()) return;
  const TensorId bound_and_step[] = {inputs[1], inputs[2]};
  inputs.erase(inputs.begin() + 1, inputs.begin() + kBounds);
  for (const ValueId capture : captures)
    inputs.push_back(builder.TensorOf(capture));

  auto& functions = builder.graph().functions;
  Function& body = functions[static_cast<int32_t>(body_id)];
  CarryCaptures(body, captures.size());
  const TensorId counter = body.parameters[0];
  const DataType dtype = body.tensors[counter].dtype;
  for (const TensorId input : bound_and_step) {
    inputs.push_back(input);
    body.parameters.push_back(
        AddTensor(body, {.dtype = dtype, .declared = {.ranked = true}}));
    body.results.push_back(body.parameters.back());
  }
  body.results.insert(body.results.begin(),
                      AddScalar(builder, body, "arith.addi", dtype,
                                {counter, body.parameters.back()}));

  const auto number = static_cast<int32_t>(functions.size());
  Function& test = functions.emplace_back(
      Function{.name = body.name, .number = number, .runs_every_node = true});
  for (const TensorId parameter : body.parameters)
    test.parameters.push_back(AddTensor(test, body.tensors[parameter]));
  const absl::string_view predicate =
      FindAttr(operation.attributes, "unsignedCmp") != nullptr ? "ult" : "slt";
  test.results.push_back(
      AddScalar(builder, test, "arith.cmpi", DataType::kBool,
                {test.parameters[0], test.parameters[inputs.size() - 2]},
                {SingleAttribute("predicate", predicate, builder.pool())}));

  Node& node = builder.AddNode(operation, op, NodeKind::kLoop, inputs,
                               operation.results);
  Tensors outputs = {kOmittedTensor};
  outputs.insert(outputs.end(), node.outputs.begin(), node.outputs.end());
  outputs.resize(inputs.size(), kOmittedTensor);
  node.outputs = builder.pool().Copy(outputs);
  const FunctionId regions[] = {FunctionId{number}, body_id};
  node.regions = builder.pool().Copy(regions);
}

void LowerCall(Builder& builder, const Operation& operation, int32_t op) {
  LowerWithFunctions(builder, operation, op, NodeKind::kCall, {"callee"});
}

// A global of a static shape is a weight, whose elements are not read.
void LowerLoad(Builder& builder, const Operation& operation, int32_t op) {
  static constexpr Attr kValue{.kind = Attr::Kind::kOpaque, .name = "value"};
  if (operation.results.size() != 1 ||
      !IsStatic(&builder.TypeOf(operation.results[0]))) {
    return LowerPlainly(builder, operation, op);
  }
  Operation constant = operation;
  constant.attributes = {&kValue, 1};
  LowerConstant(builder, constant, op);
}

constexpr NamedLowering kStructural[] = {
    {"func.call", LowerCall},
    {"util.call", LowerCall},
    {"ml_program.global_load", LowerLoad},
    {"ml_program.global_load_const", LowerLoad},
    {"util.global.load", LowerLoad},
    {"arith.constant", LowerConstant},
    {"chlo.constant", LowerConstant},
    {"chlo.scan", LowerScan},
    {"sdy.constant", LowerConstant},
    {"sdy.manual_computation", LowerManualComputation},
    {"shape.assuming", LowerAssuming},
    {"shape.reduce", LowerReduce},
    {"scf.if", LowerIf},
    {"scf.while", LowerWhile},
    {"scf.for", LowerFor},
};

}  // namespace

Builder::Lowering CoreLowering(Builder& builder, absl::string_view name) {
  return LoweringBy(FindLower(kStructural, name, LowerOperator), builder,
                    builder.OperatorNamed(kMlirDialect, name));
}

}  // namespace tshape::mlir
