#include "shape/report/html_graph.h"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/analysis/cost.h"
#include "shape/analysis/explain/all_traces.h"
#include "shape/analysis/explain/answers.h"
#include "shape/analysis/explain/calls.h"
#include "shape/analysis/explain/outline.h"
#include "shape/analysis/memory.h"
#include "shape/analysis/places.h"
#include "shape/analysis/size_choice.h"
#include "shape/analysis/timeline.h"
#include "shape/core/data_type.h"
#include "shape/core/hash_table.h"
#include "shape/graph/graph.h"
#include "shape/infer/inference.h"
#include "shape/infer/message.h"
#include "shape/infer/registry.h"
#include "shape/infer/value.h"
#include "shape/report/cost.h"
#include "shape/report/formulas.h"
#include "shape/report/json_writer.h"
#include "shape/report/tensor_filter.h"
#include "shape/symbolic/dim.h"

namespace tshape {
namespace {

using explain::AllTraces;
using explain::Call;
using explain::Outline;
using explain::Slot;

// Numbers distinct keys in the order in which they come.
template <typename Key>
class Numbering {
 public:
  int32_t NumberOf(const Key& key) {
    const auto [entry, is_new] = numbers_.try_emplace(key, keys_.size());
    if (is_new) keys_.push_back(key);
    return entry->second;
  }
  const std::vector<Key>& keys() const { return keys_; }

 private:
  HashMap<Key, int32_t> numbers_;
  std::vector<Key> keys_;
};

class GraphTables {
 public:
  GraphTables(const Inference& inference, const Registry& registry,
              JsonWriter& json, Formulas& formulas)
      : inference_(inference),
        graph_(*inference.graph),
        registry_(registry),
        calls_(inference, registry),
        outline_(calls_),
        json_(json),
        formulas_(formulas) {}

  void Write(const TensorFilter& filter) {
    json_.Field("is_whole").Bool(outline_.is_whole());
    json_.Field("ops").Array(graph_.operators,
                             [&](const Operator& op) { json_.Name(op.name); });
    WriteRows("nodes", outline_.nodes(),
              [&](Outline::ListedNode node) { WriteNode(node); });
    std::vector<int32_t> chosen;
    WriteRows("tensors", outline_.tensors(), [&](const Slot& tensor) {
      if (WriteTensor(tensor, filter))
        chosen.push_back(&tensor - outline_.tensors().data());
    });
    if (!filter.parts.empty()) WriteNumbers("chosen", chosen);
    WriteRows("passages", outline_.passages(), [&](Outline::Passage passage) {
      json_.Int(passage.from);
      json_.Int(passage.to);
    });
    WriteChoices();
    WritePorts("input_tensors", inference_.inputs);
    WritePorts("output_tensors", inference_.outputs);
    const AllTraces traces = TraceAll(calls_, outline_);
    WriteNumbers("starts", traces.starts);
    WriteRows("stops", traces.stops,
              [&](const AllTraces::Stop& stop) { WriteStop(stop); });
    if (const absl::StatusOr<Memory> memory =
            CountMemory(inference_, registry_);
        memory.ok()) {
      json_.Field("memory").Object([&] { WriteMemory(*memory); });
    } else {
      json_.Field("why_no_memory").Text(memory.status().message());
    }
    if (const absl::StatusOr<Cost> cost = CountCost(inference_, registry_);
        cost.ok()) {
      json_.Field("cost").Object([&] { WriteCost(*cost); });
    } else {
      json_.Field("why_no_cost").Text(cost.status().message());
    }
    // These two come last, as the others fill them.
    json_.Field("types").Objects(types_.keys(),
                                 [&](const Type& type) { WriteType(type); });
    json_.Field("sizes").Array(sizes_.keys(), [&](Dim size) {
      formulas_.Write(Shown(size, *inference_.facts), json_);
    });
  }

 private:
  // With whether it has a rank.
  using Type = std::tuple<DataType, Value::State, bool, absl::Span<const Dim>>;

  template <typename Range, typename Cells>
  void WriteRows(absl::string_view key, const Range& items, Cells write_cells) {
    json_.Field(key).Array(items, [&](const auto& item) {
      json_.Row([&] { write_cells(item); });
    });
  }

