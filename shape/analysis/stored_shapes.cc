#include "shape/analysis/stored_shapes.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "absl/strings/str_cat.h"
#include "absl/types/span.h"
#include "shape/analysis/pinned_sizes.h"
#include "shape/graph/graph.h"
#include "shape/infer/context.h"
#include "shape/infer/findings.h"
#include "shape/infer/message.h"
#include "shape/infer/shape.h"
#include "shape/infer/value.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/expr.h"
#include "shape/symbolic/facts.h"
#include "shape/symbolic/transform.h"

namespace tshape {
namespace {

constexpr int kMostTensorsNamed = 3;

bool HasOwnInputs(const Inference& inference) {
  const Function& entry = inference.graph->entry();
  return std::ranges::all_of(inference.inputs, [&](const PortInfo& input) {
    const Tensor& tensor = entry.tensors[input.tensor];
    const auto is_own = [](Dim given, int64_t declared) {
      return declared < 0 ? !given.is_constant() : given == declared;
    };
    return tensor.producer == kNoNode && input.elements.empty() &&
           std::ranges::equal(input.shape, tensor.declared.sizes, is_own);
  });
}

bool Contradicts(const Tensor& tensor, const Value& value) {
  // Converters write [] or [?] where they do not even know the rank.
  const auto is_dynamic = [](int64_t size) { return size < 0; };
  if (!value.is_live() || !value.ranked() ||
      std::ranges::all_of(tensor.declared.sizes, is_dynamic)) {
    return false;
  }
  const auto agrees = [](Dim inferred, int64_t declared) {
    return declared < 0 || !inferred.is_constant() || inferred == declared;
  };
  return !std::ranges::equal(value.dims(), tensor.declared.sizes, agrees);
}

// The bits of the symbols that the constraints mention, as in Expr.
uint64_t ConstrainedSymbols(const Inference& inference) {
  uint64_t bits = 0;
  for (const Constraint& constraint : inference.findings.constraints) {
    const Dim indicator = constraint.condition.indicator();
    if (indicator.is_formula()) bits |= indicator.expr().symbol_bits;
  }
  return bits;
}

// A type is stale also if it fixes a size that is an input's open one, or that
// grows past it with sizes that nothing limits.
bool IsStale(const Tensor& tensor, const Value& value, Facts& facts,
             uint64_t constrained) {
  const auto large = [](const Symbol& symbol) -> std::optional<int64_t> {
    constexpr int64_t kLarge = 1 << 16;
    return std::min(symbol.range.max, kLarge);
  };
  const auto agrees = [&](Dim inferred, int64_t declared) {
    if (declared < 0 || inferred == declared) return true;
    const Dim size = facts.Simplify(inferred);
    if (!size.is_formula()) return size.is_unknown() || size == declared;
    const bool grows = IsKnownFromInputs(size) &&
                       (size.expr().symbol_bits & constrained) == 0 &&
                       Evaluate(size, large) > declared;
    return !IsInputSymbol(size) && !grows;
  };
  return value.is_live() && value.ranked() && tensor.declared.ranked &&
         !std::ranges::equal(value.dims(), tensor.declared.sizes, agrees);
}

}  // namespace

void CheckStoredShapes(Inference& inference) {
  const Function& entry = inference.graph->entry();
  const Semantics& semantics = inference.graph->semantics;
  // Hints on named tensors are their types, which a runtime may plan by.
  const bool has_types = semantics.names_tensors;
  if (has_types) WarnOfPinnedSizes(inference);
  if ((semantics.recorded != Recorded::kSizes && !has_types) ||
      !HasOwnInputs(inference)) {
    return;
  }
  const uint64_t constrained = ConstrainedSymbols(inference);
  int64_t count = 0;
  std::string examples;
  for (const Node& node : entry.nodes) {
    for (const TensorId id : node.outputs) {
      if (id == kOmittedTensor) continue;
      const Tensor& tensor = entry.tensors[id];
      const Value& value = inference.entry->values[id];
      const bool is_stale =
          has_types ? IsStale(tensor, value, *inference.facts, constrained)
                    : Contradicts(tensor, value);
      if (!is_stale || ++count > kMostTensorsNamed) continue;
      absl::StrAppend(
          &examples, count == 1 ? "" : "; ",
          has_types ? std::string(tensor.name)
                    : absl::StrCat("tensor ", id, " (", tensor.name, ")"),
          " is stored as ", ToString(ToShape(tensor.declared)), " but is ",
          ToString(Shown(value.shape(), *inference.facts)));
    }
  }
  if (count == 0) return;
  if (count > kMostTensorsNamed) {
    absl::StrAppend(&examples, "; and ", count - kMostTensorsNamed, " more");
  }
  inference.findings.diagnostics.push_back(
      {.severity = Severity::kWarning,
       .message = absl::StrCat(
           "stored shapes disagree with the file's own inputs: ", examples)});
}

}  // namespace tshape
