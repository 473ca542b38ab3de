#include "shape/analysis/explain/probe.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <variant>
#include <vector>

#include "absl/hash/hash.h"
#include "absl/types/span.h"
#include "shape/core/data_type.h"
#include "shape/core/limits.h"
#include "shape/graph/attribute.h"
#include "shape/graph/lookup.h"
#include "shape/infer/findings.h"
#include "shape/infer/resource.h"
#include "shape/symbolic/expr.h"
#include "shape/symbolic/interval.h"
#include "shape/symbolic/transform.h"

namespace tshape::explain {
namespace {

using enum Part::Kind;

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

size_t HashOf(const Call* call, const Node& node) {
  size_t hash = absl::HashOf(node.op, node.outputs.size());
  for (const TensorId output : node.outputs) {
    if (output != kOmittedTensor)
      hash = absl::HashOf(hash, call->function().tensors[output].dtype);
  }
  for (const Attribute& attribute : node.attributes) {
    std::visit(
        [&]<typename Values>(const Values& values) {
          if constexpr (requires {
                          absl::Hash<typename Values::value_type>()(values[0]);
                        }) {
            hash = absl::HashOf(hash, attribute.name, values);
          } else if constexpr (requires { values.data(); }) {
            hash = absl::HashOf(hash, attribute.name, values.data());
          }
        },
        attribute.values);
  }
  return hash;
}

size_t Mix(size_t hash, const Value& value) {
  hash = absl::HashOf(hash, tshape::HashOf(value), value.extremes);
  const Value* stored = StoredIn(value);
  return stored == nullptr ? hash : Mix(hash, *stored);
}

}  // namespace

std::vector<Prober::Variation> Prober::VariationsOf(const Call* call, NodeId id,
                                                    int least) const {
  const absl::Span<const TensorId> inputs =
      call->node(id).inputs.subspan(0, limits::kTracedInputs);
  std::vector<Variation> variations = {{.least = least}};
  for (const bool elements : {true, false}) {
    if (!elements && variations.size() > 1)
      variations.push_back({kEveryInput, false, least});
    for (int i = 0; i < inputs.size(); ++i) {
      if (inputs[i] != kOmittedTensor &&
          !calls_.IntegersOf(call->frame->values[inputs[i]]).empty())
        variations.push_back({i, elements, least});
    }
  }
  return variations;
}

Dim Prober::Vary(const Slot& slot, int least, Probe& probe) {
  const Dim size = calls_.DimAt(slot);
  if (!size.is_constant() || size.value() < least) return size;
  std::vector<Dim>& symbols = symbols_[least];
  while (symbols.size() <= probe.symbols.size()) {
    symbols.push_back(calls_.inference().arena->Fresh(
        SymbolKind::kData, Interval::AtLeast(least)));
  }
  probe.slots.push_back(slot);
  return probe.symbols.emplace_back(symbols[probe.symbols.size()]);
}

Value Prober::VaryShape(Value value, Slot slot, int least, Probe& probe) {
  const absl::Span<Dim> sizes = calls_.inference().pool->Copy(value.dims());
  for (slot.part.index = 0; slot.part.index < sizes.size(); ++slot.part.index)
    sizes[slot.part.index] = Vary(slot, least, probe);
  if (!sizes.empty()) value = value.WithoutElements();
  value.sizes = sizes.data();
  return value;
}

Prober::Probe Prober::Run(const Call* call, NodeId id, Variation variation) {
  Probe probe;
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
      content =
          VaryShape(content, {call, tensor, {kStored}}, variation.least, probe);
      input.contents = pool.New(
          Contents{.resource = &resources.emplace_back(Resource{{content}})});
    } else if (i == variation.input && variation.elements) {
      const absl::Span<Dim> elements = pool.Copy(integers);
      for (int k = 0; k < elements.size(); ++k)
        elements[k] =
            Vary({call, tensor, {kElement, k}}, variation.least, probe);
      input = input.WithoutElements();
      input.elements = elements.data();
    } else if (integers.empty() || i == variation.input ||
               variation.input == kEveryInput) {
      input = VaryShape(input, {call, tensor, {kAxis}}, variation.least, probe);
    } else {
      input = input.WithoutElements();
      input.elements = integers.data();
    }
  }
  size_t hash = HashOf(call, node);
  for (const Value& input : inputs) hash = Mix(hash, input);
  const auto [found, is_new] = outcomes_.try_emplace(hash);
  probe.outcome = &found->second;
  if (!is_new) return probe;
  found->second = ApplyLoneRule(
      *calls_.FactsOf(node).rule, inference.graph->operators[node.op],
      call->function(), node, inputs, Declared::kSeen, *inference.arena, pool);
  for (size_t port = 0; port < node.outputs.size(); ++port) {
    Value& output = found->second.outputs[port];
    output.contents = nullptr;
    if (output.dtype == DataType::kUnknown &&
        node.outputs[port] != kOmittedTensor)
      output.dtype = call->frame->values[node.outputs[port]].dtype;
  }
  return probe;
}

std::optional<std::vector<Slot>> Prober::SourcesOf(const Slot& slot) {
  const int least = std::clamp<int64_t>(calls_.DimAt(slot).value(), 0, 2);
  std::optional<std::vector<Slot>> sources = SourcesAmong(slot, least);
  // It may be a sum of ones.
  return least == 2 && sources && sources->empty() ? SourcesAmong(slot, 1)
                                                   : sources;
}

std::optional<std::vector<Slot>> Prober::SourcesAmong(const Slot& slot,
                                                      int least) {
  const NodeId id = slot.declaration().producer;
  const Node& node = slot.call->node(id);
  const size_t port = PortOf(node, slot.tensor);
  if (port == node.outputs.size()) return std::nullopt;
  const Dim size = calls_.DimAt(slot);
  bool is_fixed =
      slot.part.kind == kAxis && node.inputs.size() <= limits::kTracedInputs &&
      std::ranges::none_of(node.inputs, [&](TensorId input) {
        return input != kOmittedTensor && HidesSizes(slot.Of(input).value());
      });
  std::vector<Slot> sources;
  for (const Variation variation : VariationsOf(slot.call, id, least)) {
    const bool is_last_resort =
        variation.input != kNoInput && !variation.elements;
    if (is_last_resort && !sources.empty()) break;
    const Probe probe = Run(slot.call, id, variation);
    const Value& output = probe.outcome->outputs[port];
    const absl::Span<const Dim> dims =
        slot.part.kind == kAxis ? output.dims() : calls_.IntegersOf(output);
    const Dim varied =
        slot.part.index < dims.size() ? dims[slot.part.index] : Dim::Unknown();
    // An operand that the file fixes counts as an attribute.
    is_fixed &=
        varied == size || variation.input == kEveryInput ||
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
  for (const int least : {2, 1, 0}) {
    for (const Variation variation : VariationsOf(call, id, least)) {
      const Probe probe = Run(call, id, variation);
      for (const Constraint& constraint : probe.outcome->findings.constraints) {
        const Dim condition = constraint.condition.indicator();
        if (!IsBroken(condition, probe)) continue;
        std::vector<Slot> found;
        AppendOccurring(condition, probe.symbols, probe.slots, found);
        if (found.size() > slots.size()) slots = std::move(found);
        break;
      }
    }
    if (slots.size() > 1) break;
  }
  return slots;
}

}  // namespace tshape::explain
