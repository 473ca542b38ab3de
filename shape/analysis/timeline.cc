#include "shape/analysis/timeline.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "shape/core/data_type.h"
#include "shape/core/hash_table.h"
#include "shape/core/limits.h"
#include "shape/core/status_macros.h"
#include "shape/graph/lookup.h"
#include "shape/graph/op_traits.h"
#include "shape/infer/registry.h"
#include "shape/infer/schedule.h"

namespace tshape {
namespace {

// Into Timeline::buffers.
using BufferId = int32_t;
using BufferIds = absl::InlinedVector<BufferId, 6>;
// For a weight, a variable, a handle, and what is never computed.
constexpr BufferId kNoBuffer = -1;
// For a node's first outputs: the buffer that each shares, where it does.
using Shared = absl::InlinedVector<std::optional<BufferId>, 6>;

class Tracer {
 public:
  Tracer(const Inference& inference, const Registry& registry)
      : inference_(inference) {
    timeline_.graph = inference.graph;
    for (const Operator& op : inference.graph->operators) {
      storage_.push_back(registry.TraitsOf(op).storage);
    }
  }

  absl::StatusOr<Timeline> Trace() && {
    const Function& entry = inference_.graph->entry();
    fed_ = MaskOf(entry.parameters, entry);
    Run run = Enter({inference_.entry});
    for (const PortInfo& input : inference_.inputs) {
      fed_[input.tensor] = true;
      if (run.held[input.tensor] != kNoBuffer) continue;
      run.held[input.tensor] = NewBuffer(run, input.tensor);
    }
    const BufferIds results = TraceFunction(run);
    TSHAPE_RETURN_IF_ERROR(status_);
    // No step may write over a result.
    Use(results, Now());
    for (const auto& [step, inputs] : in_place_) Overwrite(step, inputs);
    timeline_.runs = std::move(schedules_[&entry].runs);
    return std::move(timeline_);
  }

 private:
  // A scope that is being traced.
  struct Run {
    int32_t scope;
    const Frame& frame;
    const Function& function;
    std::map<std::pair<NodeId, int>, const Frame*> callees;
    // For each tensor.
    std::vector<BufferId> held;
    const Schedule* schedule = nullptr;
  };

  int32_t Now() const { return timeline_.steps.size(); }

  Run Enter(const Timeline::Scope& scope) {
    const Function& function = *scope.frame->function;
    timeline_.scopes.push_back(scope);
    return {static_cast<int32_t>(timeline_.scopes.size() - 1), *scope.frame,
            function, CalleesOf(*scope.frame),
            std::vector<BufferId>(function.tensors.size(), kNoBuffer)};
  }

  // Returns the buffers of the results.
  BufferIds TraceFunction(Run& run) {
    const auto [entry, is_new] = schedules_.try_emplace(&run.function);
    if (is_new) {
      absl::StatusOr<Schedule> made = MakeSchedule(
          run.function, run.scope == 0 ? fed_ : std::vector<bool>(), false);
      status_.Update(made.status());
      if (made.ok()) entry->second = *std::move(made);
    }
    run.schedule = &entry->second;
    TraceSteps(run, run.schedule->steps);
    return Held(run, run.function.results);
  }

  void TraceSteps(Run& run, absl::Span<const Schedule::Step> steps) {
    for (const Schedule::Step step : steps) {
      if (!step.is_loop) {
        TraceNode(run, step.index);
        continue;
      }
      const Schedule::Loop& loop = run.schedule->loops[step.index];
      if (!MayDescend(0)) return;
      ++depth_;
      for (const NodeId merge : loop.variables) TraceNode(run, merge);
      TraceSteps(run, loop.test);
      TraceSteps(run, loop.body);
      --depth_;
    }
  }

  bool MayDescend(int64_t work) {
    visits_ += work;
    if (visits_ > limits::kNodeVisits || depth_ > limits::kCallDepth) {
      status_.Update(absl::ResourceExhaustedError(
          "the model has too many calls, or loops inside one another, to "
          "list the operators that it runs"));
    }
    return status_.ok();
  }