  void WriteNumbers(absl::string_view key,
                    const std::vector<int32_t>& numbers) {
    json_.Field(key).Array(numbers, [&](int32_t one) { json_.Int(one); });
  }

  void WriteSize(Dim size) { json_.Int(sizes_.NumberOf(size)); }

  void WritePorts(absl::string_view key, const std::vector<PortInfo>& ports) {
    json_.Field(key).Array(ports, [&](const PortInfo& port) {
      json_.Int(outline_.TensorAt(calls_.entry(), port.tensor));
    });
  }

  void WriteChoices() {
    std::vector<int32_t> merges;
    std::vector<int32_t> back_edges;
    // [node, way, ways, "switch", "loop" or "branch"], as in SizeChoice
    json_.Field("choices").StartArray();
    for (const Outline::ListedNode& listed : outline_.nodes()) {
      const auto index =
          static_cast<int32_t>(&listed - outline_.nodes().data());
      const NodeKind kind = listed.call->node(listed.id).kind;
      if (kind == NodeKind::kMerge) merges.push_back(index);
      if (kind == NodeKind::kNextIteration) back_edges.push_back(index);
      const std::optional<SizeChoice> choice =
          ChoiceAt(inference_, *listed.call->frame, listed.id);
      if (!choice) continue;
      json_.Row([&] {
        json_.Int(index);
        WriteSize(choice->way);
        json_.Int(choice->ways);
        json_.Plain(kind == NodeKind::kSwitch ? "switch"
                    : kind == NodeKind::kLoop ? "loop"
                                              : "branch");
      });
    }
    json_.EndArray();
    WriteNumbers("merges", merges);
    WriteNumbers("back_edges", back_edges);
  }

  // [label, operator, inputs, outputs, the node that calls it], and then which
  // of that node's regions it is in, unless that is the first
  void WriteNode(Outline::ListedNode listed) {
    const Call* call = listed.call;
    const Node& node = call->node(listed.id);
    json_.Name(calls_.MentionNode(call, listed.id).id);
    json_.Int(node.op);
    for (const absl::Span<const TensorId> tensors :
         {node.inputs, node.outputs}) {
      json_.Array(tensors,
                  [&](TensorId id) { json_.Int(outline_.TensorAt(call, id)); });
    }
    json_.Int(outline_.NodeAt(call->caller, call->site));
    if (call->region != 0) json_.Int(call->region);
  }

  // [id, type, whether it is a constant, the node that calls it, any other
  // name]
  bool WriteTensor(const Slot& slot, const TensorFilter& filter) {
    const Value& value = slot.value();
    const Tensor& tensor = slot.declaration();
    const std::string id = calls_.MentionTensor(slot).id;
    const bool has_node = tensor.producer != kNoNode;
    absl::string_view name;
    if (graph_.semantics.naming == Naming::kByNumber) {
      name = tensor.name;
    } else if (has_node) {
      name = slot.call->function().SourceNameOf(tensor.producer);
    }
    json_.Name(id);
    json_.Int(types_.NumberOf(
        {value.dtype == DataType::kUnknown ? tensor.dtype : value.dtype,
         value.state, value.ranked(), value.dims()}));
    json_.Int(tensor.constant != nullptr);
    json_.Int(outline_.NodeAt(slot.call->caller, slot.call->site));
    if (!name.empty()) json_.Name(name);
    return !filter.parts.empty() &&
           filter.Chooses(
               {.id = id,
                .name = name,
                .op =
                    has_node
                        ? graph_.operators[slot.call->node(tensor.producer).op]
                              .name
                        : ""});
  }

  void WriteType(const Type& type) {
    const auto& [dtype, state, is_ranked, sizes] = type;
    json_.Field("dtype").Type(dtype);
    if (state != Value::State::kLive)
      json_.Field("state").Plain(StateName(state));
    if (is_ranked)
      json_.Field("sizes").Array(sizes, [&](Dim size) { WriteSize(size); });
  }

  // [tensor, sources], and then [the new size] for a step, or [Origin::Kind,
  // Part::Kind, index] for an origin.
  void WriteStop(const AllTraces::Stop& stop) {
    json_.Int(outline_.TensorAt(stop.slot.call, stop.slot.tensor));
    json_.Array(stop.sources, [&](int32_t source) { json_.Int(source); });
    if (stop.is_step) WriteSize(calls_.DimAt(stop.slot));
    if (!stop.origin) return;
    json_.Int(static_cast<int>(*stop.origin));
    json_.Int(static_cast<int>(stop.slot.part.kind));
    json_.Int(stop.slot.part.index);
  }

