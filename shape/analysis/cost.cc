#include "shape/analysis/cost.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <optional>
#include <utility>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/analysis/mac_tally.h"
#include "shape/analysis/run_walk.h"
#include "shape/analysis/stored_values.h"
#include "shape/analysis/weight_flow.h"
#include "shape/core/hash_table.h"
#include "shape/core/status_macros.h"
#include "shape/graph/cost_traits.h"
#include "shape/graph/graph.h"
#include "shape/graph/op_traits.h"
#include "shape/graph/semantics.h"
#include "shape/infer/frame.h"
#include "shape/infer/node_reader.h"
#include "shape/infer/resource.h"
#include "shape/infer/schedule.h"
#include "shape/infer/value.h"
#include "shape/symbolic/facts.h"
#include "shape/symbolic/transform.h"

namespace tshape {
namespace {

using Source = WeightFlow::Source;
using Sources = absl::InlinedVector<Source, 6>;
constexpr Source kActivation = WeightFlow::kActivation;
constexpr Source kNoWeights = WeightFlow::kNoWeights;

constexpr CostTraits kFree = {};
constexpr CostTraits kNoRule = {.uncounted = "it has no rule"};
constexpr CostTraits kUsersRule = {.uncounted = "its rule gives only shapes"};
constexpr absl::string_view kNotFollowed = "what it runs was not followed";

// Whether `constant` is one number that only has axes for the sake of
// broadcasting, and so is no bias.
bool IsBroadcastScalar(const Constant& constant, const Value& result,
                       const Semantics& semantics) {
  const auto is_one = [](int64_t size) { return size == 1; };
  if (std::ranges::all_of(constant.shape, is_one))
    return result.shape()[-1] != 1;
  // A compiler writes the 0 of a ReLU at the shape of the result.
  return semantics.recorded == Recorded::kTypes && constant.shape.size() >= 2 &&
         !constant.data.empty() &&
         constant.encoding != Constant::Encoding::kUnreadable &&
         std::ranges::equal(constant.shape, result.dims(),
                            [](Dim a, Dim b) { return a == b; }) &&
         result.shape().NumElements().value() > std::ssize(constant.data);
}

class Counter {
 public:
  Counter(const Inference& inference, const Registry& registry)
      : facts_(*inference.facts),
        walk_(inference, registry, cost_.places),
        reader_(inference),
        tally_(facts_) {
    for (const Operator& op : inference.graph->operators) {
      OpTraits& traits = traits_.emplace_back(registry.TraitsOf(op));
      const Rule* rule = registry.Find(op);
      if (traits.cost != nullptr) continue;
      traits.cost = rule == nullptr            ? &kNoRule
                    : rule->closure != nullptr ? &kUsersRule
                                               : &kFree;
    }
  }

  absl::StatusOr<Cost> Count() && {
    walk_.VisitEntry([&](const FunctionRun& entry) {
      Run run(entry);
      for (TensorId id = 0; id < std::ssize(run.flows); ++id) {
        if (walk_.IsFed(entry, id)) run.flows[id].source = kActivation;
      }
      CountSteps(run, entry.schedule.steps);
      TakeWeightsOfResults(run);
    });
    TSHAPE_RETURN_IF_ERROR(walk_.status());
    cost_.total.macs = tally_.Total();
    cost_.is_worst_case |= tally_.is_worst_case();
    for (size_t i = 0; i < cost_.types.size(); ++i)
      cost_.types[i].macs = tally_.OfType(i);
    MakeReadable();
    return std::move(cost_);
  }

 private:
  // What reaches a tensor.
  struct Flow {
    // Absent for a constant, and until the tensor is computed.
    std::optional<Source> source;
    // How many switches that may go either way it is behind.
    int32_t forks = 0;
  };

  struct Run : FunctionRun {
    explicit Run(const FunctionRun& run)
        : FunctionRun(run), flows(run.function.tensors.size()) {
      for (const Frame::Loop* loop = frame.loops; loop != nullptr;
           loop = loop->earlier)
        trips.try_emplace(loop->node, loop->trips);
    }

    std::vector<Flow> flows;
    HashMap<NodeId, Trips> trips;
  };

  void CountSteps(Run& run, absl::Span<const Schedule::Step> steps) {
    for (const Schedule::Step step : steps) {
      if (step.is_loop) {
        walk_.Descend([&] { CountLoop(run, run.schedule.loops[step.index]); });
      } else {
        CountNode(run, step.index);
      }
    }
  }