  static bool IsLive(const Run& run, TensorId tensor) {
    return tensor != kOmittedTensor && run.frame.values[tensor].is_live();
  }

  void TraceNode(Run& run, NodeId id) {
    const Node& node = run.function.nodes[id];
    const auto is_dead = [&](TensorId tensor) {
      return tensor != kOmittedTensor && !IsLive(run, tensor);
    };
    if (node.kind == NodeKind::kSource || !run.schedule->runs[id] ||
        (node.outputs.empty() ? std::ranges::any_of(node.inputs, is_dead)
                              : std::ranges::all_of(node.outputs, is_dead))) {
      return;
    }
    const BufferIds inputs = Held(run, node.inputs);
    Shared shared;
    switch (node.kind) {
      case NodeKind::kOperator:
        shared = TraceOperator(run, id, inputs);
        break;
      case NodeKind::kCall:
      case NodeKind::kIf:
      case NodeKind::kCase:
      case NodeKind::kLoop:
        shared = TraceRegions(run, id, inputs);
        break;
      case NodeKind::kMerge:
        shared = TraceMerge(run, node);
        break;
      default:
        Use(inputs, Now());
        if (!inputs.empty()) shared.assign(node.outputs.size(), inputs[0]);
    }
    for (size_t port = 0; port < node.outputs.size(); ++port) {
      const TensorId output = node.outputs[port];
      if (!IsLive(run, output) || (run.scope == 0 && fed_[output])) continue;
      run.held[output] = port < shared.size() && shared[port]
                             ? *shared[port]
                             : NewBuffer(run, output);
    }
    for (const std::optional<BufferId> buffer : shared) {
      Use({buffer.value_or(kNoBuffer)}, Now());
    }
    timeline_.steps.push_back({run.scope, id});
  }

  Shared TraceOperator(const Run& run, NodeId id, const BufferIds& inputs) {
    Use(inputs, Now());
    const Node& node = run.function.nodes[id];
    switch (storage_[node.op]) {
      case Storage::kOwn:
      case Storage::kKept:
        break;
      case Storage::kView:
        return inputs.empty() ? Shared() : Shared{inputs[0]};
      case Storage::kViewEach:
        return {inputs.begin(), inputs.end()};
      case Storage::kInPlace:
        in_place_.emplace_back(Now(), inputs);
        break;
      case Storage::kVariable:
        timeline_.variables.push_back({run.scope, id});
        return Shared(node.outputs.size(), kNoBuffer);
    }
    return {};
  }

  // An output shares a buffer if every region that may give it agrees on one,
  // or makes none of its own.
  Shared TraceRegions(Run& run, NodeId id, const BufferIds& inputs) {
    const NodeKind kind = run.function.nodes[id].kind;
    const bool branches = kind == NodeKind::kIf || kind == NodeKind::kCase;
    const auto arguments = absl::MakeConstSpan(inputs).subspan(branches);
    const BufferId first_new = timeline_.buffers.size();
    Shared shared;
    int regions = 0;
    for (auto callee = run.callees.lower_bound({id, 0});
         callee != run.callees.end() && callee->first.first == id; ++callee) {
      const Function& function = *callee->second->function;
      if (!MayDescend(1 + function.nodes.size() + function.tensors.size())) {
        break;
      }
      Run inner = Enter({callee->second, run.scope, id, callee->first.second});
      for (size_t i = 0; i < arguments.size(); ++i) {
        inner.held[function.parameters[i]] = arguments[i];
      }
      ++depth_;
      const BufferIds results = TraceFunction(inner);
      --depth_;
      Use(results, Now() - 1);
      if (kind == NodeKind::kLoop && callee->first.second == 0) continue;
      if (regions++ == 0) shared.assign(results.begin(), results.end());
      if (regions == 1 && kind != NodeKind::kLoop) continue;
      for (size_t port = 0; port < shared.size(); ++port) {
        if (port >= results.size() || results[port] >= first_new ||
            shared[port] >= first_new) {
          shared[port].reset();
        }
      }
    }
    timeline_.has_alternatives |= regions > 1;
    if (regions == 0 && kind == NodeKind::kLoop) {
      return {inputs.begin(), inputs.end()};
    }
    if (regions == 0) Use(inputs, Now());
    return shared;
  }

