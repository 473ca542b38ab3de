#include "shape/formats/mlir/tensorflow_dialect.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <vector>

#include "absl/strings/string_view.h"
#include "absl/strings/strip.h"
#include "absl/types/span.h"
#include "shape/core/data_type.h"
#include "shape/formats/mlir/attributes.h"
#include "shape/formats/mlir/builder.h"
#include "shape/formats/mlir/derived_attributes.h"
#include "shape/formats/mlir/lowerings.h"
#include "shape/formats/mlir/symbols.h"
#include "shape/formats/mlir/syntax.h"
#include "shape/formats/mlir/tensor_types.h"
#include "shape/formats/tensorflow/dialect.h"
#include "shape/formats/tensorflow/op_catalog.h"
#include "shape/formats/tensorflow/op_definition.h"
#include "shape/formats/tensorflow/op_table.h"
#include "shape/graph/attribute.h"
#include "shape/graph/graph.h"

namespace tshape::mlir {
namespace {

using enum NodeKind;
using tensorflow::Op;
using tensorflow::Role;

// Those that only MLIR has. One that names no function has regions.
constexpr Op kOwnOps[] = {
    {"IfRegion", kIf},
    {"CaseRegion", kCase},
    {"WhileRegion", kLoop},
    {"LegacyCall", kCall, {"f"}},
    {"tf_device.cluster_func", kCall, {"func"}},
    {"tf_device.launch_func", kCall, {"func"}},
    {"tf_device.remote_run", kCall, {"callee"}},
};

bool TakesArguments(Builder& builder, const Operation& operation,
                    const Op& op) {
  const Symbol* callee =
      builder.FindFunction(operation.Text(op.function_attributes[0]));
  return callee != nullptr && !callee->type->inputs().empty();
}

bool IsHandle(DataType dtype) {
  return dtype == DataType::kResource || dtype == DataType::kVariant;
}

void LowerOperator(Builder& builder, const Operation& operation, const Op& op) {
  // A cast of a handle changes only what its type tells of the content.
  if (op.name == "Cast" && operation.results.size() == 1 &&
      IsHandle(builder.TypeOf(operation.results[0]).dtype)) {
    builder.AddNode(operation,
                    builder.OperatorNamed(kTensorFlowDialect, "Identity"));
    return;
  }
  Attributes attributes = AttributesOf(builder, operation, DenseAs::kConstant);
  if (op.definition != nullptr)
    AddDerivedAttributes(builder, operation, *op.definition, attributes);
  for (Attribute& attribute : attributes) {
    if (op.function_attributes[0].empty() ||
        attribute.name != op.function_attributes[0]) {
      continue;
    }
    const Attr* named = FindAttr(operation.attributes, attribute.name);
    if (named == nullptr || (named->text.empty() && named->items.empty()))
      continue;
    std::vector<FunctionId> functions;
    AddCallees(builder, operation, named, functions);
    attribute.values = absl::MakeConstSpan(builder.pool().Copy(functions));
  }
  builder.AddNode(operation, op.index).attributes =
      builder.pool().Copy(attributes);
}

void LowerPlaceholder(Builder& builder, const Operation& operation,
                      const Op& op) {
  const Node& node = builder.AddNode(operation, op.index, kSource);
  const Attr* shape = FindAttr(operation.attributes, "shape");
  if (node.outputs.size() != 1 || node.outputs[0] == kOmittedTensor)
    return builder.Fail(operation, "it must give one tensor");
  DeclaredShape& declared =
      builder.function().tensors[node.outputs[0]].declared;
  if (!declared.ranked && shape != nullptr && shape->kind == Attr::Kind::kShape)
    declared = ShapeOf(*shape->type);
}

void LowerAny(Builder& builder, const Operation& operation, const Op& op) {
  if (op.role == Role::kConstant)
    return LowerConstant(builder, operation, op.index);
  if (op.kind == kSource) return LowerPlaceholder(builder, operation, op);

  // Once outside compilation is undone, the host's function takes the inputs.
  if (op.name == "XlaHostCompute" && TakesArguments(builder, operation, op)) {
    return LowerWithFunctions(builder, operation, op.index, kCall,
                              op.function_attributes);
  }
  const bool has_functions = !op.function_attributes[0].empty();
  const bool is_control_flow = op.kind == kCall || op.kind == kIf ||
                               op.kind == kCase || op.kind == kLoop;
  if (!is_control_flow ||
      (op.kind == kLoop && ForwardsOtherValues(operation))) {
    LowerOperator(builder, operation, op);
  } else if (has_functions) {
    LowerWithFunctions(builder, operation, op.index, op.kind,
                       op.function_attributes);
  } else {
    LowerWithRegions(builder, operation, op.index, op.kind);
  }
  const Attr* is_stateless = FindAttr(operation.attributes, "is_stateless");
  const bool has_effects = is_stateless != nullptr
                               ? is_stateless->integer == 0
                               : op.definition == nullptr ||
                                     op.definition->stateful ||
                                     operation.results.empty();
  if (has_effects && builder.scope().keeps_effects)
    builder.function().targets.push_back(builder.last_node());
}

// Each region runs once, and the results are those of all.
void LowerParallel(Builder& builder, const Operation& operation) {
  Tensors results;
  for (const Region& region : operation.regions) {
    for (const ValueId value : builder.Inline(operation, region))
      results.push_back(builder.TensorOf(value));
  }
  builder.Bind(operation, operation.results, results);
}

// A call for each replica. The operands are n for each replicated argument and
// then one for each packed one; the results are n for each that is returned.
void LowerReplicate(Builder& builder, const Operation& operation, int32_t op) {
  const Attr* n = FindAttr(operation.attributes, "n");
  if (n == nullptr || n->integer < 2 || operation.regions.size() != 1 ||
      operation.regions[0].blocks.empty()) {
    return builder.Fail(operation, "it needs one region and an n of 2 or more");
  }
  const int64_t replicas = n->integer;
  const int64_t arguments =
      std::ssize(operation.regions[0].blocks[0].arguments);
  const int64_t surplus = std::ssize(operation.operands) - arguments;
  const int64_t replicated = surplus / (replicas - 1);
  if (surplus < 0 || surplus % (replicas - 1) != 0 || replicated > arguments ||
      std::ssize(operation.results) % replicas != 0) {
    return builder.Fail(operation, "its operands or results do not fit its n");
  }
  const std::vector<ValueId> captures = builder.CapturesOf(operation);
  const FunctionId* body = builder.pool().New(
      builder.Outline(operation, operation.regions[0], captures));
  builder.scope().may_repeat_names = true;
  for (int64_t replica = 0;
       replica < replicas &&
       builder.Spend(operation, 1 + arguments + std::ssize(captures));
       ++replica) {
    std::vector<ValueId> inputs;
    inputs.reserve(arguments + captures.size());
    for (int64_t i = 0; i < arguments; ++i) {
      inputs.push_back(
          operation
              .operands[i < replicated ? i * replicas + replica : i + surplus]);
    }
    inputs.insert(inputs.end(), captures.begin(), captures.end());
    std::vector<ValueId> results;
    for (size_t i = replica; i < operation.results.size(); i += replicas)
      results.push_back(operation.results[i]);
    builder.AddNode(operation, op, kCall, builder.TensorsOf(inputs), results)
        .regions = {body, 1};
    builder.function().targets.push_back(builder.last_node());
  }
}

}  // namespace

Builder::Lowering TensorFlowLowering(Builder& builder, absl::string_view name) {
  if (name == "tf_device.launch" || name == "tf_device.cluster" ||
      name == "tf_device.parallel_execute") {
    return [&builder](const Operation& operation) {
      LowerParallel(builder, operation);
    };
  }
  absl::ConsumePrefix(&name, "tf.");
  const Op* own = std::ranges::find(kOwnOps, name, &Op::name);
  Op op =
      own != std::end(kOwnOps) ? *own : tensorflow::OpWithoutDefinition(name);
  op.definition = tensorflow::FindOpDefinition(name, builder.pool());
  op.index = builder.OperatorNamed(kTensorFlowDialect, name,
                                   op.definition != nullptr
                                       ? op.definition->defaults
                                       : absl::Span<const Attribute>());
  if (name == "tf_device.replicate")
    return LoweringBy(LowerReplicate, builder, op.index);
  return [&builder, op](const Operation& operation) {
    LowerAny(builder, operation, op);
  };
}

}  // namespace tshape::mlir
