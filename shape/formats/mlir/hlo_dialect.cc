#include "shape/formats/mlir/hlo_dialect.h"

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <optional>

#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/formats/mlir/attributes.h"
#include "shape/formats/mlir/builder.h"
#include "shape/formats/mlir/dialect.h"
#include "shape/formats/mlir/lowerings.h"
#include "shape/formats/mlir/symbols.h"
#include "shape/formats/mlir/syntax.h"
#include "shape/formats/mlir/tensor_types.h"
#include "shape/graph/attribute.h"
#include "shape/graph/graph.h"

namespace tshape::mlir {
namespace {

absl::string_view WithoutDialect(absl::string_view name) {
  return name.substr(name.find('.') + 1);
}

// Modules inside one file may differ in these, so each collective has its own.
void AddCountsOfModule(Builder& builder, Attributes& attributes) {
  const Symbol& symbol = *builder.scope().symbol;
  if (!builder.Spend(*symbol.function, std::ssize(symbol.module_attributes)))
    return;
  for (const absl::string_view name :
       {"mhlo.num_replicas", "mhlo.num_partitions"}) {
    const Attr* count = FindAttr(symbol.module_attributes, name);
    if (count != nullptr && count->kind == Attr::Kind::kInteger)
      attributes.push_back(
          SingleAttribute(name, count->integer, builder.pool()));
  }
}

// A region that only applies one operator to its two arguments is named in the
// attribute `body`.
void LowerOperator(Builder& builder, const Operation& operation, int32_t op) {
  const Operation* applied =
      operation.regions.empty() ? nullptr : SoleOperation(operation.regions[0]);
  const bool has_body = applied != nullptr && applied->operands.size() == 2;
  const bool is_collective =
      FindAttr(operation.attributes, "replica_groups") != nullptr;
  if (!has_body && !is_collective) return LowerPlainly(builder, operation, op);
  Attributes attributes = AttributesOf(builder, operation, DenseAs::kList);
  if (has_body) {
    attributes.push_back(
        SingleAttribute("body", WithoutDialect(applied->name), builder.pool()));
  }
  if (is_collective) AddCountsOfModule(builder, attributes);
  builder.AddNode(operation, op).attributes = builder.pool().Copy(attributes);
}

// The function of TensorFlow that JAX's `call_tf` calls, if the host has it.
std::optional<FunctionId> CalledBack(const Builder& builder,
                                     const Operation& call) {
  const Attr* options = FindAttr(call.attributes, "tf.backend_config");
  const Attr* index =
      options != nullptr ? FindAttr(options->items, "called_index") : nullptr;
  const absl::Span<const FunctionId> functions = builder.host().functions;
  if (index == nullptr || index->kind != Attr::Kind::kInteger ||
      index->integer < 0 || index->integer >= std::ssize(functions)) {
    return std::nullopt;
  }
  return functions[index->integer];
}

// The function takes and gives no token, nor the last operands, which may hold
// the shapes of the results.
void LowerCallBack(Builder& builder, const Operation& operation, int32_t op,
                   FunctionId function) {
  absl::Span<const ValueId> operands = operation.operands;
  absl::Span<const ValueId> results = operation.results;
  if (FindAttr(operation.attributes, "indices_of_shape_operands") != nullptr)
    operands.remove_suffix(std::min(results.size(), operands.size()));
  if (!operands.empty() && !results.empty() &&
      IsToken(builder.TypeOf(results[0]))) {
    builder.Bind(results[0], builder.TensorOf(operands[0]));
    operands.remove_prefix(1);
    results.remove_prefix(1);
  }
  Node& node = builder.AddNode(operation, op, NodeKind::kCall,
                               builder.TensorsOf(operands), results);
  node.regions = {builder.pool().New(function), 1};
  node.attributes = TrustingWrittenTypes(false, builder.pool());
}

// Its target is the operator, unless operands give the shapes of its results.
void LowerCustomCall(Builder& builder, const Operation& operation, int32_t op) {
  const absl::string_view target = operation.Text("call_target_name");
  if (target == "shape_assertion" && builder.host().skips_shape_assertions)
    return;
  if (target == "tf.call_tf_function") {
    if (const std::optional<FunctionId> function =
            CalledBack(builder, operation))
      return LowerCallBack(builder, operation, op, *function);
  }
  if (FindAttr(operation.attributes, "indices_of_shape_operands") == nullptr)
    op = builder.OperatorNamed(kMlirDialect, target);
  LowerPlainly(builder, operation, op);
}

void LowerWrapper(Builder& builder, const Operation& operation, int32_t op) {
  // MHLO's async_start names a function instead.
  if (operation.regions.empty()) return LowerPlainly(builder, operation, op);
  LowerInPlace(builder, operation);
}

void LowerComposite(Builder& builder, const Operation& operation, int32_t op) {
  LowerWithFunctions(builder, operation, op, NodeKind::kCall,
                     {"decomposition"});
}

constexpr NamedLowering kStructural[] = {
    {"async_start", LowerWrapper},
    {"case", LowerRegionsAs<NodeKind::kCase>},
    {"composite", LowerComposite},
    {"constant", LowerConstant},
    {"custom_call", LowerCustomCall},
    {"fusion", LowerWrapper},
    {"if", LowerRegionsAs<NodeKind::kIf>},
    {"while", LowerRegionsAs<NodeKind::kLoop>},
};

}  // namespace

Builder::Lowering HloLowering(Builder& builder, absl::string_view name) {
  name = WithoutDialect(name);
  const int32_t op = builder.OperatorNamed(kHloDialect, name);
  return LoweringBy(FindLower(kStructural, name, LowerOperator), builder, op);
}

}  // namespace tshape::mlir