  void CountLoop(Run& run, const Schedule::Loop& loop) {
    const auto executes = [&](NodeId id) { return run.Executes(id); };
    if (std::ranges::none_of(loop.enters, executes)) return;
    const auto trips = run.trips.find(loop.enters.front());
    if (trips == run.trips.end())
      return Record(run, loop.enters.front(), Dim::Unknown(), 0, kNotFollowed);
    for (const NodeId merge : loop.variables) CountNode(run, merge);
    tally_.Repeat(TestsOf(trips->second), [&] { CountSteps(run, loop.test); });
    tally_.Repeat(trips->second, [&] { CountSteps(run, loop.body); });
  }

  // The last test is the one that ends the loop.
  static Trips TestsOf(const Trips& trips) {
    return {trips.count + 1, trips.index};
  }

  void CountNode(Run& run, NodeId id) {
    if (!run.Executes(id)) return;
    const Node& node = run.function.nodes[id];
    const int32_t outer_forks = std::exchange(forks_, ForksBefore(run, node));
    switch (node.kind) {
      case NodeKind::kOperator:
        CountOperator(run, id);
        break;
      case NodeKind::kCall:
      case NodeKind::kIf:
      case NodeKind::kCase:
      case NodeKind::kLoop:
        CountRegions(run, id);
        break;
      case NodeKind::kMerge:
        forks_ -= forks_ > outer_forks && CountLive(run, node.inputs) > 1 &&
                  !HasBackEdge(run, node);
        SetAll(run, node, Meet(run, id, SourcesOf(run, node.inputs)));
        break;
      default:
        forks_ += CountLive(run, node.outputs) > 1 &&
                  !IsLoopSwitch(run.function, node);
        if (!node.inputs.empty())
          SetAll(run, node, SourceOf(run, node.inputs[0]));
    }
    forks_ = outer_forks;
  }

  void CountOperator(Run& run, NodeId id) {
    const Node& node = run.function.nodes[id];
    const OpTraits& traits = traits_[node.op];
    const CostTraits& cost = *traits.cost;
    if (traits.storage == Storage::kVariable)
      return DeclareVariables(run, node);
    if (traits.storage == Storage::kViewEach)
      return SetEach(run, node, SourcesOf(run, node.inputs));
    const bool calls = run.callees.contains({id, 0});
    const absl::string_view uncounted =
        cost.calls != nullptr && !calls ? kNotFollowed : cost.uncounted;
    if (calls && uncounted.empty()) CountOwnCalls(run, id, cost.calls);
    const Sources sources = OperandsOf(run, node, traits);
    if (cost.macs == nullptr && cost.weights == nullptr && uncounted.empty() &&
        !calls)
      return SetAll(run, node, Meet(run, id, sources));

    Dim parameters = Take(sources);
    if (cost.weights != nullptr && !AreWeightsTaken(run, node, cost))
      parameters += reader_.Read(cost.weights, run.frame, node);
    const Dim macs = !uncounted.empty() ? Dim::Unknown()
                     : cost.macs != nullptr
                         ? reader_.Read(cost.macs, run.frame, node)
                         : 0;
    Record(
        run, id, macs, parameters,
        uncounted.empty() && macs.is_unknown() && HasRankedOperands(run, node)
            ? "its shapes do not decide its count"
            : uncounted);
    SetAll(run, node, kActivation);
  }

  static bool HasRankedOperands(const Run& run, const Node& node) {
    const auto is_ranked = [&](TensorId id) {
      return id == kOmittedTensor || run.frame.values[id].ranked();
    };
    return std::ranges::all_of(node.inputs, is_ranked) &&
           std::ranges::all_of(node.outputs, is_ranked);
  }

  // For an operator that runs a function on values of its own making.
  void CountOwnCalls(const Run& run, NodeId id, CostTraits::Count calls) {
    const Dim count = calls != nullptr ? reader_.Read(calls, run.frame,
                                                      run.function.nodes[id])
                                       : Dim::Unknown();
    tally_.Repeat({count}, [&] {
      walk_.VisitRegions(run, id, [&](const FunctionRun& callee) {
        CountFunction(callee,
                      Sources(callee.function.parameters.size(), kActivation));
      });
    });
  }

  // A call runs once, unless the operator that gives its arguments says
  // otherwise.
  Trips TripsOfCall(const Run& run, const Node& call) {
    if (call.inputs.empty() || call.inputs[0] == kOmittedTensor) return {1};
    const NodeId id = run.function.tensors[call.inputs[0]].producer;
    if (id == kNoNode) return {1};
    const Node& giver = run.function.nodes[id];
    const CostTraits::Count calls = traits_[giver.op].cost->next_calls;
    return {calls != nullptr ? reader_.Read(calls, run.frame, giver) : 1};
  }