  // For each scope; null for one that the outline does not have.
  std::vector<const Call*> CallsOf(const Places& places) {
    std::vector<const Call*> calls = {calls_.entry()};
    for (size_t i = 1; i < places.scopes.size(); ++i) {
      const Places::Scope& scope = places.scopes[i];
      const Call* caller = calls[scope.caller];
      calls.push_back(outline_.NodeAt(caller, scope.node) == Outline::kUnlisted
                          ? nullptr
                          : calls_.Enter(caller, scope.node, scope.region));
    }
    return calls;
  }

  void WriteMemory(const Memory& memory) {
    const Timeline& timeline = memory.timeline;
    const std::vector<const Call*> calls = CallsOf(timeline);
    WriteTotal("weights", memory.weights);
    WriteTotal("copies", memory.copies);
    WriteTotal("variables", memory.variables);
    WriteTotal("inputs", memory.inputs);
    WriteTotal("outputs", memory.outputs);
    json_.Field("has_alternatives").Bool(timeline.has_alternatives);
    // [node, live bytes, live tensors of unknown size]
    WriteRows("steps", timeline.steps, [&](const Timeline::Step& step) {
      const Memory::Total& live = memory.live[&step - timeline.steps.data()];
      json_.Int(outline_.NodeAt(calls[step.scope], step.node));
      WriteSize(live.bytes);
      json_.Int64(live.unknown);
    });
    // [tensor, bytes, first step, last step, whether the bytes are a bound]
    WriteRows("buffers", timeline.buffers, [&](const Timeline::Buffer& buffer) {
      const TensorBytes& size =
          memory.buffers[&buffer - timeline.buffers.data()];
      json_.Int(outline_.TensorAt(calls[buffer.scope], buffer.tensor));
      WriteSize(size.bytes);
      json_.Int(buffer.first);
      json_.Int(buffer.last);
      json_.Int(size.is_bound);
    });
  }

  void WriteCost(const Cost& cost) {
    const std::vector<const Call*> calls = CallsOf(cost.places);
    const auto write_size = [&](Dim size) { WriteSize(size); };
    json_.Field("macs").Array(TermsOf(cost.total.macs), write_size);
    json_.Field("parameters").Array(TermsOf(cost.total.parameters), write_size);
    json_.Field("worst_case").Bool(cost.is_worst_case);
    // [multiply-adds, parameters, operator, nodes, nodes of unknown cost]
    WriteRows("types", cost.types, [&](const Cost::Type& type) {
      WriteSize(type.macs);
      WriteSize(type.parameters);
      json_.Name(type.op);
      json_.Int64(type.operators);
      json_.Int64(type.unknown);
    });
    // [multiply-adds, parameters, node], and if one is unknown, [why, the
    // multiply-adds of one trip]
    WriteRows("operators", cost.operators, [&](const Cost::Operator& op) {
      WriteSize(op.macs);
      WriteSize(op.parameters);
      json_.Int(outline_.NodeAt(calls[op.step.scope], op.step.node));
      if (op.unknown.empty()) return;
      json_.Text(op.unknown);
      WriteSize(op.macs_each);
    });
  }

  void WriteTotal(absl::string_view key, const Memory::Total& total) {
    json_.Field(key).Object([&] {
      json_.Field("bytes");
      WriteSize(total.bytes);
      json_.Field("tensors").Int64(total.tensors);
      json_.Field("unknown").Int64(total.unknown);
    });
  }

  const Inference& inference_;
  const Graph& graph_;
  const Registry& registry_;
  explain::Calls calls_;
  const Outline outline_;
  JsonWriter& json_;
  Formulas& formulas_;
  Numbering<Dim> sizes_;
  Numbering<Type> types_;
};

}  // namespace

void WriteGraphFields(const Inference& inference, const Registry& registry,
                      const TensorFilter& filter, JsonWriter& json,
                      Formulas& formulas) {
  GraphTables(inference, registry, json, formulas).Write(filter);
}

}  // namespace tshape
