#include "shape/analysis/resize/operator.h"

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <limits>
#include <optional>
#include <vector>

#include "absl/strings/str_cat.h"
#include "shape/analysis/resize/align.h"
#include "shape/analysis/resize/axes.h"
#include "shape/analysis/resize/companions.h"
#include "shape/analysis/resize/given_sizes.h"
#include "shape/analysis/resize/plan.h"
#include "shape/analysis/resize/readings.h"
#include "shape/analysis/resize/regroup.h"
#include "shape/analysis/resize/settle.h"
#include "shape/analysis/resize/sizes_in_arithmetic.h"
#include "shape/analysis/resize/slices.h"
#include "shape/analysis/resize/step.h"
#include "shape/analysis/resize/survey.h"
#include "shape/analysis/resize/windows.h"
#include "shape/analysis/resize/workspace.h"
#include "shape/core/data_type.h"
#include "shape/graph/graph.h"
#include "shape/graph/op_traits.h"
#include "shape/graph/resize_traits.h"
#include "shape/infer/registry.h"
#include "shape/infer/shape.h"
#include "shape/infer/value.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/print.h"

namespace tshape::resize {
namespace {

using enum ResizeTraits::Role;

// A counted loop's bound was the size of the axis that its trips index.
void RepairBound(Step& step) {
  const Axes& axes = step.axes();
  for (int input = 0; input < step.input_count(); ++input) {
    const Dims bound = step.Read({input});
    if (bound.size() != 1 || IsFloat(step.OldInput(input).dtype)) continue;
    for (const Dim axis : *step.scope().indexed) {
      if (axes.Old(axis) != step.ReadOld({input})[0] ||
          !(bound.is_constant() ||
            axes.Lifted(axis) == axes.Lifted(bound[0]))) {
        continue;
      }
      step.Write({input}, {axis}, {Convention::kTrips});
      step.scope().bounds->push_back(axis);
      break;
    }
  }
}

// Undoes what RepairUnstack() did for a loop of one step.
void RepairStack(Step& step) {
  if (step.work().has_moved_batch && step.input_count() == 1 &&
      step.Int(step.traits().axes) == 0 && step.OldIn(0)[0] == 1 &&
      step.axes().HasBatch(step.In(0)[0])) {
    step.Write(step.traits().axes, {1}, {Convention::kBatch});
  }
}

void RepairByRole(Step& step) {
  RepairOwnNumbers(step);
  // clang-format off
  switch (step.traits().role) {
    case kCompare: if (step.scope().bounds != nullptr) return RepairBound(step);
      [[fallthrough]];
    case kBroadcast:
    case kSubtract:
    case kScale: return RepairNumbers(step);
    case kProduct:
    case kSum: return DoubtSum(step);
    case kStack: return RepairStack(step);
    case kUpdate: return RepairUpdate(step);
    case kReshape: return RepairReshape(step);
    case kFlatten: return RepairFlatten(step);
    case kFill:
    case kExpand: return RepairFill(step);
    case kTile: return RepairTile(step);
    case kResample: return RepairResample(step);
    case kUpsample: return RepairUpsample(step);
    case kOneHot:
    case kLocate: return RepairCount(step);
    case kSlice: return RepairSlice(step);
    case kSplit: return RepairSplit(step);
    case kUnstack: return RepairUnstack(step);
    case kJoin: RepairNumbers(step);
      return RepairJoinedPad(step);
    case kPad: RepairNumbers(step);
      return RepairPad(step);
    case kToBatch: return RepairToBatch(step);
    case kFromBatch: return RepairFromBatch(step);
    case kPick:
    case kLookup: return RepairLookup(step);
    case kRows:
      if (step.ConstantOf(step.traits().weights) == nullptr) DoubtSum(step);
      return RepairRows(step);
    case kConvolve:
    case kPool: return RepairWindow(step);
    case kRecurrent: return RepairRecurrent(step);
    default: return;
  }
  // clang-format on
}

void CheckWeights(Step& step) {
  const ResizeTraits& traits = step.traits();
  const Axes& axes = step.axes();
  for (int i = 0; i < traits.pinned_axes && !step.has_given(); ++i) {
    const int axis = traits.channel_axis - i;
    // A rival grouping may give the old size only by dropping a remainder.
    if (axes.Changes(step.Data()[axis]) ||
        (step.work().challenged == Topic::kReshape &&
         axes.Varies(step.Data()[axis]))) {
      step.Object(axes.BlameOf({step.Data()[axis]}),
                  absl::StrCat("its input goes ", step.Transition(traits.data),
                               ", but its weights or options fix axis ",
                               axis < 0 ? axis + step.Data().size() : axis),
                  kConvertAgain);
    }
    if (axes.Varies(step.Data()[axis]))
      step.Rename(traits.data, step.Data().Set(axis, step.OldData()[axis]));
  }
  if (traits.role == kLookup) return;
  for (int input = AlignedCount(step); input < step.input_count(); ++input) {
    if (input == traits.data || traits.IsCompanion(input) ||
        input == traits.type_source || !axes.Changes(step.In(input).dims()) ||
        (traits.role == kRows && input == traits.weights) ||
        step.function().tensors[step.TensorAt(input)].is_state) {
      continue;
    }
    step.Fail(axes.BlameOf(step.In(input).dims()),
              absl::StrCat("input ", input, " goes ", step.Transition(input),
                           ", but holds parameters"),
              kConvertAgain);
  }
}

// Repairs multiply sizes as plain integers, which is safe up to int32. Only the
// bounds of a slice are meant to be larger.
bool HasHugeSize(const Step& step) {
  const auto is_huge = [](const Dims& sizes) {
    return std::ranges::any_of(sizes, [](Dim size) {
      constexpr int64_t kLargest = std::numeric_limits<int32_t>::max();
      return size.is_constant() &&
             (size.value() > kLargest || size.value() < -kLargest);
    });
  };
  const ResizeTraits& traits = step.traits();
  for (const Operand* operand :
       {&traits.sizes, &traits.axes, &traits.pads, &traits.window,
        &traits.strides, &traits.dilations}) {
    if (operand->exists() && !IsFloat(step.OldInput(operand->input).dtype) &&
        is_huge(step.ReadOld(*operand)))
      return true;
  }
  for (int input = 0; input < step.input_count(); ++input) {
    if (is_huge(step.OldIn(input))) return true;
  }
  return is_huge(step.OldOut());
}

// A node that cannot be repaired may have been told a size that changes,
// although none of its inputs does.
void CheckToldSizes(Step& step) {
  const Workspace& work = step.work();
  if (step.has_given() || step.AnyInputChanges()) return;
  if (step.input_count() == 0 && work.batch && step.OldOut()[0] == 1)
    return step.Fail({}, "all rows of the batch would share its result",
                     kKeepOneRow);
  const SizeInputs told =
      work.registry.TraitsOf(work.graph.operators[step.node().op]).size_inputs;
  for (int input = 0; input < step.input_count(); ++input) {
    for (const Dim size :
         told.Has(step.node(), input) ? step.Read({input}) : Dims()) {
      if (!size.is_constant() || size.value() < 2) continue;
      for (const TensorId tensor :
           step.survey().TensorsWith(size.value(), step.id())) {
        for (const Dim other : step.TrackOf(tensor).value.dims()) {
          if (work.axes.Old(other) != size || !work.axes.Changes(other))
            continue;
          return step.Fail(
              {},
              absl::StrCat("input ", input, " holds ", size.value(),
                           ", which may be a size that becomes ",
                           ToString(work.axes.In(Terms::kRequested, other))),
              kConvertAgain);
        }
      }
    }
  }
}

// Whether the node reduces over a batch that no reshape could have put
// elsewhere, as its author then meant it to.
bool ReducesBatch(const Step& step) {
  const ResizeTraits& traits = step.traits();
  if (traits.role != kReduce && traits.role != kSum) return false;
  const Shape data = step.In(0);
  const std::vector<int> active = step.ActiveAxes();
  return data.rank() > 1 && step.axes().HasBatch(data[0]) &&
         step.OldIn(0)[0] == 1 && std::ranges::count(active, 0) != 0 &&
         (active.size() == data.rank() ||
          step.axes().BlameOf({data[0]}).empty());
}

// Returns whether each output must have the batch.
bool CheckRowsStayApart(Step& step) {
  const Axes& axes = step.axes();
  if (step.traits().role == kMeasure) return false;
  if (ReducesBatch(step)) {
    step.Warn("it reduces over the batch, so each row depends on the others");
    return false;
  }
  if (step.traits().role == kSubtract && step.TensorAt(0) == step.TensorAt(1) &&
      axes.BatchAxis(step.In(0).dims())) {
    step.Fail({},
              "it takes a tensor from itself, which is what a converter leaves "
              "of a mean over a batch of 1",
              kKeepOneRow);
  }
  // Such a lookup has become a reshape.
  if (step.traits().role == kLookup && step.result()) return true;
  for (const int axis : step.ActiveAxes()) {
    if (axes.HasBatch(step.Data()[axis]))
      step.FailOnBatch("mix the rows of the batch");
    step.work().has_steps |=
        step.traits().role == kSoftmax && axes.Varies(step.Data()[axis]);
  }
  for (int input = 0; input < step.input_count(); ++input) {
    if (input != step.traits().type_source &&
        axes.BatchAxis(step.In(input).dims()))
      return true;
  }
  return false;
}

bool HasGrown(const Axes& axes, const Factor& factor) {
  return factor.before == 1 && !factor.is_batch && axes.Varies(factor.size);
}

// Where a 1 first grows, and where a softmax spans what was one window.
void DoubtGrowth(Step& step, const Shape& result) {
  const Axes& axes = step.axes();
  const auto doubt_if = [&](const Shape& shape, const auto& test) {
    bool found = false;
    for (int axis = 0; axis < shape.size(); ++axis) {
      const Factors* factors = axes.Find(shape[axis]);
      if (factors == nullptr) continue;
      for (const Factor& factor : *factors) {
        if (!test(axis, factor)) continue;
        found = true;
        step.Choose(Hidden(Topic::kGrowth, axis, factor.before, factor.size),
                    {});
      }
    }
    return found;
  };
  bool inherits = false;
  for (int input = 0; input < step.input_count(); ++input) {
    const bool is_source =
        step.scope().id == FunctionId{0} &&
        step.survey().ProducerOf(step.TensorAt(input)) == nullptr &&
        step.ConstantOf(input) == nullptr;
    doubt_if(step.In(input), [&](int, const Factor& factor) {
      inherits |= HasGrown(axes, factor);
      return is_source && HasGrown(axes, factor);
    });
  }
  doubt_if(result, [&](int axis, const Factor& factor) {
    return (!inherits && HasGrown(axes, factor)) ||
           (step.traits().role == kSoftmax && axis + 1 == result.size() &&
            step.work().windows.contains(factor.before) &&
            factor.blame.empty() && axes.Varies(factor.size));
  });
}

// An output that was just as large as an input may have been cropped to it.
void DoubtCrop(Step& step, const Shape& result) {
  const Axes& axes = step.axes();
  const TensorId tensor = At(step.node().outputs, 0);
  if (step.scope().id != FunctionId{0} ||
      !step.survey().UsersOf(tensor).empty())
    return;
  for (int axis = 0; axis < result.size(); ++axis) {
    const Dim lifted = axes.Lifted(result[axis]);
    // A node that is told its size has the same doubt of its own.
    if (std::ranges::any_of(axes.BlameOf({result[axis]}), [&](int number) {
          const auto& choices = step.work().search.choices();
          return number < std::ssize(choices) &&
                 choices[number].hole.topic <= Topic::kSlice;
        })) {
      continue;
    }
    for (const Variable& variable : axes.variables()) {
      if (lifted != variable.symbol && axes.Old(lifted) == variable.before &&
          axes.HoldsInGeneral(Eq(lifted, variable.symbol))) {
        step.Choose(
            Hidden(Topic::kRemainder, axis, 0, lifted - variable.symbol), {});
      }
    }
  }
}

}  // namespace

std::vector<Value> ResizeOperator(Step& step) {
  const Workspace& work = step.work();
  const Operator& op = work.graph.operators[step.node().op];
  const Rule* rule = work.registry.Find(op);
  const ResizeTraits& traits = step.traits();
  // A user's rule vouches for the sizes that it accepts.
  const bool is_known =
      rule != nullptr && !HasHugeSize(step) &&
      (step.survey().HasTraits(step.node()) || rule->closure != nullptr);
  if (!is_known || traits.role == kFixed) {
    CheckToldSizes(step);
    for (int input = 0; input < step.input_count(); ++input) {
      if (!step.Changes(input)) continue;
      // Only another place for the batch is a way around it.
      step.Fail(
          step.axes().BatchBlame(step.In(input).dims()),
          absl::StrCat("input ", input, " goes ", step.Transition(input),
                       traits.role == kFixed
                           ? absl::StrCat(", but ", traits.reason)
                           : ", and what this operator makes of another size "
                             "is not known"),
          absl::StrCat(rule == nullptr ? "give it a rule with --rules, " : "",
                       kConvertAgain));
    }
    return step.OldOutputs();
  }

  if (!step.survey().OnlyMakesSizes(step.id())) {
    RepairByRole(step);
    AlignInputs(step);
  } else if (traits.role != kJoin && step.AnyInputChanges()) {
    // The node that takes the sizes does not see into what they are made from.
    RepairByRole(step);
  }
  AlignCompanions(step);
  if (!step.IsTouched() && !step.result()) return step.OldOutputs();
  CheckWeights(step);
  const bool needs_batch = CheckRowsStayApart(step);
  if (!step.ok()) return {};
  std::vector<Value> outputs = SettleOutputs(step, *rule, needs_batch);
  if (step.ok() && !outputs.empty() && traits.role != kMeasure) {
    DoubtGrowth(step, outputs[0].shape());
    DoubtCrop(step, outputs[0].shape());
  }
  return outputs;
}

}  // namespace tshape::resize