  void CountRegions(Run& run, NodeId id) {
    const Node& node = run.function.nodes[id];
    const bool is_loop = node.kind == NodeKind::kLoop;
    const bool branches = !is_loop && node.kind != NodeKind::kCall;
    const Sources arguments = SourcesOf(run, node.inputs.subspan(branches));
    const Trips trips = is_loop    ? run.trips[id]
                        : branches ? Trips{1}
                                   : TripsOfCall(run, node);
    // Each way in which the node may get its results.
    std::vector<Sources> ways;
    if (is_loop) ways.push_back(arguments);
    bool is_followed = false;
    MacTally::Choice choice(tally_);
    walk_.VisitRegions(run, id, [&](const FunctionRun& callee) {
      const bool is_test =
          is_loop && cost_.places.scopes[callee.scope].region == 0;
      is_followed |= !is_test || trips.count == 0;
      const auto count = [&] {
        const Sources results = CountFunction(callee, arguments);
        if (!is_test) ways.push_back(results);
      };
      branches ? choice.AddBranch(count)
               : tally_.Repeat(is_test ? TestsOf(trips) : trips, count);
    });
    choice.TakeCostliest();
    if (!is_followed) {
      Record(run, id, Dim::Unknown(), Take(arguments), kNotFollowed);
      return SetAll(run, node, kActivation);
    }
    Sources results;
    for (size_t port = 0; port < node.outputs.size(); ++port) {
      Sources given;
      for (const Sources& way : ways)
        given.push_back(port < way.size() ? way[port] : kActivation);
      results.push_back(Meet(run, id, given));
    }
    SetEach(run, node, results);
  }

  // Returns what the results are made of.
  Sources CountFunction(const FunctionRun& callee, const Sources& arguments) {
    Run run(callee);
    for (size_t i = 0; i < arguments.size(); ++i)
      run.flows[run.function.parameters[i]].source = arguments[i];
    CountSteps(run, run.schedule.steps);
    return SourcesOf(run, run.function.results);
  }

  // ---- Weights.

  Source SourceOf(const Run& run, TensorId id,
                  bool computes_with_integers = false) {
    if (!run.IsLive(id)) return kNoWeights;
    const Tensor& tensor = run.function.tensors[id];
    if (tensor.is_state) return kActivation;
    if (const std::optional<Source> given = run.flows[id].source) return *given;
    // What no node computes is a weight, even if the file lacks its bytes.
    if (tensor.constant == nullptr && tensor.producer != kNoNode)
      return kNoWeights;
    return weights_.Stored(
        tensor.constant != nullptr ? IdentityOf(*tensor.constant) : &tensor,
        run.frame.values[id], computes_with_integers);
  }

  Sources SourcesOf(const Run& run, absl::Span<const TensorId> tensors) {
    Sources sources;
    for (const TensorId id : tensors) sources.push_back(SourceOf(run, id));
    return sources;
  }

  // Of the inputs that the operator computes with.
  Sources OperandsOf(const Run& run, const Node& node, const OpTraits& traits) {
    const CostTraits& cost = *traits.cost;
    const bool is_product = cost.macs != nullptr;
    Sources sources;
    for (int i = 0; i < std::ssize(node.inputs); ++i) {
      const TensorId input = node.inputs[i];
      if (input == kOmittedTensor || traits.size_inputs.Has(node, i) ||
          i == cost.packed || (i < 32 && (cost.settings >> i & 1) != 0))
        continue;
      const Constant* constant = run.function.tensors[input].constant;
      if (!is_product && constant != nullptr && node.inputs.size() > 1 &&
          !node.outputs.empty() && run.IsLive(node.outputs[0]) &&
          IsBroadcastScalar(*constant, run.frame.values[node.outputs[0]],
                            cost_.places.graph->semantics))
        continue;
      sources.push_back(
          SourceOf(run, input, is_product || cost.takes_integer_weights));
    }
    return sources;
  }

  // Whether an earlier node had the same packed weights, or attributes.
  bool AreWeightsTaken(const Run& run, const Node& node,
                       const CostTraits& cost) {
    if (cost.packed == CostTraits::kNoInput)
      return !holders_.insert(&node).second;
    return cost.packed >= std::ssize(node.inputs) ||
           weights_.Take(SourceOf(run, node.inputs[cost.packed], true)) == 0;
  }

  void DeclareVariables(Run& run, const Node& node) {
    Sources sources;
    for (const TensorId output : node.outputs) {
      const Resource* variable =
          run.IsLive(output) ? ResourceOf(run.frame.values[output]) : nullptr;
      sources.push_back(
          variable == nullptr
              ? kActivation
              : weights_.Stored(variable, ContentOf(*variable, node), false));
    }
    SetEach(run, node, sources);
  }

  // What a node makes of `sources`. If one is an activation, the node is where
  // the weights among them are used.
  Source Meet(const Run& run, NodeId id, const Sources& sources) {
    if (std::ranges::count(sources, kActivation) == 0)
      return weights_.Combined(sources);
    Record(run, id, 0, Take(sources));
    return kActivation;
  }

