#include "shape/infer/apply_rule.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "absl/types/span.h"
#include "shape/core/pool.h"
#include "shape/graph/attribute.h"
#include "shape/graph/graph.h"
#include "shape/infer/context.h"
#include "shape/infer/registry.h"
#include "shape/infer/resource_table.h"
#include "shape/infer/vacuum.h"
#include "shape/infer/value.h"
#include "shape/rule_language/text_rule.h"
#include "shape/symbolic/arena.h"
#include "shape/symbolic/facts.h"

namespace tshape {

void ApplyRule(const Rule& rule, Context& context) {
  if (rule.function != nullptr) {
    rule.function(context);
  } else if (rule.closure != nullptr) {
    context.MarkAsUsers();
    (*rule.closure)(context);
  } else {
    ApplyTextRule(context, rule.text);
  }
  if (rule.checks == Checks::kSome && context.ok())
    context.MarkIncomplete(Gap::Reason::kPartialRule);
}

RuleOutcome ApplyLoneRule(const Rule& rule, const Operator& op,
                          const Function& function, Node node,
                          absl::Span<const Value> inputs, Declared declared,
                          Arena& arena, Pool& pool) {
  Function lone;
  std::vector<TensorId> tensors;
  const size_t count = node.inputs.size() + node.outputs.size();
  tensors.reserve(count);
  lone.tensors.reserve(count);
  for (const absl::Span<const TensorId> side : {node.inputs, node.outputs}) {
    for (const TensorId id : side) {
      const bool is_omitted = id == kOmittedTensor;
      tensors.push_back(is_omitted ? id
                                   : static_cast<TensorId>(tensors.size()));
      Tensor& tensor = lone.tensors.emplace_back();
      if (is_omitted) continue;
      tensor.dtype = function.tensors[id].dtype;
      tensor.constant = function.tensors[id].constant;
      if (declared == Declared::kSeen) {
        tensor.declared = function.tensors[id].declared;
      } else {
        const absl::Span<int64_t> unknown =
            pool.NewArray<int64_t>(function.tensors[id].stored.size());
        std::ranges::fill(unknown, -1);
        tensor.stored = unknown;
      }
    }
  }
  node.inputs = absl::MakeConstSpan(tensors).first(inputs.size());
  node.outputs = absl::MakeConstSpan(tensors).subspan(inputs.size());
  std::vector<Value> values(count);
  std::ranges::copy(inputs, values.begin());

  Facts facts;
  ResourceTable resources(pool);
  Vacuum vacuum(arena, pool, facts, resources);
  RuleOutcome outcome{std::vector<Value>(node.outputs.size())};
  Context context(vacuum, op, lone, node, absl::MakeSpan(values),
                  absl::MakeSpan(outcome.outputs));
  ApplyRule(rule, context);
  if (context.failed()) std::ranges::fill(outcome.outputs, Value::Failed());
  outcome.findings = vacuum.ledger.TakeFindings();
  return outcome;
}

}  // namespace tshape
