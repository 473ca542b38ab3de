#include "shape/analysis/timeline.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <iterator>
#include <optional>
#include <utility>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "shape/analysis/run_walk.h"
#include "shape/core/data_type.h"
#include "shape/core/status_macros.h"
#include "shape/graph/constant.h"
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
      : inference_(inference), walk_(inference, registry, timeline_) {
    for (const Operator& op : inference.graph->operators) {
      storage_.push_back(registry.TraitsOf(op).storage);
    }
  }

  absl::StatusOr<Timeline> Trace() && {
    walk_.VisitEntry([&](const FunctionRun& entry) {
      Run run(entry);
      for (const PortInfo& input : inference_.inputs) {
        if (run.held[input.tensor] != kNoBuffer) continue;
        run.held[input.tensor] = NewBuffer(run, input.tensor);
      }
      const BufferIds results = TraceFunction(run);
      // No step may write over a result.
      Use(results, Now());
      for (NodeId id = 0; id < std::ssize(entry.function.nodes); ++id)
        timeline_.runs.push_back(entry.Keeps(id));
    });
    TSHAPE_RETURN_IF_ERROR(walk_.status());
    for (const auto& [step, inputs] : in_place_) Overwrite(step, inputs);
    return std::move(timeline_);
  }

 private:
  // A scope that is being traced.
  struct Run : FunctionRun {
    explicit Run(const FunctionRun& run)
        : FunctionRun(run), held(run.function.tensors.size(), kNoBuffer) {}

    // For each tensor.
    std::vector<BufferId> held;
  };

  int32_t Now() const { return timeline_.steps.size(); }

  // Returns the buffers of the results.
  BufferIds TraceFunction(Run& run) {
    TraceSteps(run, run.schedule.steps);
    return Held(run, run.function.results);
  }

  void TraceSteps(Run& run, absl::Span<const Schedule::Step> steps) {
    for (const Schedule::Step step : steps) {
      if (!step.is_loop) {
        TraceNode(run, step.index);
        continue;
      }
      const Schedule::Loop& loop = run.schedule.loops[step.index];
      walk_.Descend([&] {
        for (const NodeId merge : loop.variables) TraceNode(run, merge);
        TraceSteps(run, loop.test);
        TraceSteps(run, loop.body);
      });
    }
  }

  void TraceNode(Run& run, NodeId id) {
    if (!run.Executes(id)) return;
    const Node& node = run.function.nodes[id];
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
      if (!run.IsLive(output) || walk_.IsFed(run, output)) continue;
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
        break;
      case Storage::kKept:
        if (!ConvertsAConstant(run, node)) break;
        timeline_.copies.push_back({run.scope, id});
        return Shared(node.outputs.size(), kNoBuffer);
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

  // A runtime drops a conversion to the type and form that a constant has.
  bool ConvertsAConstant(const Run& run, const Node& node) const {
    if (node.inputs.size() != 1 || node.outputs.size() != 1 ||
        !run.IsLive(node.inputs[0]) || !run.IsLive(node.outputs[0]) ||
        walk_.IsFed(run, node.inputs[0]))
      return false;
    const Constant* constant = run.function.tensors[node.inputs[0]].constant;
    return constant != nullptr &&
           (constant->dtype != run.frame.values[node.outputs[0]].dtype ||
            (constant->encoding == Constant::Encoding::kUnreadable &&
             !constant->data.empty()));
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
    walk_.VisitRegions(run, id, [&](const FunctionRun& callee) {
      Run inner(callee);
      for (size_t i = 0; i < arguments.size(); ++i) {
        inner.held[callee.function.parameters[i]] = arguments[i];
      }
      const BufferIds results = TraceFunction(inner);
      Use(results, Now() - 1);
      if (kind == NodeKind::kLoop && timeline_.scopes[callee.scope].region == 0)
        return;
      if (regions++ == 0) shared.assign(results.begin(), results.end());
      if (regions == 1 && kind != NodeKind::kLoop) return;
      for (size_t port = 0; port < shared.size(); ++port) {
        if (port >= results.size() || results[port] >= first_new ||
            shared[port] >= first_new) {
          shared[port].reset();
        }
      }
    });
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
      if (run.IsLive(input) &&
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
  RunWalk walk_;
  // For each of the graph's operators.
  std::vector<Storage> storage_;
  // The steps that may write over an input, with their inputs.
  std::vector<std::pair<int32_t, BufferIds>> in_place_;
};

}  // namespace

absl::StatusOr<Timeline> Timeline::Of(const Inference& inference,
                                      const Registry& registry) {
  return Tracer(inference, registry).Trace();
}

}  // namespace tshape