  Dim Take(const Sources& sources) {
    Dim taken = 0;
    for (const Source source : sources) taken += weights_.Take(source);
    return taken;
  }

  // An output that is computed from weights alone uses them too.
  void TakeWeightsOfResults(const Run& run) {
    for (const TensorId result : run.function.results) {
      const NodeId producer = run.function.tensors[result].producer;
      if (producer != kNoNode && run.Executes(producer))
        Record(run, producer, 0, weights_.Take(SourceOf(run, result)));
    }
  }

  void SetEach(Run& run, const Node& node, const Sources& sources) {
    for (size_t port = 0; port < node.outputs.size(); ++port) {
      Set(run, node.outputs[port],
          port < sources.size() ? sources[port] : kActivation);
    }
  }
  void SetAll(Run& run, const Node& node, Source source) {
    for (const TensorId output : node.outputs) Set(run, output, source);
  }
  void Set(Run& run, TensorId tensor, Source source) {
    if (tensor != kOmittedTensor && !walk_.IsFed(run, tensor))
      run.flows[tensor] = {source, forks_};
  }

  // ---- Branches that are written as switches and merges.

  int32_t ForksBefore(const Run& run, const Node& node) const {
    int32_t forks = forks_;
    if (!run.schedule.has_switches) return forks;
    const auto add = [&](TensorId tensor) {
      if (tensor != kOmittedTensor)
        forks = std::max(forks, run.flows[tensor].forks);
    };
    std::ranges::for_each(node.inputs, add);
    for (const NodeId control : node.control_inputs)
      std::ranges::for_each(run.function.nodes[control].outputs, add);
    return forks;
  }

  static int64_t CountLive(const Run& run, absl::Span<const TensorId> tensors) {
    return std::ranges::count_if(tensors,
                                 [&](TensorId id) { return run.IsLive(id); });
  }

  static bool HasBackEdge(const Run& run, const Node& merge) {
    return std::ranges::any_of(merge.inputs, [&](TensorId input) {
      return IsProducedBy(run.function, input, NodeKind::kNextIteration);
    });
  }

  // ---- The result.

  // `macs` is for one execution. If it is unknown, `why` may give a reason.
  void Record(const Run& run, NodeId id, Dim macs, Dim parameters,
              absl::string_view why = {}) {
    if (macs == 0 && parameters == 0) return;
    const Places::Step step = {run.scope, id};
    const auto [entry, is_new] =
        types_.try_emplace(cost_.places.OpOf(step), cost_.types.size());
    if (is_new) cost_.types.push_back({{}, entry->first});
    Cost::Type& type = cost_.types[entry->second];

    const MacTally::Added added =
        tally_.Add(entry->second, forks_ > 0 ? tally_.AtLeastZero(macs) : macs);
    cost_.is_worst_case |= forks_ > 0 && added.total != 0;
    if (!IsKnownFromInputs(parameters)) parameters = Dim::Unknown();
    if (why.empty() && added.total.is_unknown()) why = added.why_unknown;
    if (why.empty() && parameters.is_unknown())
      why = "the number of its weights is unknown";
    cost_.operators.push_back(
        {{added.total, parameters}, step, added.each, why});
    ++type.operators;
    type.unknown += !why.empty();
    if (parameters.is_unknown()) return;
    type.parameters += parameters;
    cost_.total.parameters += parameters;
  }

  // Gives `h*w` for `16*(h//4)*(w//4)` where the constraints allow.
  void MakeReadable() {
    HashMap<Dim, Dim> readable;
    const auto rewrite = [&](Dim& count) {
      if (!count.is_formula()) return;
      const auto [entry, is_new] = readable.try_emplace(count);
      if (is_new) entry->second = facts_.Readable(count);
      count = entry->second;
    };
    rewrite(cost_.total.macs);
    for (Cost::Type& type : cost_.types) rewrite(type.macs);
    for (Cost::Operator& op : cost_.operators) {
      rewrite(op.macs);
      rewrite(op.macs_each);
    }
  }

  Facts& facts_;
  Cost cost_;
  RunWalk walk_;
  NodeReader reader_;
  MacTally tally_;
  WeightFlow weights_;
  // For each of the graph's operators. No `cost` is null.
  std::vector<OpTraits> traits_;
  // Into Cost::types.
  HashMap<absl::string_view, int32_t> types_;
  HashSet<const Node*> holders_;
  // As in Flow, for the present node.
  int32_t forks_ = 0;
};

}  // namespace

absl::StatusOr<Cost> CountCost(const Inference& inference,
                               const Registry& registry) {
  if (inference.has_errors() && !inference.errors_were_warnings) {
    return absl::FailedPreconditionError(
        "the model cannot run with these inputs");
  }
  return Counter(inference, registry).Count();
}

}  // namespace tshape