  // The inputs' lives are not prolonged, as no run has more than one of them.
  Shared TraceMerge(const Run& run, const Node& node) {
    Shared shared;
    for (const TensorId input : node.inputs) {
      if (IsLive(run, input) &&
          !IsProducedBy(run.function, input, NodeKind::kNextIteration)) {
        shared.push_back(run.held[input]);
      }
    }
    timeline_.has_alternatives |= shared.size() > 1;
    if (std::ranges::adjacent_find(shared, std::not_equal_to()) !=
        shared.end()) {
      return {};
    }
    shared.resize(1);
    return shared;
  }

  // Frees, before `step`, the input that its output takes the place of: one of
  // the same shape or, as only a run can tell, any of those that end there.
  void Overwrite(int32_t step, const BufferIds& inputs) {
    const auto outputs = timeline_.NodeOf(timeline_.steps[step]).outputs;
    if (outputs.empty() || outputs[0] == kOmittedTensor) return;
    const Value& output =
        timeline_.scopes[timeline_.steps[step].scope].frame->values[outputs[0]];
    absl::InlinedVector<Timeline::Buffer*, 4> ending;
    for (const BufferId id : inputs) {
      if (id == kNoBuffer || timeline_.buffers[id].last != step) continue;
      ending.push_back(&timeline_.buffers[id]);
      if (timeline_.ValueOf(*ending.back()).dims() == output.dims()) {
        ending = {ending.back()};
        break;
      }
    }
    for (Timeline::Buffer* buffer : ending) buffer->last = step - 1;
  }

  BufferId NewBuffer(const Run& run, TensorId tensor) {
    if (run.frame.values[tensor].dtype == DataType::kResource ||
        run.function.tensors[tensor].is_state) {
      return kNoBuffer;
    }
    timeline_.buffers.push_back({run.scope, tensor, Now(), Now()});
    return timeline_.buffers.size() - 1;
  }

  static BufferIds Held(const Run& run, absl::Span<const TensorId> tensors) {
    BufferIds ids;
    for (const TensorId tensor : tensors) {
      ids.push_back(tensor == kOmittedTensor ? kNoBuffer : run.held[tensor]);
    }
    return ids;
  }

  void Use(const BufferIds& ids, int32_t step) {
    for (const BufferId id : ids) {
      if (id == kNoBuffer) continue;
      timeline_.buffers[id].last = std::max(timeline_.buffers[id].last, step);
    }
  }

  const Inference& inference_;
  Timeline timeline_;
  // For each of the graph's operators.
  std::vector<Storage> storage_;
  std::vector<bool> fed_;
  StableHashMap<const Function*, Schedule> schedules_;
  // The steps that may write over an input, with their inputs.
  std::vector<std::pair<int32_t, BufferIds>> in_place_;
  int64_t visits_ = 0;
  int depth_ = 0;
  absl::Status status_;
};

std::string PrefixOf(const Timeline& timeline, int32_t index) {
  if (index == 0 || timeline.graph->semantics.naming == Naming::kByNumber)
    return "";
  const Timeline::Scope& scope = timeline.scopes[index];
  return PrefixOf(timeline, scope.caller) +
         RegionPrefix(timeline.NodeOf({scope.caller, scope.node}),
                      scope.region);
}

}  // namespace

absl::StatusOr<Timeline> Timeline::Of(const Inference& inference,
                                      const Registry& registry) {
  return Tracer(inference, registry).Trace();
}

std::string Timeline::NameOf(Step step) const {
  return PrefixOf(*this, step.scope) +
         NodeLabel(*graph, *scopes[step.scope].frame->function, step.node);
}

std::string Timeline::NameOf(const Buffer& buffer) const {
  const Function& function = *scopes[buffer.scope].frame->function;
  return PrefixOf(*this, buffer.scope) +
         TensorLabel(*graph, function, buffer.tensor);
}

}  // namespace tshape
