#include "shape/analysis/resize/given_sizes.h"

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/strings/str_cat.h"
#include "shape/analysis/resize/axes.h"
#include "shape/analysis/resize/borrowed_sizes.h"
#include "shape/analysis/resize/elements.h"
#include "shape/analysis/resize/plan.h"
#include "shape/analysis/resize/readings.h"
#include "shape/analysis/resize/step.h"
#include "shape/graph/constant.h"
#include "shape/graph/graph.h"
#include "shape/graph/resize_traits.h"
#include "shape/infer/shape.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/print.h"

namespace tshape::resize {
namespace {

// Rewrites the sizes that the model does not compute from one that changes.
// `repair` may name another convention than `follow`.
void RepairEach(Step& step,
                absl::FunctionRef<Dim(int, const Dims&, Convention&)> repair) {
  const Operand& operand = step.traits().sizes;
  const Dims written = step.Read(operand);
  Dims sizes = written;
  Conventions conventions;
  for (int i = 0; i < sizes.size() && step.ok(); ++i) {
    if (!written[i].is_constant()) continue;
    Convention used = Convention::kFollow;
    sizes.Set(i, repair(i, sizes, used));
    if (step.axes().Changes(sizes[i]))
      conventions.insert(step.axes().HasBatch(sizes[i]) ? Convention::kBatch
                                                        : used);
  }
  if (sizes != written) step.Write(operand, sizes, conventions);
}

// The size that a reading of `hole` gives, as an axis that blames the choice.
Dim ChooseSize(Step& step, Hole hole, Dim before, Convention& used) {
  const Blame premises = step.axes().BlameOf({step.Data()[hole.axis]});
  const std::optional<Taken> taken = step.Choose(std::move(hole), premises);
  if (!taken) return before;
  used = taken->convention;
  return step.axes().Derive(before.value(),
                            step.axes().Lifted(taken->values[0]), taken->blame);
}

// An axis may be repeated once for each of its items, or up to a fixed length.
Dim Repeats(Step& step, int axis, int64_t multiple, Convention& used) {
  const std::optional<Clues> clues = step.CluesOn(axis);
  if (!clues || multiple < 2 || step.axes().HasBatch(step.Data()[axis]))
    return multiple;
  Hole hole = {Topic::kExtent,
               axis,
               ToString(Dim(multiple)),
               {{Convention::kConstant, {multiple}}}};
  if (multiple == clues->before)
    hole.readings.insert(hole.readings.begin(),
                         {Convention::kFollow, {clues->n}});
  hole.readings.push_back(
      {Convention::kTarget, {CeilDiv(multiple * clues->before, clues->n)}});
  return ChooseSize(step, std::move(hole), multiple, used);
}

// The axes of the data for which a resampling has its `count` sizes.
Sizes SizedAxes(const Step& step, int count) {
  const int rank = step.OldData().size();
  const Dims listed = step.ReadOld(step.traits().axes);
  const int first = count == rank ? 0 : step.traits().first_inner_axis();
  Sizes axes;
  for (int i = 0; i < count; ++i) {
    const int64_t axis = i < listed.size() ? listed[i].value() : first + i;
    axes.push_back(axis < 0 ? axis + rank : axis);
  }
  return axes;
}

// An exporter that has only factors makes a target into one, such as 33/9.
void DoubtFactors(Step& step) {
  const Constant* constant = step.ConstantOf(step.traits().factors);
  if (constant == nullptr) return;
  const int count =
      step.OldInput(step.traits().factors).SmallCount().value_or(0);
  const std::vector<double> factors = NumbersOf(*constant, count);
  const Sizes axes = SizedAxes(step, count);
  for (size_t i = 0; i < factors.size(); ++i) {
    // Halves, thirds, tenths and sixteenths are written as they are.
    const double parts = factors[i] * 1200;
    const auto axis = static_cast<int>(axes[i]);
    const std::optional<Clues> clues = step.CluesOn(axis);
    if (!clues || std::abs(parts - std::rint(parts)) < 1e-6 * parts) continue;
    step.Choose(
        Unwritable(Topic::kNumber, axis, absl::StrCat(factors[i]),
                   clues->n - clues->before, "a target divided by the size"),
        {});
  }
}

// A grid that had a point for each pixel may have been made so.
void DoubtGrid(Step& step) {
  for (int axis = step.traits().first_inner_axis(); axis < step.OldOut().size();
       ++axis) {
    const std::optional<Clues> clues = step.CluesOn(axis);
    if (clues && step.OldOut()[axis] == clues->before &&
        !step.axes().Varies(step.In(1)[axis - 1]))
      step.Choose(Unwritable(Topic::kResize, axis, absl::StrCat(clues->before),
                             clues->n - clues->before, ""),
                  {});
  }
}

// A constant holds the old number of steps, unless it was given.
void CheckLengths(Step& step, int steps, Dim batch) {
  const int input = step.traits().lengths;
  if (step.ConstantOf(input) == nullptr || step.has_given()) return;
  if (step.axes().Changes(step.Data()[steps])) {
    step.Object(step.axes().BlameOf({step.Data()[steps]}),
                absl::StrCat("its input goes ", step.Transition(0),
                             ", but its lengths are constants"),
                kConvertAgain);
  } else if (step.axes().Varies(batch) && step.IsUniform(input, 0)) {
    step.Stretch(input, {batch}, {});
  }
}

}  // namespace

void RepairFill(Step& step) {
  const Shape old = step.OldOut();
  const Shape data = step.Data();
  const Axes& axes = step.axes();
  const bool keeps_ones = step.traits().role == ResizeTraits::Role::kExpand;
  RepairEach(step, [&](int i, const Dims& sizes, Convention&) {
    const int from_end = i - sizes.size();
    if (step.OldData()[from_end] == old[from_end] &&
        (old[from_end] != 1 || axes.Lifted(data[from_end]) != 1)) {
      return keeps_ones && sizes[i] == 1 ? sizes[i] : data[from_end];
    }
    return Follow(
        step, old, old.rank() + from_end,
        !axes.BatchAxis(sizes.dims()) && !axes.BatchAxis(data.dims()));
  });
  if (!keeps_ones) return;
  // The rule would give the larger of two symbols for one size.
  const Dims sizes = step.ElementsOf(step.inputs()[step.traits().sizes.input]);
  Shape renamed = data;
  for (int axis = -std::min(data.size(), sizes.size()); axis < 0; ++axis) {
    const Dim size = sizes[axis];
    if (size == data[axis] || axes.Find(size) == nullptr) continue;
    if (axes.Lifted(size) == 1) {
      if (axes.Varies(data[axis]))
        step.Decide(old.rank() + axis, data[axis], {});
    } else if (axes.Same(size, data[axis]).is_true()) {
      renamed.Set(axis, size);
    }
  }
  step.Rename(step.traits().data, renamed);
}

void RepairTile(Step& step) {
  const Shape data = step.Data();
  const Axes& axes = step.axes();
  RepairEach(step, [&](int axis, const Dims& multiples, Convention& used) {
    if (axes.Lifted(data[axis]) != 1)
      return Repeats(step, axis, multiples[axis].value(), used);
    return Follow(
        step, step.OldOut(), axis,
        !axes.BatchAxis(multiples.dims()) && !axes.BatchAxis(data.dims()));
  });
}

void RepairResample(Step& step) {
  const ResizeTraits& traits = step.traits();
  const Shape from = step.OldData();
  const Shape to = step.OldOut();
  const Dims old = step.ReadOld(traits.sizes);
  if (traits.companions != 0) return DoubtGrid(step);
  if (old.empty()) return DoubtFactors(step);
  const Sizes listed = SizedAxes(step, old.size());
  // The batch and the channels may have sizes too.
  const int channels =
      traits.channel_axis == 1 && from[1] == to[1] ? 1 : from.rank() - 1;
  const auto is_kept = [&](int64_t axis) {
    return (axis == 0 || (axis == channels && from.rank() > 2)) &&
           from[axis] == to[axis];
  };
  Shape inner;
  bool is_whole = true;
  for (int i = 0; i < old.size(); ++i) {
    const int64_t axis = listed[i];
    if (is_kept(axis)) continue;
    // A target that keeps the aspect ratio is only a bound.
    if (!to[axis].is_constant() || to[axis] != old[i]) return;
    inner.Append(from[axis]);
    is_whole &=
        Mod(to[axis], from[axis]) == 0 || Mod(from[axis], to[axis]) == 0;
  }
  RepairEach(step, [&](int i, const Dims&, Convention& used) {
    const auto axis = static_cast<int>(listed[i]);
    if (is_kept(axis)) return step.Data()[axis];
    const Dim size = step.Data()[axis];
    std::optional<Clues> clues = step.CluesOn(axis);
    // One pixel is spread out because a pool has made it global.
    if (clues && inner.NumElements() == 1 && step.work().challenged)
      step.Fail(step.axes().BlameOf({size}), "", "");
    if (!clues) {
      // A whole factor of a fixed size is fixed, unless the model says
      // otherwise.
      const bool is_spread = inner.NumElements() == 1 || !is_whole;
      if (is_spread)
        return Follow(step, to, axis, false, /*may_be_fixed=*/from[axis] != 1);
      Hole hole = {Topic::kResize,
                   axis,
                   ToString(to[axis]),
                   {{Convention::kScale, {to[axis]}}}};
      Clues alike;
      FindAlike(step, axis, 0, alike);
      for (const Dim other : alike.alike)
        hole.readings.push_back({Convention::kFollow, {other}});
      AddHints(step, to[axis], false, hole);
      return ChooseSize(step, std::move(hole), to[axis], used);
    }
    clues->old = {to[axis].value()};
    clues->is_whole = is_whole;
    FindAlike(step, axis, 0, *clues);
    Hole hole = Propose(Topic::kResize, axis, *clues, step.axes());
    AddHints(step, to[axis], false, hole);
    return ChooseSize(step, std::move(hole), to[axis], used);
  });
}

void RepairUpsample(Step& step) {
  const Shape to = step.OldOut();
  const Dims strides = step.ReadOld(step.traits().strides);
  const Axes& axes = step.axes();
  RepairEach(step, [&](int i, const Dims& sizes, Convention& used) {
    const int axis = i + to.size() - sizes.size();
    if (axis == 0 && step.OldData()[0].is_constant()) return step.Data()[0];
    const int inner = axis - step.traits().first_inner_axis();
    std::optional<Clues> clues = step.CluesOn(axis);
    if (!clues || inner < 0 || (inner >= strides.size() && !strides.empty()) ||
        !to[axis].is_constant())
      return sizes[i];
    clues->old = {to[axis].value()};
    clues->stride = strides.empty() ? 1 : strides[inner].value();
    FindAlike(step, axis, 0, *clues);
    // The kernel takes only sizes that the stride brings back to its input's.
    const Dim scaled = to[axis] + (clues->n - clues->before) * clues->stride;
    std::erase_if(clues->alike, [&](Dim other) {
      return !axes.HoldsInGeneral(Eq(other, scaled));
    });
    const Dim size = ChooseSize(
        step, Propose(Topic::kUpsample, axis, *clues, axes), to[axis], used);
    // An option holds only the integer.
    step.Decide(axis, size, {});
    return size;
  });
}

void RepairCount(Step& step) {
  const ResizeTraits& traits = step.traits();
  const Shape old = step.OldOut();
  int axis =
      traits.axes.exists() ? static_cast<int>(step.Int(traits.axes)) : -1;
  if (axis < 0) axis += old.size();
  if (!old[axis].is_constant() || step.ReadOld(traits.sizes) != Dims{old[axis]})
    return;
  RepairEach(step, [&](int, const Dims&, Convention& used) {
    if (traits.role == ResizeTraits::Role::kOneHot)
      return Follow(step, old, axis, false);
    // Taking the largest is a slice of the sorted elements.
    std::optional<Clues> clues = step.CluesOn(axis);
    if (!clues) return old[axis];
    clues->old = {0, old[axis].value()};
    Hole hole = Propose(Topic::kSlice, axis, *clues, step.axes());
    std::erase_if(hole.readings, [&](const Reading& reading) {
      return reading.convention == Convention::kMargins &&
             old[axis] != clues->before;
    });
    for (Reading& reading : hole.readings) {
      reading.values = {reading.values[1]};
      if (reading.convention == Convention::kConstant) reading.tier = 0;
      if (reading.convention == Convention::kMargins)
        reading.convention = Convention::kFull;
    }
    if (const int64_t count = old[axis].value();
        count > 4 && clues->before % count == 0 && clues->before / count <= 32)
      hole.readings.push_back(
          {Convention::kShare, {FloorDiv(clues->n * count, clues->before)}});
    hole.topic = Topic::kExtent;
    hole.was = ToString(old[axis]);
    return ChooseSize(step, std::move(hole), old[axis], used);
  });
}

void RepairRecurrent(Step& step) {
  const ResizeTraits& traits = step.traits();
  const Shape data = step.Data();
  const bool is_time_major = traits.batch_major.exists()
                                 ? step.Int(traits.batch_major) == 0
                                 : step.Int(traits.time_major) != 0;
  const int axis = data.rank() > 2 && is_time_major;
  step.work().has_steps |=
      data.rank() > 2 && step.axes().Varies(data[1 - axis]);
  if (step.axes().BatchAxis(data.dims()).value_or(axis) != axis)
    return step.FailOnBatch("take the rows of the batch for steps");
  CheckLengths(step, 1 - axis, data[axis]);
  for (const int input : traits.state) {
    const TensorId tensor = step.TensorAt(input);
    // A state with an axis for the directions has it in the place of the steps.
    const int rows = step.OldIn(input).rank() > 2 ? axis : 0;
    if (input == 0 || step.OldIn(input)[rows] != step.OldData()[axis] ||
        tensor == kOmittedTensor)
      continue;
    const Shape shape = step.In(input).Set(rows, data[axis]);
    if (step.function().tensors[tensor].is_state) {
      step.Reshape(Change::Kind::kState, input, shape);
    } else if (step.axes().Varies(data[axis]) && step.IsUniform(input, rows)) {
      step.Stretch(input, shape, {});
    }
  }
}

}  // namespace tshape::resize
