#include "shape/analysis/explain/symbols.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "absl/types/span.h"
#include "shape/core/limits.h"
#include "shape/symbolic/expr.h"
#include "shape/symbolic/transform.h"

namespace tshape::explain {
namespace {

// Symbols are numbered as they are made, so a node made only those that are
// later than all in its inputs.
int32_t LatestSymbol(const Value& value) {
  int32_t latest = -1;
  const auto note = [&](absl::Span<const Dim> dims) {
    for (const Dim dim : dims) {
      if (dim.is_formula()) latest = std::max(latest, dim.expr().last_symbol);
    }
  };
  note(value.dims());
  if (value.elements != nullptr)
    note(absl::MakeConstSpan(value.elements, value.SmallCount().value_or(0)));
  for (const Value& part : value.parts())
    latest = std::max(latest, LatestSymbol(part));
  if (const Value* stored = StoredIn(value)) note(stored->dims());
  return latest;
}

int32_t LatestSymbol(const Call* call, absl::Span<const TensorId> tensors) {
  int32_t latest = -1;
  for (const TensorId tensor : tensors) {
    if (tensor != kOmittedTensor)
      latest = std::max(latest, LatestSymbol(call->frame->values[tensor]));
  }
  return latest;
}

// Visits each symbol with the places where it is seen before any input has it:
// inside calls first.
template <typename Visit>
void ForEachNewSymbol(Calls& calls, Visit visit) {
  std::vector<const Call*> distinct = calls.Distinct();
  std::ranges::reverse(distinct);
  for (const Call* call : distinct) {
    const auto scan = [&](absl::Span<const TensorId> outputs, int32_t latest) {
      for (const TensorId tensor : outputs) {
        ForEachFormula(call, tensor, [&](const Slot& slot, Dim dim) {
          if (!HasSymbolSince(dim, latest + 1)) return;
          for (const Dim symbol : SymbolsOf(dim)) {
            if (HasSymbolSince(symbol, latest + 1)) visit(symbol, slot);
          }
        });
      }
    };
    if (call->caller != nullptr) {
      scan(call->function().parameters,
           LatestSymbol(call->caller, call->caller->node(call->site).inputs));
    }
    for (const Node& node : call->function().nodes)
      scan(node.outputs, LatestSymbol(call, node.inputs));
  }
}

}  // namespace

bool IsOpaque(Dim dim) {
  return dim.is_unknown() || (dim.is_formula() && dim.expr().has_opaque_symbol);
}

bool ComesFromSizes(const Call* call, const Node& node) {
  std::vector<TensorId> tensors(node.inputs.begin(), node.inputs.end());
  for (size_t i = 0; i < tensors.size(); ++i) {
    if (tensors[i] == kOmittedTensor) continue;
    const Value& value = call->frame->values[tensors[i]];
    if (value.constant != nullptr) continue;
    if (value.elements != nullptr &&
        std::all_of(value.elements,
                    value.elements + value.SmallCount().value_or(0),
                    IsKnownFromInputs))
      continue;
    const NodeId id = call->function().tensors[tensors[i]].producer;
    if (id == kNoNode || call->node(id).inputs.empty() ||
        tensors.size() > limits::kTracedTensors)
      return false;
    tensors.insert(tensors.end(), call->node(id).inputs.begin(),
                   call->node(id).inputs.end());
  }
  return !tensors.empty();
}

std::optional<Slot> Births::Find(Dim symbol) {
  if (!births_) {
    births_.emplace();
    for (const PortInfo& input : calls_.inference().inputs) {
      ForEachFormula(calls_.entry(), input.tensor,
                     [&](const Slot& slot, Dim dim) {
                       for (const Dim one : SymbolsOf(dim))
                         births_->try_emplace(one, slot);
                     });
    }
    ForEachNewSymbol(calls_, [&](Dim one, const Slot& slot) {
      births_->try_emplace(one, slot);
    });
  }
  const auto birth = births_->find(symbol);
  if (birth == births_->end()) return std::nullopt;
  return birth->second;
}

}  // namespace tshape::explain
