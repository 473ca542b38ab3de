#include "shape/formats/tensorflow/op_catalog.h"

#include <algorithm>
#include <iterator>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "shape/core/status_macros.h"
#include "shape/core/wire.h"
#include "shape/formats/tensorflow/dialect.h"
#include "shape/formats/tensorflow/fields.h"
#include "shape/formats/tensorflow/message.h"
#include "shape/formats/tensorflow/op_def.h"
#include "shape/formats/tensorflow/op_definition.h"
#include "shape/formats/tensorflow/op_table.h"
#include "shape/graph/graph.h"

namespace tshape::tensorflow {
namespace {

using enum NodeKind;

constexpr Op kSpecialOps[] = {
    {"Const", kSource, {}, Role::kConstant},
    {"HostConst", kSource, {}, Role::kConstant},
    {"Placeholder", kSource, {}, Role::kPlaceholder},
    {"PlaceholderV2", kSource, {}, Role::kPlaceholder},
    {"_Arg", kSource, {}, Role::kPlaceholder},
    {"Variable", kOperator, {}, Role::kOldVariable},

    {"PartitionedCall", kCall, {"f"}},
    {"StatefulPartitionedCall", kCall, {"f"}},
    {"XlaLaunch", kCall, {"function"}},
    {"XlaLaunchV2", kCall, {"function"}},
    {"If", kIf, {"then_branch", "else_branch"}},
    {"StatelessIf", kIf, {"then_branch", "else_branch"}},
    {"_If", kIf, {"then_branch", "else_branch"}},
    {"XlaIf", kIf, {"then_branch", "else_branch"}},
    {"Case", kCase, {"branches"}},
    {"StatelessCase", kCase, {"branches"}},
    {"While", kLoop, {"cond", "body"}},
    {"StatelessWhile", kLoop, {"cond", "body"}},
    {"_While", kLoop, {"cond", "body"}},
    {"XlaWhile", kLoop, {"cond", "body"}},
    {"XlaCallModule", kOperator, {"function_list"}},
    {"XlaHostCompute", kOperator, {"shape_inference_graph"}},
    {"BatchFunction", kOperator, {"f"}},
    {"RemoteCall", kOperator, {"f"}},
    {"TPUPartitionedCall", kOperator, {"f"}},

    {"Switch", kSwitch},
    {"RefSwitch", kSwitch},
    {"_SwitchN", kSwitch},
    {"Merge", kMerge},
    {"RefMerge", kMerge},
    {"Enter", kEnter},
    {"RefEnter", kEnter},
    {"LoopCond", kLoopCondition},
    {"NextIteration", kNextIteration},
    {"RefNextIteration", kNextIteration},
    {"Exit", kExit},
    {"RefExit", kExit},
};

}  // namespace

Op OpWithoutDefinition(absl::string_view name) {
  const Op* special = std::ranges::find(kSpecialOps, name, &Op::name);
  return special != std::end(kSpecialOps) ? *special : Op{name};
}

bool IsStructural(absl::string_view name) {
  return OpWithoutDefinition(name).kind != kOperator;
}

absl::StatusOr<const Op*> OpCatalog::Find(absl::string_view name) {
  const auto known = by_name_.find(name);
  if (known != by_name_.end()) return known->second;

  TSHAPE_ASSIGN_OR_RETURN(Op op, Describe(name));
  op.index = graph_.operators.size();
  graph_.operators.push_back({kTensorFlowDialect, name});
  if (op.definition != nullptr) {
    graph_.operators.back().defaults = op.definition->defaults;
  }
  return by_name_[name] = in_order_.emplace_back(graph_.pool->New(op));
}

absl::StatusOr<Op> OpCatalog::Describe(absl::string_view name) {
  if (library_.Contains(name)) {
    TSHAPE_ASSIGN_OR_RETURN(const OpDef* def, library_.Definition(name));
    return Op{name, kCall, {}, Role::kLibraryCall, &def->definition};
  }
  Op op = OpWithoutDefinition(name);
  op.definition = FindOpDefinition(name, *graph_.pool);
  if (op.definition == nullptr) {
    TSHAPE_ASSIGN_OR_RETURN(op.definition, FindInFile(name));
  }
  return op;
}

absl::StatusOr<const OpDefinition*> OpCatalog::FindInFile(
    absl::string_view name) {
  if (op_defs_by_name_.empty()) {
    for (const upb_StringView def : op_defs_) {
      op_defs_by_name_.emplace(FindPayload(View(def), kName.number), View(def));
    }
  }
  const auto found = op_defs_by_name_.find(name);
  if (found == op_defs_by_name_.end()) return nullptr;
  TSHAPE_ASSIGN_OR_RETURN(const OpDef def,
                          ReadOpDef(found->second, *graph_.pool));
  return graph_.pool->New(def.definition);
}

}  // namespace tshape::tensorflow
