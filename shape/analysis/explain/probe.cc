#include "shape/analysis/explain/probe.h"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <vector>

#include "absl/types/span.h"
#include "shape/core/data_type.h"
#include "shape/infer/findings.h"
#include "shape/infer/resource.h"
#include "shape/symbolic/expr.h"
#include "shape/symbolic/interval.h"
#include "shape/symbolic/transform.h"

namespace tshape::explain {
namespace {

using enum Part::Kind;

// Each integer input costs a run of the rule on all of them.
constexpr int kMostVariedInputs = 16;

void AppendOccurring(Dim dim, absl::Span<const Dim> symbols,
                     absl::Span<const Slot> slots, std::vector<Slot>& found) {
  for (size_t i = 0; i < symbols.size(); ++i) {
    if (Occurs(symbols[i], dim)) found.push_back(slots[i]);
  }
}

// Whether sizes may pass through it in a way that no probe follows.
bool HidesSizes(const Value& value) {
  return !value.parts().empty() ||
         (!IsInteger(value.dtype) && value.elements != nullptr);
}

}  // namespace

std::vector<Prober::Variation> Prober::VariationsOf(const Call* call, NodeId id,
                                                    bool ones) const {
  const absl::Span<const TensorId> inputs =
      call->node(id).inputs.subspan(0, kMostVariedInputs);
  std::vector<Variation> variations = {{.ones = ones}};
  for (const bool elements : {true, false}) {
    for (int i = 0; i < inputs.size(); ++i) {
      if (inputs[i] != kOmittedTensor &&
          !calls_.IntegersOf(call->frame->values[inputs[i]]).empty())
        variations.push_back({i, elements, ones});
    }
  }
  return variations;
}

Dim Prober::Vary(const Slot& slot, bool ones, Probe& probe) {
  const Dim size = calls_.DimAt(slot);
  if (!size.is_constant() || size.value() < (ones ? 1 : 2)) return size;
  const int least = size == 1 ? 1 : 2;
  std::vector<Dim>& symbols = symbols_[least - 1];
  while (symbols.size() <= probe.symbols.size()) {
    symbols.push_back(calls_.inference().arena->Fresh(
        SymbolKind::kData, Interval::AtLeast(least)));
  }
  probe.slots.push_back(slot);
  return probe.symbols.emplace_back(symbols[probe.symbols.size()]);
}

Value Prober::VaryShape(Value value, Slot slot, bool ones, Probe& probe) {
  const absl::Span<Dim> sizes = calls_.inference().pool->Copy(value.dims());
  for (slot.part.index = 0; slot.part.index < sizes.size(); ++slot.part.index)
    sizes[slot.part.index] = Vary(slot, ones, probe);
  if (!sizes.empty()) value = value.WithoutElements();
  value.sizes = sizes.data();
  return value;
}

const Prober::Probe& Prober::Run(const Call* call, NodeId id,
                                 Variation variation) {
  const auto [found, is_new] = probes_.try_emplace(
      {call, id, variation.input, variation.elements, variation.ones});
  Probe& probe = found->second;
  if (!is_new) return probe;
  const Inference& inference = calls_.inference();
  Pool& pool = *inference.pool;
  const Node& node = call->node(id);
  std::vector<Value> inputs(node.inputs.size());
  // The rule may write to a resource, so it gets copies.
  std::vector<Resource> resources;
  for (int i = 0; i < inputs.size(); ++i) {
    const TensorId tensor = node.inputs[i];
    if (tensor == kOmittedTensor) continue;
    const Value& given = call->frame->values[tensor];
    Value& input = inputs[i] = given;
    input.contents = nullptr;
    const absl::Span<const Dim> integers = calls_.IntegersOf(given);
    if (const Value* stored = StoredIn(given)) {
      resources.reserve(inputs.size());
      Value content = *stored;
      content.contents = nullptr;
      if (variation.input < 0) {
        content = VaryShape(content, {call, tensor, {kStored}}, variation.ones,
                            probe);
      }
      input.contents = pool.New(
          Contents{.resource = &resources.emplace_back(Resource{{content}})});
    } else if (i == variation.input && variation.elements) {
      const absl::Span<Dim> elements = pool.Copy(integers);
      for (int k = 0; k < elements.size(); ++k)
        elements[k] =
            Vary({call, tensor, {kElement, k}}, variation.ones, probe);
      input = input.WithoutElements();
      input.elements = elements.data();
    } else if (variation.input < 0 ? integers.empty() : i == variation.input) {
      input = VaryShape(input, {call, tensor, {kAxis}}, variation.ones, probe);
    }
  }
  probe.outcome = ApplyLoneRule(
      *calls_.FactsOf(node).rule, inference.graph->operators[node.op],
      call->function(), node, inputs, *inference.arena, pool);
  for (size_t port = 0; port < node.outputs.size(); ++port) {
    Value& output = probe.outcome.outputs[port];
    output.contents = nullptr;
    if (output.dtype == DataType::kUnknown &&
        node.outputs[port] != kOmittedTensor)
      output.dtype = call->frame->values[node.outputs[port]].dtype;
  }
  return probe;
}

std::optional<std::vector<Slot>> Prober::SourcesOf(const Slot& slot) {
  const NodeId id = slot.declaration().producer;
  const Node& node = slot.call->node(id);
  const size_t port =
      std::ranges::find(node.outputs, slot.tensor) - node.outputs.begin();
  if (port == node.outputs.size()) return std::nullopt;
  const Dim size = calls_.DimAt(slot);
  bool is_fixed =
      slot.part.kind == kAxis && node.inputs.size() <= kMostVariedInputs &&
      std::ranges::none_of(node.inputs, [&](TensorId input) {
        return input != kOmittedTensor && HidesSizes(slot.Of(input).value());
      });
  std::vector<Slot> sources;
  for (const Variation variation : VariationsOf(slot.call, id, size == 1)) {
    const bool is_last_resort = variation.input >= 0 && !variation.elements;
    if (is_last_resort && !sources.empty()) break;
    const Probe& probe = Run(slot.call, id, variation);
    const Value& output = probe.outcome.outputs[port];
    const absl::Span<const Dim> dims =
        slot.part.kind == kAxis ? output.dims() : calls_.IntegersOf(output);
    const Dim varied =
        slot.part.index < dims.size() ? dims[slot.part.index] : Dim::Unknown();
    // An operand that the file fixes counts as an attribute.
    is_fixed &=
        varied == size ||
        (variation.input >= 0 &&
         slot.Of(node.inputs[variation.input]).value().constant != nullptr);
    if (!varied.is_formula()) continue;
    AppendOccurring(varied, probe.symbols, probe.slots, sources);
    if (Is(varied, ExprKind::kSymbol) && !sources.empty()) break;
  }
  if (sources.empty() && !is_fixed) return std::nullopt;
  return sources;
}

bool Prober::IsBroken(Dim condition, const Probe& probe) const {
  for (size_t i = 0; i < probe.symbols.size(); ++i) {
    condition =
        Substitute(condition, probe.symbols[i], calls_.DimAt(probe.slots[i]));
  }
  return condition == 0;
}

std::vector<Slot> Prober::Clashing(const Call* call, NodeId id) {
  std::vector<Slot> slots;
  for (const bool ones : {false, true}) {
    for (const Variation variation : VariationsOf(call, id, ones)) {
      const Probe& probe = Run(call, id, variation);
      for (const Constraint& constraint : probe.outcome.findings.constraints) {
        const Dim condition = constraint.condition.indicator();
        if (!IsBroken(condition, probe)) continue;
        AppendOccurring(condition, probe.symbols, probe.slots, slots);
        break;
      }
    }
    if (!slots.empty()) break;
  }
  return slots;
}

}  // namespace tshape::explain
