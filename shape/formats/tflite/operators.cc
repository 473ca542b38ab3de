#include "shape/formats/tflite/operators.h"

#include <cstddef>
#include <cstdint>

#include "absl/container/inlined_vector.h"
#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "shape/core/status_macros.h"
#include "shape/formats/tflite/buffers.h"
#include "shape/formats/tflite/custom_operator.h"
#include "shape/formats/tflite/dialect.h"
#include "shape/formats/tflite/schema.h"
#include "shape/graph/attribute.h"

namespace tshape::tflite {

struct OperatorReader::ControlFlow {
  static const ControlFlow* Find(fb::BuiltinOperator builtin) {
    using enum fb::BuiltinOperator;
    static constexpr ControlFlow kAll[] = {
        {CALL, NodeKind::kCall, {"subgraph"}},
        {CALL_ONCE, NodeKind::kCall, {"init_subgraph_index"}},
        {IF, NodeKind::kIf, {"then_subgraph_index", "else_subgraph_index"}},
        {STABLEHLO_CASE, NodeKind::kCase, {"branch_subgraph_indices"}},
        {STABLEHLO_COMPOSITE,
         NodeKind::kCall,
         {"decomposition_subgraph_index"}},
        {STABLEHLO_WHILE,
         NodeKind::kLoop,
         {"cond_subgraph_index", "body_subgraph_index"}},
        {WHILE,
         NodeKind::kLoop,
         {"cond_subgraph_index", "body_subgraph_index"}},
    };
    for (const ControlFlow& flow : kAll) {
      if (flow.builtin == builtin) return &flow;
    }
    return nullptr;
  }

  fb::BuiltinOperator builtin;
  NodeKind kind;
  // The options that hold its regions.
  absl::string_view regions[2];
};

bool OperatorReader::IsStructural(fb::BuiltinOperator builtin) {
  return ControlFlow::Find(builtin) != nullptr;
}

absl::Status OperatorReader::ReadCodes(const Table& model) {
  using enum fb::OperatorCode::FlatBuffersVTableOffset;
  const TableList codes = model.Tables(fb::Model::VT_OPERATOR_CODES);
  codes_.reserve(codes.size());
  graph_.operators.reserve(codes.size());
  for (size_t i = 0; i < codes.size(); ++i) {
    const Table code = codes[i];
    const fb::BuiltinOperator builtin =
        BuiltinOf(code.Get<fb::BuiltinOperator>(VT_BUILTIN_CODE),
                  code.Get<int8_t>(VT_DEPRECATED_BUILTIN_CODE));
    Operator op = {kTfLiteDialect, fb::EnumNameBuiltinOperator(builtin)};
    if (builtin == fb::BuiltinOperator::CUSTOM) {
      if (!code.Has(VT_CUSTOM_CODE)) {
        return absl::InvalidArgumentError(
            absl::StrCat("operator code ", i, " is custom, but has no name"));
      }
      op = CustomOperatorReader::Named(code.String(VT_CUSTOM_CODE));
    } else if (op.name.empty()) {
      op.name = graph_.pool->CopyText(
          absl::StrCat("BUILTIN_", static_cast<int32_t>(builtin)));
    }
    if (!budget_.Spend(op.name.size())) return budget_.status();
    codes_.push_back({builtin, ControlFlow::Find(builtin)});
    graph_.operators.push_back(op);
  }
  return absl::OkStatus();
}

absl::Status OperatorReader::Read(const Table& source, Node& node) {
  const auto index = source.Get<uint32_t>(fb::Operator::VT_OPCODE_INDEX);
  if (index >= codes_.size()) {
    return absl::InvalidArgumentError(absl::StrCat("there is no operator code ",
                                                   index, "; the model has ",
                                                   codes_.size()));
  }
  node.op = index;
  Code& code = codes_[node.op];
  if (code.builtin == fb::BuiltinOperator::CUSTOM) {
    TSHAPE_RETURN_IF_ERROR(ReadCustom(source, node));
    return budget_.status();
  }
  if (code.options == nullptr) {
    code.options =
        graph_.pool->New(BuiltinOptionsReader(code.builtin, *graph_.pool));
    graph_.operators[node.op].defaults = code.options->zeros();
  }
  node.attributes = code.options->Read(source, *graph_.pool, budget_);
  if (code.control_flow != nullptr) node.kind = code.control_flow->kind;
  return budget_.status();
}

absl::Status OperatorReader::ReadCustom(const Table& source, Node& node) {
  using enum fb::Operator::FlatBuffersVTableOffset;
  TSHAPE_ASSIGN_OR_RETURN(
      const Extent payload,
      FindPayload(flatbuffer_, source,
                  {VT_CUSTOM_OPTIONS, VT_LARGE_CUSTOM_OPTIONS_OFFSET,
                   VT_LARGE_CUSTOM_OPTIONS_SIZE}));
  const absl::string_view options =
      flatbuffer_.Bytes(payload.position, payload.count);
  Operator& op = graph_.operators[node.op];
  // A report repeats the name for each.
  budget_.Spend(op.name.size() * source.Integers(VT_OUTPUTS).size());
  TSHAPE_ASSIGN_OR_RETURN(node.attributes, custom_.Read(options, op));
  return absl::OkStatus();
}

absl::InlinedVector<int64_t, 2> OperatorReader::Subgraphs(
    const Node& node) const {
  absl::InlinedVector<int64_t, 2> subgraphs;
  for (const absl::string_view name : codes_[node.op].control_flow->regions) {
    const auto indices =
        ValuesOf<int64_t>(FindAttribute(node.attributes, name));
    subgraphs.insert(subgraphs.end(), indices.begin(), indices.end());
  }
  return subgraphs;
}

}  // namespace tshape::tflite
