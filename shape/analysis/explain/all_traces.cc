#include "shape/analysis/explain/all_traces.h"

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "shape/analysis/explain/answers.h"
#include "shape/analysis/explain/calls.h"
#include "shape/analysis/explain/outline.h"
#include "shape/analysis/explain/trace.h"
#include "shape/core/checkpoint.h"
#include "shape/core/hash_table.h"
#include "shape/graph/graph.h"
#include "shape/infer/value.h"

namespace tshape::explain {
namespace {

// One step back looks at every size of a node's inputs, so a node with very
// many inputs and outputs would take quadratic time. These bound how many sizes
// are looked at: in any model, and more for each of its tensors.
constexpr int64_t kAllowance = 1 << 20;
constexpr int64_t kAllowanceOfTensor = 128;
// The parameters of a function that are searched in the time of one such look.
constexpr int64_t kParametersInLook = 64;

class Collector {
 public:
  Collector(Calls& calls, const Outline& outline)
      : outline_(outline),
        tracer_(calls),
        allowance_(kAllowance + kAllowanceOfTensor * outline.tensors().size()),
        costs_(outline.nodes().size()) {
    for (const Slot& tensor : outline.tensors()) {
      first_starts_.push_back(traces_.starts.size());
      if (!tensor.value().is_live()) continue;
      traces_.starts.resize(traces_.starts.size() + TraceCount(tensor.value()),
                            kNotVisited);
    }
  }

  AllTraces Collect() && {
    for (Slot slot : outline_.tensors()) {
      const Value& value = slot.value();
      for (int i = 0; value.is_live() && i < TraceCount(value); ++i) {
        Checkpoint();
        slot.part = {value.ranked() ? Part::Kind::kAxis : Part::Kind::kRank, i};
        StopBehind(slot);
      }
    }
    for (size_t i = 0; i < unlinked_.size(); ++i) {
      Checkpoint();
      const auto [stop, source] = unlinked_[i];
      const int32_t behind = StopBehind(source);
      traces_.stops[stop].sources.push_back(behind);
    }
    return std::move(traces_);
  }

 private:
  static constexpr int32_t kNotVisited = -2;

  static int TraceCount(const Value& value) {
    return value.ranked() ? value.rank : 1;
  }

  // Valid until the next call.
  int32_t& EntryOf(const Slot& slot, int32_t tensor) {
    const Value& value = slot.value();
    const bool is_start =
        value.is_live() && slot.part.index < TraceCount(value) &&
        slot.part.kind ==
            (value.ranked() ? Part::Kind::kAxis : Part::Kind::kRank);
    if (is_start)
      return traces_.starts[first_starts_[tensor] + slot.part.index];
    return others_.try_emplace(slot, kNotVisited).first->second;
  }

  // Passes the nodes that only hand the number on.
  int32_t StopBehind(Slot slot) {
    passed_.clear();
    int32_t stop = AllTraces::kNotTraced;
    while (true) {
      const int32_t tensor = outline_.TensorAt(slot.call, slot.tensor);
      if (tensor == Outline::kUnlisted && slot.value().is_live()) break;
      int32_t& entry = EntryOf(slot, tensor);
      if (entry != kNotVisited) {
        stop = entry;
        break;
      }
      entry = AllTraces::kNotTraced;
      passed_.emplace_back(slot, tensor);
      if (!Afford(slot)) break;
      const Tracer::Link link = tracer_.Back(slot);
      const bool is_step = tracer_.IsStep(slot, link);
      if (link.origin || is_step || link.sources.size() != 1) {
        stop = traces_.stops.size();
        traces_.stops.push_back({slot, link.origin, is_step});
        for (const Slot& source : link.sources)
          unlinked_.emplace_back(stop, source);
        break;
      }
      slot = link.sources[0];
    }
    for (const auto& [one, tensor] : passed_) EntryOf(one, tensor) = stop;
    return stop;
  }

  bool Afford(const Slot& slot) {
    const NodeId producer = slot.declaration().producer;
    const int32_t node = outline_.NodeAt(slot.call, producer);
    int64_t cost =
        1 + slot.call->function().parameters.size() / kParametersInLook;
    if (node != Outline::kUnlisted) {
      if (costs_[node] == 0)
        costs_[node] = CostOf(slot.call, slot.call->node(producer));
      cost = costs_[node];
    }
    // A costly node leaves enough for the ordinary ones after it.
    const bool is_costly = cost > kAllowanceOfTensor;
    if (cost > allowance_ - (is_costly ? kAllowance / 2 : 0)) return false;
    allowance_ -= cost;
    return true;
  }

  static int64_t CostOf(const Call* call, const Node& node) {
    int64_t cost = 1 + node.outputs.size();
    if (node.kind != NodeKind::kOperator)
      return 1 + (cost + node.inputs.size()) / kParametersInLook;
    for (const TensorId input : node.inputs) {
      cost += 1;
      if (input == kOmittedTensor) continue;
      const Value& value = call->frame->values[input];
      cost += value.dims().size();
      if (value.elements != nullptr) cost += value.SmallCount().value_or(0);
    }
    return cost;
  }

  const Outline& outline_;
  Tracer tracer_;
  AllTraces traces_;
  int64_t allowance_;
  // For each node of the outline; 0 until it is needed.
  std::vector<int64_t> costs_;
  // For each tensor of the outline, a position in `traces_.starts`.
  std::vector<size_t> first_starts_;
  // The stop behind each element, and each axis of a variable.
  HashMap<Slot, int32_t> others_;
  // Stops, each with one of its sources, in order.
  std::vector<std::pair<int32_t, Slot>> unlinked_;
  std::vector<std::pair<Slot, int32_t>> passed_;
};

}  // namespace

AllTraces TraceAll(Calls& calls, const Outline& outline) {
  return Collector(calls, outline).Collect();
}

}  // namespace tshape::explain
