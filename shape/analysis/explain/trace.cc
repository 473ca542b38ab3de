#include "shape/analysis/explain/trace.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "shape/core/data_type.h"
#include "shape/core/hash_table.h"
#include "shape/graph/lookup.h"
#include "shape/infer/message.h"
#include "shape/infer/schedule.h"
#include "shape/symbolic/expr.h"
#include "shape/symbolic/transform.h"

namespace tshape::explain {
namespace {

using enum Origin::Kind;
using enum Part::Kind;

}  // namespace

Dim Tracer::SizeAt(const Slot& slot) const {
  const Dim size = calls_.DimAt(slot);
  // A formula that the constraints fix still comes from its symbols.
  const Dim simple = calls_.inference().facts->Simplify(size);
  return simple.is_formula() ? simple : size;
}

bool Tracer::Agree(const Slot& a, const Slot& b) const {
  return a.part.kind == kRank ? a.value().rank == b.value().rank
                              : SizeAt(a) == SizeAt(b);
}

bool Tracer::IsDecidedByData(Dim symbol) {
  const std::optional<Slot> birth = births_.Find(symbol);
  if (!birth) return false;
  const std::optional<Origin::Kind> origin = Back(*birth).origin;
  return origin == kData || origin == kInput || origin == kVariable;
}

Tracer::Link Tracer::Back(const Slot& slot) {
  if (!slot.value().is_live()) return {};
  if (calls_.InputAt(slot) != nullptr) return {kInput};
  const NodeId id = slot.declaration().producer;
  if (id == kNoNode) return BackFromParameter(slot);
  const Node& node = slot.call->node(id);
  if (node.kind == NodeKind::kSource)
    return {slot.declaration().constant != nullptr ? kConstant : kInput};
  if (node.kind != NodeKind::kOperator) return BackThroughControlFlow(slot, id);
  if (calls_.FactsOf(node).traits.storage == Storage::kVariable)
    return {kVariable};
  if (calls_.FactsOf(node).rule == nullptr) return {kNoRule};
  if (slot.part.kind == kStored) return BackFromHandle(slot, node);
  return SizeAt(slot).is_constant() ? BackFromInteger(slot, node)
                                    : BackFromFormula(slot, node);
}

Tracer::Link Tracer::BackFromParameter(const Slot& slot) {
  const Call& call = *slot.call;
  const std::vector<TensorId>& parameters = call.function().parameters;
  const auto parameter = std::ranges::find(parameters, slot.tensor);
  if (call.caller == nullptr || parameter == parameters.end())
    return {slot.declaration().is_state ? kVariable : kConstant};
  const Node& site = call.caller->node(call.site);
  // A branch's first input chooses it, and is not passed on.
  const int64_t position = site.inputs.size() - (parameters.end() - parameter);
  if (site.kind == NodeKind::kOperator || position < 0 ||
      site.inputs[position] == kOmittedTensor)
    return {kUntraced};
  const Slot argument = {call.caller, site.inputs[position], slot.part};
  if (site.kind == NodeKind::kLoop) return Join(slot, {argument}, kLoop);
  return {.sources = {argument}};
}

Tracer::Link Tracer::BackThroughControlFlow(const Slot& slot, NodeId id) {
  const Node& node = slot.call->node(id);
  const size_t port = PortOf(node, slot.tensor);
  std::vector<Slot> ways;
  Origin::Kind kind = kLoop;
  const auto add = [&](const Call* call, absl::Span<const TensorId> tensors,
                       size_t position) {
    if (position < tensors.size() && tensors[position] != kOmittedTensor &&
        call->frame->values[tensors[position]].is_live())
      ways.push_back({call, tensors[position], slot.part});
  };
  if (node.kind == NodeKind::kLoop) {
    add(slot.call, node.inputs, port);
  } else if (node.kind == NodeKind::kMerge) {
    kind = kBranch;
    for (size_t i = 0; port == 0 && i < node.inputs.size(); ++i) {
      if (IsProducedBy(slot.call->function(), node.inputs[i],
                       NodeKind::kNextIteration)) {
        kind = kLoop;
      } else {
        add(slot.call, node.inputs, i);
      }
    }
  } else if (node.regions.empty()) {
    add(slot.call, node.inputs, 0);
    if (node.kind != NodeKind::kExit && !ways.empty()) return {.sources = ways};
  } else {
    kind = node.kind == NodeKind::kCall ? kLost : kBranch;
    for (int region = 0; region < node.regions.size(); ++region) {
      if (const Call* callee = calls_.Enter(slot.call, id, region))
        add(callee, callee->function().results, port);
    }
  }
  return Join(slot, std::move(ways), kind);
}

Tracer::Link Tracer::Join(const Slot& slot, std::vector<Slot> ways,
                          Origin::Kind kind) {
  const auto agrees = [&](const Slot& way) { return Agree(slot, way); };
  if (!ways.empty() && std::ranges::all_of(ways, agrees))
    return {.sources = {ways[0]}};
  Link link = {kind};
  for (const Dim symbol : SymbolsOf(SizeAt(slot))) {
    const std::optional<Slot> birth = births_.Find(symbol);
    if (birth && *birth != slot) link.sources.push_back(*birth);
  }
  return link;
}

Tracer::Link Tracer::BackFromHandle(const Slot& slot, const Node& node) {
  for (const TensorId input : node.inputs) {
    if (input != kOmittedTensor &&
        StoredIn(slot.Of(input).value()) == StoredIn(slot.value()))
      return {.sources = {slot.Of(input)}};
  }
  return {kUntraced};
}

Tracer::Link Tracer::BackFromInteger(const Slot& slot, const Node& node) {
  const Dim size = SizeAt(slot);
  // What can overwrite an input keeps its axes, and needs no probe.
  if (calls_.FactsOf(node).traits.storage == Storage::kInPlace &&
      slot.part.kind == kAxis && !node.inputs.empty() &&
      node.inputs[0] != kOmittedTensor) {
    const Slot first = slot.Of(node.inputs[0]);
    if (first.value().rank == slot.value().rank && Agree(first, slot))
      return {.sources = {first}};
  }
  std::optional<std::vector<Slot>> sources = prober_.SourcesOf(slot);
  if (!sources) return {kUntraced};
  if (sources->empty()) return {kAttribute};
  for (const Slot& source : *sources) {
    if (SizeAt(source) == size) return {.sources = {source}};
  }
  return {.sources = *std::move(sources)};
}

Tracer::Link Tracer::BackFromFormula(const Slot& slot, const Node& node) {
  const Dim size = SizeAt(slot);
  Link link;
  std::vector<std::pair<Slot, Dim>> inputs;
  for (const TensorId input : node.inputs) {
    ForEachFormula(slot.call, input, [&](const Slot& source, Dim) {
      if (!link.sources.empty()) return;
      if (Agree(source, slot)) return link.sources.push_back(source);
      inputs.emplace_back(source, SizeAt(source));
    });
    if (!link.sources.empty()) return link;
  }

  bool is_new = size.is_unknown();
  bool is_lost = size.is_unknown() && slot.part.kind != kElement;
  for (const Dim symbol : SymbolsOf(size)) {
    const auto holder = std::ranges::find_if(inputs, [&](const auto& input) {
      return Occurs(symbol, input.second);
    });
    const std::optional<Slot> source =
        holder != inputs.end() ? holder->first : births_.Find(symbol);
    if (source && *source != slot) {
      link.sources.push_back(*source);
    } else if (!IsInputSymbol(symbol)) {
      is_new = true;
      is_lost |= IsOpaque(symbol);
    }
  }
  if (!is_new) return link.sources.empty() ? Link{kUntraced} : link;
  is_lost |= slot.part.kind == kElement && ComesFromSizes(slot.call, node);
  const std::optional<Slot> unknown = UnknownInput(slot, node);
  if (unknown) link.sources.push_back(*unknown);
  // Data decides some sizes however well the inputs are known.
  const bool is_data = !is_lost && slot.part.kind == kAxis;
  if (!unknown || is_data) link.origin = is_lost ? kLost : kData;
  return link;
}

std::optional<Slot> Tracer::UnknownInput(const Slot& slot,
                                         const Node& node) const {
  for (int i = 0; i < node.inputs.size(); ++i) {
    if (node.inputs[i] == kOmittedTensor) continue;
    const Value& value = slot.Of(node.inputs[i]).value();
    const auto at = [&](Part part) {
      return Slot{slot.call, node.inputs[i], part};
    };
    if (!value.is_live()) continue;
    if (!value.ranked()) return at({kRank});
    const bool is_operand =
        calls_.FactsOf(node).traits.size_inputs.Has(node, i);
    const bool counts = is_operand && slot.part.kind == kRank;
    for (int axis = 0; axis < value.rank; ++axis) {
      const Dim size = value.sizes[axis];
      if (counts ? !size.is_constant() : IsOpaque(size))
        return at({kAxis, axis});
    }
    if (!IsInteger(value.dtype) || (!is_operand && slot.part.kind != kElement))
      continue;
    for (int k = 0; k < value.SmallCount().value_or(0); ++k) {
      const Dim element = calls_.DimAt(at({kElement, k}));
      if (counts ? !element.is_constant() : IsOpaque(element))
        return at({kElement, k});
    }
  }
  return std::nullopt;
}

Origin Tracer::MakeOrigin(Origin::Kind kind, const Slot& slot) const {
  Origin origin = {kind};
  const NodeId producer = slot.declaration().producer;
  if (origin.is_tensor()) {
    origin.where = calls_.MentionTensor(slot);
    origin.part = slot.part;
  } else if (producer != kNoNode) {
    origin.where = calls_.MentionNode(slot.call, producer);
  } else {
    origin.where = calls_.MentionNode(slot.call->caller, slot.call->site);
  }
  return origin;
}

bool Tracer::IsStep(const Slot& slot, const Link& link) const {
  if (link.origin || link.sources.empty() ||
      slot.declaration().producer == kNoNode)
    return false;
  // An unknown that only moves is no step, unless it costs the rank.
  if (slot.part.kind != link.sources[0].part.kind && SizeAt(slot).is_unknown())
    return slot.part.kind == kRank;
  return !Agree(slot, link.sources[0]);
}

Trace Tracer::Follow(const Slot& start) {
  Facts& facts = *calls_.inference().facts;
  Trace trace = {start.part, Shown(calls_.DimAt(start), facts)};
  HashSet<Slot> seen;
  HashSet<std::string> nodes;
  // The first way back is walked to its end before any other.
  bool is_first_way = true;
  for (std::vector<Slot> pending = {start}; !pending.empty();) {
    const Slot slot = pending.back();
    pending.pop_back();
    if (!seen.insert(slot).second) {
      is_first_way = false;
      continue;
    }
    const Link link = Back(slot);
    if (link.origin) {
      Origin origin = MakeOrigin(*link.origin, slot);
      if (origin.is_tensor() || nodes.insert(origin.where.id).second)
        trace.origins.push_back(std::move(origin));
    }
    is_first_way &= !link.origin && !link.sources.empty();
    if (is_first_way && IsStep(slot, link)) {
      const NodeId producer = slot.declaration().producer;
      trace.steps.push_back({calls_.MentionNode(slot.call, producer),
                             Shown(calls_.DimAt(slot), facts)});
    }
    pending.insert(pending.end(), link.sources.rbegin(), link.sources.rend());
  }
  std::ranges::reverse(trace.steps);
  if (!trace.origins.empty()) {
    std::ranges::stable_sort(trace.origins.begin() + 1, trace.origins.end(), {},
                             &Origin::kind);
  }
  return trace;
}

TensorExplanation Tracer::Explain(Slot tensor) {
  TensorExplanation explanation = {calls_.MentionTensor(tensor),
                                   tensor.value()};
  if (!tensor.value().is_live()) return explanation;
  tensor.part = {kRank};
  if (!tensor.value().ranked()) explanation.traces.push_back(Follow(tensor));
  for (int axis = 0; axis < tensor.value().rank; ++axis) {
    tensor.part = {kAxis, axis};
    explanation.traces.push_back(Follow(tensor));
  }
  return explanation;
}

std::vector<Loss> Tracer::Losses() {
  std::vector<Loss> losses;
  HashSet<Slot> seen;
  HashSet<Dim> sizes;
  HashSet<std::string> listed;
  std::vector<Slot> pending;
  const auto trace = [&](const Slot& start) {
    for (pending = {start}; !pending.empty();) {
      const Slot slot = pending.back();
      pending.pop_back();
      if (!seen.insert(slot).second) continue;
      if (IsKnownFromInputs(SizeAt(slot))) continue;
      const Link link = Back(slot);
      pending.insert(pending.end(), link.sources.begin(), link.sources.end());
      if (!link.origin) continue;
      Origin origin = MakeOrigin(*link.origin, slot);
      if (listed.insert(origin.where.id).second) {
        losses.push_back(
            {std::move(origin), calls_.MentionTensor(slot), slot.value()});
      }
    }
  };
  for (const Call* call : calls_.Distinct()) {
    for (TensorId id = 0; id < call->frame->values.size(); ++id) {
      const Value& value = call->frame->values[id];
      if (value.is_live() && !value.ranked()) trace({call, id, {kRank}});
      for (int axis = 0; axis < value.rank; ++axis) {
        if (value.sizes[axis].is_formula() &&
            sizes.insert(value.sizes[axis]).second)
          trace({call, id, {kAxis, axis}});
      }
    }
  }
  return losses;
}

}  // namespace tshape::explain
