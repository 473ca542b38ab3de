#include "shape/formats/mlir/hlo_dialect.h"

#include <cstdint>
#include <iterator>

#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/formats/mlir/attributes.h"
#include "shape/formats/mlir/builder.h"
#include "shape/formats/mlir/lowerings.h"
#include "shape/formats/mlir/symbols.h"
#include "shape/formats/mlir/syntax.h"
#include "shape/graph/attribute.h"
#include "shape/graph/graph.h"

namespace tshape::mlir {
namespace {

absl::string_view WithoutDialect(absl::string_view name) {
  return name.substr(name.find('.') + 1);
}

// The name of the one operator that a region applies to its two arguments;
// empty if it does anything else.
absl::string_view SoleOperator(const Region& region) {
  if (region.blocks.size() != 1) return "";
  const Block& block = region.blocks[0];
  if (block.arguments.size() != 2 || block.operations.size() != 2) return "";
  const Operation& applied = *block.operations[0];
  return applied.operands == block.arguments &&
                 block.operations[1]->operands == applied.results
             ? WithoutDialect(applied.name)
             : "";
}

absl::Span<const Attribute> DefaultsOfModule(Builder& builder) {
  const Symbol& symbol = *builder.scope().symbol;
  if (!builder.Spend(*symbol.function, std::ssize(symbol.module_attributes)))
    return {};
  Attributes defaults;
  for (const absl::string_view name :
       {"mhlo.num_replicas", "mhlo.num_partitions"}) {
    const Attr* count = FindAttr(symbol.module_attributes, name);
    if (count != nullptr && count->kind == Attr::Kind::kInteger)
      defaults.push_back(SingleAttribute(name, count->integer, builder.pool()));
  }
  return builder.pool().Copy(defaults);
}

void LowerOperator(Builder& builder, const Operation& operation, int32_t op) {
  const absl::string_view body =
      operation.regions.empty() ? "" : SoleOperator(operation.regions[0]);
  if (body.empty()) return LowerPlainly(builder, operation, op);
  Attributes attributes = AttributesOf(builder, operation, DenseAs::kList);
  attributes.push_back(SingleAttribute("body", body, builder.pool()));
  builder.AddNode(operation, op).attributes = builder.pool().Copy(attributes);
}

// Its target is the operator, unless operands give the shapes of its results.
void LowerCustomCall(Builder& builder, const Operation& operation, int32_t op) {
  if (FindAttr(operation.attributes, "indices_of_shape_operands") == nullptr) {
    op = builder.OperatorNamed(Dialect::kMlir,
                               operation.Text("call_target_name"));
  }
  LowerPlainly(builder, operation, op);
}

}  // namespace

Builder::Lowering HloLowering(Builder& builder, absl::string_view name) {
  name = WithoutDialect(name);
  const int32_t op =
      builder.OperatorNamed(Dialect::kHlo, name, DefaultsOfModule(builder));
  if (name == "while" || name == "if" || name == "case") {
    const NodeKind kind = name == "while" ? NodeKind::kLoop
                          : name == "if"  ? NodeKind::kIf
                                          : NodeKind::kCase;
    return [&builder, op, kind](const Operation& operation) {
      LowerWithRegions(builder, operation, op, kind);
    };
  }
  if (name == "async_start" || name == "fusion") {
    return [&builder, op](const Operation& operation) {
      // MHLO's async_start names a function instead.
      if (operation.regions.empty())
        return LowerPlainly(builder, operation, op);
      LowerInPlace(builder, operation);
    };
  }
  if (name == "composite") {
    return [&builder, op](const Operation& operation) {
      LowerWithFunctions(builder, operation, op, NodeKind::kCall,
                         {"decomposition"});
    };
  }
  const auto lower = name == "constant"      ? LowerConstant
                     : name == "custom_call" ? LowerCustomCall
                                             : LowerOperator;
  return [&builder, op, lower](const Operation& operation) {
    lower(builder, operation, op);
  };
}

}  // namespace tshape::mlir
