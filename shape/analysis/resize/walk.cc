#include "shape/analysis/resize/walk.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/analysis/resize/axes.h"
#include "shape/analysis/resize/borrowed_sizes.h"
#include "shape/analysis/resize/elements.h"
#include "shape/analysis/resize/operator.h"
#include "shape/analysis/resize/request.h"
#include "shape/analysis/resize/sizes_in_arithmetic.h"
#include "shape/analysis/resize/step.h"
#include "shape/analysis/resize/survey.h"
#include "shape/analysis/resize/workspace.h"
#include "shape/core/hash_table.h"
#include "shape/core/limits.h"
#include "shape/graph/attribute.h"
#include "shape/graph/constant.h"
#include "shape/graph/graph.h"
#include "shape/infer/frame.h"
#include "shape/infer/shape.h"
#include "shape/infer/value.h"
#include "shape/symbolic/dim.h"

namespace tshape::resize {
namespace {

void Enter(Scope& scope, absl::Span<const Value> arguments) {
  for (const Value& value : scope.witness.values)
    scope.tracks.push_back({value});
  const std::vector<TensorId>& parameters = scope.witness.function->parameters;
  for (size_t i = 0; i < parameters.size() && i < arguments.size(); ++i)
    scope.tracks[parameters[i]].value = arguments[i];
}

// Null if the region does not run at the old sizes.
const Frame* WitnessOf(const Step& step, int region) {
  const auto& callees = step.scope().callees;
  const auto callee = callees.find({step.id(), region});
  return callee == callees.end() ? nullptr : callee->second;
}

void FailUnseen(Step& step) {
  if (!step.AnyInputChanges()) return;
  step.Fail({},
            "its inputs change, but one of its subgraphs does not run at the "
            "old sizes, so what that would do is not known",
            kConvertAgain);
}

// `old`, a value on any trip or from any branch, with the new sizes of one
// instance of it. What varies was not folded, and needs no repair.
Value WithNewSizes(Step& step, const Value& old, const Value& instance) {
  Shape shape = old.shape();
  for (int axis = 0; axis < instance.rank; ++axis) {
    const Dim size = instance.sizes[axis];
    if (old.rank == instance.rank && old.sizes[axis].is_constant()) {
      shape.Set(axis, size);
    } else if (step.axes().Changes(size)) {
      step.Fail(step.axes().BlameOf({size}),
                "an axis changes that also varies while the model runs",
                kConvertAgain);
    }
  }
  if (shape != old.shape()) return {old.dtype, shape, step.pool()};
  const bool is_fixed = step.ElementsOf(old).is_constant();
  return is_fixed && old.rank == instance.rank ? instance : old;
}

void RequireAlike(Step& step, const Value& old, const Value& a, const Value& b,
                  absl::string_view what) {
  const Axes& axes = step.axes();
  for (int axis = 0; axis < old.rank && a.is_live() && b.is_live(); ++axis) {
    const Dim x = a.shape()[axis];
    const Dim y = b.shape()[axis];
    if (!old.sizes[axis].is_constant() || !axes.Changes({x, y})) continue;
    step.Require(axes.Same(x, y),
                 axes.BlameOf({x, y}) | axes.BatchBlame(a.dims()) |
                     axes.BatchBlame(b.dims()),
                 [&] {
                   return absl::StrCat(what, " would be both ",
                                       axes.Show(a.shape()), " and ",
                                       axes.Show(b.shape()));
                 },
                 kConvertAgain, {x, y});
  }
}

}  // namespace

Walk::Walk(Workspace& work, absl::Span<const Value> inputs,
           const std::vector<bool>& is_cut)
    : work_(work), is_cut_(is_cut), entry_{FunctionId{0}, *work.witness.entry} {
  Enter(entry_, inputs);
}

NodeId Walk::position_count() const {
  return static_cast<NodeId>(work_.graph.entry().nodes.size()) + 1;
}

bool Walk::is_exhausted() const {
  return steps_ > limits::kResizeSteps + 64 * int64_t{position_count()};
}

void Walk::Visit(NodeId position, Log& log) {
  work_.log = &(log = {});
  work_.trouble.reset();
  work_.search.Begin(position);
  if (position + 1 == position_count()) return CheckResults();
  if (!is_cut_[position]) VisitNode(entry_, position);
}

void Walk::VisitNode(Scope& scope, NodeId id) {
  const Node& node = scope.witness.function->nodes[id];
  if (node.kind == NodeKind::kSource) return;
  Step step(work_, scope, id);
  steps_ += 1 + step.input_count() / 8;
  std::vector<Value> outputs;
  if (std::ranges::count(step.inputs(), Value::State::kFailed, &Value::state) ==
      0) {
    outputs = node.kind == NodeKind::kOperator ? ResizeOperator(step)
              : node.kind == NodeKind::kLoop   ? VisitLoop(step)
                                               : VisitBranches(step);
  }
  if (!step.ok()) outputs.clear();
  outputs.resize(node.outputs.size(), Value::Failed());
  Track track = TrackOfResult(step);
  for (size_t port = 0; port < outputs.size(); ++port) {
    const TensorId tensor = node.outputs[port];
    if (tensor == kOmittedTensor) continue;
    track.value = outputs[port];
    scope.tracks[tensor] = track;
    if (step.IsTouched())
      work_.log->results.push_back({scope.id, tensor, track.value});
    CheckScales(step, tensor, outputs[port]);
  }
}

void Walk::CheckScales(Step& step, TensorId tensor, const Value& value) {
  for (int axis = 0; axis < value.rank; ++axis) {
    if (step.function().tensors[tensor].HasScalesAlong(axis) &&
        work_.axes.Changes(value.sizes[axis])) {
      step.Object(work_.axes.BlameOf({value.sizes[axis]}),
                  absl::StrCat("its result has a quantization scale for each "
                               "place along axis ",
                               axis, ", which changes"),
                  kConvertAgain);
    }
  }
}

std::vector<Value> Walk::VisitRegion(Step& step, Scope scope,
                                     absl::Span<const Value> arguments) {
  Enter(scope, arguments);
  const Function& function = *scope.witness.function;
  const std::vector<Dim> counts = TrackOfResult(step).counts;
  for (const TensorId parameter : function.parameters) {
    // A sum on one side may be divided on the other.
    scope.tracks[parameter].counts = counts;
    // What a caller passes in has come through its weights, as a rule.
    scope.tracks[parameter].follows_weights = true;
    work_.log->results.push_back(
        {scope.id, parameter, scope.tracks[parameter].value});
  }
  std::vector<Repair>& repairs = work_.log->repairs;
  std::vector<Repair> outer = std::exchange(repairs, {});
  for (NodeId id = 0;
       id < function.nodes.size() && step.ok() && !is_exhausted(); ++id) {
    VisitNode(scope, id);
  }
  work_.log->visits.emplace_back(scope.id,
                                 std::exchange(repairs, std::move(outer)));
  std::vector<Value> results;
  results.reserve(function.results.size());
  for (const TensorId result : function.results)
    results.push_back(scope.tracks[result].value);
  return results;
}

std::vector<Value> Walk::VisitBranches(Step& step) {
  const Node& node = step.node();
  const bool chooses = node.kind != NodeKind::kCall;
  if (chooses && work_.axes.BatchAxis(step.In(0).dims()))
    step.FailOnBatch("choose one branch for all rows of the batch");
  const std::vector<Value> old = step.OldOutputs();
  std::optional<std::vector<Value>> first;
  for (int region = 0; region < node.regions.size(); ++region) {
    const Frame* witness = WitnessOf(step, region);
    if (witness == nullptr) {
      FailUnseen(step);
      continue;
    }
    std::vector<Value> results = VisitRegion(
        step, {node.regions[region], *witness, {}, step.scope().indexed},
        step.inputs().subspan(chooses ? 1 : 0));
    results.resize(old.size());
    DoubtReturnedNumbers(step, results);
    if (!chooses) return results;
    for (size_t port = 0; first && port < old.size(); ++port)
      RequireAlike(step, old[port], (*first)[port], results[port], "a result");
    if (!first) first = std::move(results);
  }
  for (size_t port = 0; first && port < old.size(); ++port) {
    Value& result = (*first)[port];
    if (result.is_live()) result = WithNewSizes(step, old[port], result);
  }
  return first.value_or(old);
}

std::vector<Value> Walk::VisitLoop(Step& step) {
  const Frame* test = WitnessOf(step, 0);
  const Frame* body = WitnessOf(step, 1);
  std::vector<Value> outputs = step.OldOutputs();
  if (test == nullptr || body == nullptr) {
    FailUnseen(step);
    return outputs;
  }
  // Initial states and accumulators were zeros of a computed shape.
  for (int input = 0; input < step.input_count() && step.AnyInputChanges();
       ++input) {
    FollowWithConstant(step, input, /*may_be_fixed=*/false,
                       [](int) { return true; });
  }
  const auto old_argument = [&](const Frame& frame, size_t i) -> const Value& {
    return frame.values[frame.function->parameters[i]];
  };
  const auto arguments = [&](const Frame& frame) {
    std::vector<Value> values;
    for (size_t i = 0; i < step.inputs().size(); ++i)
      values.push_back(
          WithNewSizes(step, old_argument(frame, i), step.inputs()[i]));
    return values;
  };

  const absl::Span<const FunctionId> regions = step.node().regions;
  std::vector<Dim> indexed;
  std::vector<Dim> bounds;
  const std::vector<Value> next =
      VisitRegion(step, {regions[1], *body, {}, &indexed}, arguments(*body));
  if (std::ranges::count(next, Value::State::kFailed, &Value::state) != 0)
    return {};
  for (size_t i = 0; i < next.size() && i < step.inputs().size(); ++i) {
    RequireAlike(step, old_argument(*body, i), step.inputs()[i], next[i],
                 absl::StrCat("its variable ", i));
  }
  const std::vector<Value> verdict = VisitRegion(
      step, {regions[0], *test, {}, &indexed, &bounds}, arguments(*test));
  if (!verdict.empty() && work_.axes.BatchAxis(verdict[0].dims()))
    step.FailOnBatch("make the same trips for all rows of the batch");
  for (const Dim axis : indexed) {
    const auto agrees = [&](Dim bound) {
      return work_.axes.In(Terms::kRequested, work_.axes.Same(axis, bound))
          .is_true();
    };
    if (work_.axes.Changes(axis) &&
        (bounds.empty() || !std::ranges::all_of(bounds, agrees))) {
      step.Object(work_.axes.BlameOf({axis}) | work_.axes.BlameOf(bounds),
                  absl::StrCat("its trips index an axis that becomes ",
                               work_.axes.Show({axis}),
                               ", but its condition has no such bound"),
                  kConvertAgain, indexed);
    }
  }
  for (size_t i = 0; i < outputs.size() && i < step.inputs().size(); ++i) {
    const bool varies = !Identical(old_argument(*body, i), step.OldInput(i));
    if (!bounds.empty() && varies) {
      // The witness counted the old trips.
      if (outputs[i].dims() != old_argument(*body, i).dims()) {
        step.Fail({}, "a variable grows with each trip, and the trips change",
                  kConvertAgain);
      }
      outputs[i] = outputs[i].WithoutElements();
    }
    const Value& initial = step.inputs()[i];
    if (!varies || initial.dims() != step.OldInput(i).dims())
      outputs[i] = WithNewSizes(step, outputs[i], initial);
  }
  return outputs;
}

// A caller must be able to tell the rows apart: the batch has an axis to itself
// or, if the result has no inner 1 that could be it, is outermost.
void Walk::CheckResults() {
  const Site site = {FunctionId{0}, position_count() - 1};
  if (work_.waived.contains(site)) return;
  const Axes& axes = work_.axes;
  const Survey& survey = work_.SurveyOf(entry_);
  const std::vector<TensorId>& results = work_.graph.entry().results;
  const auto fail = [&](Blame blame, absl::string_view remedy,
                        const auto&... parts) {
    work_.trouble = {
        site, RemarkOn(work_.graph, site, absl::StrCat(parts...), remedy)};
    work_.search.Fail({std::move(blame)});
  };
  HashSet<Dim> changed;
  for (size_t i = 0; i < results.size(); ++i) {
    const Value& value = entry_.tracks[results[i]].value;
    const Shape old = survey.ValueOf(results[i]).shape();
    for (const Dim size : value.dims()) {
      if (axes.Changes(size) && axes.Old(size) != 1)
        changed.insert(axes.Old(size));
    }
    const std::optional<int> axis = axes.BatchAxis(value.dims());
    if (!axis || old[*axis] == 1) continue;
    const Factors* factors = axes.Find(value.sizes[*axis]);
    if (*axis != 0 || factors == nullptr || !factors->front().is_batch ||
        std::ranges::count(old.Slice(0, -1), 1) != 0) {
      return fail(axes.BlameOf({value.sizes[*axis]}), kKeepOneRow,
                  "the batch would be folded into axis ", *axis,
                  " of the output '", work_.graph.outputs[i].name, "'");
    }
  }
  for (const Variable& variable : axes.variables()) {
    if (variable.before != 1) changed.insert(variable.before);
  }
  // A converter folds anchors, lengths and the like into constants of their
  // own.
  for (size_t i = 0; i < results.size(); ++i) {
    constexpr int64_t kFewNumbers = 8;
    const Constant* constant = survey.ConstantOf(results[i]);
    if (constant == nullptr) continue;
    const Value& value = survey.ValueOf(results[i]);
    Dims sizes = value.shape();
    // A shape that is given out starts with the batch too.
    const bool has_batch =
        work_.batch &&
        (sizes[0] == 1 || (IsInteger(value.dtype) && value.rank == 1 &&
                           NumbersOf(*constant, 1) == std::vector<double>{1}));
    for (const double number : NumbersOf(
             *constant,
             std::min<int64_t>(value.SmallCount().value_or(0), kFewNumbers)))
      sizes.Append(std::abs(number) < 1e9 && number == std::rint(number)
                       ? static_cast<int64_t>(number)
                       : 0);
    if (has_batch || std::ranges::any_of(sizes, [&](Dim size) {
          return changed.contains(size);
        })) {
      return fail({},
                  "leave it out with --output, or convert the model again from "
                  "its source",
                  "the output '", work_.graph.outputs[i].name,
                  "' is a constant that was made for the old sizes");
    }
  }
}

}  // namespace tshape::resize
