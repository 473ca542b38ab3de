#include "shape/analysis/resize/slices.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "shape/analysis/resize/axes.h"
#include "shape/analysis/resize/axis_data.h"
#include "shape/analysis/resize/borrowed_sizes.h"
#include "shape/analysis/resize/elements.h"
#include "shape/analysis/resize/plan.h"
#include "shape/analysis/resize/readings.h"
#include "shape/analysis/resize/regroup.h"
#include "shape/analysis/resize/step.h"
#include "shape/analysis/resize/windows.h"
#include "shape/graph/constant.h"
#include "shape/graph/graph.h"
#include "shape/graph/resize_traits.h"
#include "shape/infer/shape.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/transform.h"

namespace tshape::resize {
namespace {

constexpr int kNoAxis = -1;

// One axis of a slice. A bound that the file does not write as a place from the
// start is a formula.
struct Span {
  int axis;
  // kNoAxis if the result drops it.
  int result_axis;
  Dim begin;
  Dim end;
  // Where the end is the begin and a fixed length.
  bool has_fixed_length = false;
  // Where a bound is written as a distance from the end.
  bool counts_back = false;
  int64_t stride = 1;
};

// Whether a bound lies past either end of any axis.
bool IsEndless(Dim bound) {
  constexpr int64_t kFar = std::numeric_limits<int32_t>::max();
  return bound.is_constant() &&
         (bound.value() >= kFar || bound.value() <= -kFar);
}

// Whether only a run decides `index`, in which case a loop is told of the axis.
bool IsRunningIndex(Step& step, Dim index, int axis) {
  if (IsKnownFromInputs(index)) return false;
  if (step.axes().HasBatch(step.Data()[axis])) {
    step.FailOnBatch("index across the rows of the batch");
  } else if (step.scope().indexed != nullptr) {
    step.scope().indexed->push_back(step.Data()[axis]);
  }
  return true;
}

void AddJoin(const Step& step, int axis, Clues& clues) {
  const std::optional<Join> join = FindJoin(step, axis);
  if (!join) return;
  Dims bounds;
  Dim old = 0;
  Dim now = 0;
  for (int i = 0; i <= join->parts.size(); ++i) {
    if (old == clues.old[bounds.size() % 2] && bounds.size() < 2)
      bounds.Append(now);
    const Dim part = step.axes().Lifted(join->parts[i]);
    clues.keeps_state |= part == clues.old[1] - clues.old[0];
    old += join->before[i];
    now += part;
  }
  if (bounds.size() == 2) clues.joined = bounds;
}

// The steps of an unrolled loop each take a part, and a longer one lacks nodes.
void CheckUnrolled(Step& step, int axis, const Clues& clues) {
  const int64_t length = clues.old[1] - clues.old[0];
  const auto users = step.survey().UsersOf(step.TensorAt(step.traits().data));
  const int64_t parts = clues.before / length;
  if (parts < 3 || std::ssize(users) < parts || clues.joined ||
      !step.axes().Changes(step.Data()[axis]) || step.has_given()) {
    return;
  }
  if (length > 1)
    return void(
        step.Choose(Hidden(Topic::kUnrolled, axis, clues.before, clues.n), {}));
  step.Fail(step.axes().BlameOf({step.Data()[axis]}),
            absl::StrCat("its input goes ", step.Transition(step.traits().data),
                         ", but the model has nodes for each of the old ",
                         clues.before, " steps"),
            kConvertAgain);
}

// The source may have cut an axis to the size of another tensor, where that cut
// nothing off, or where the axis itself stays.
Hole CropsToOthers(const Step& step, const Span& span, Clues clues) {
  const Axes& axes = step.axes();
  const Dims written = axes.In(Terms::kLifted, Dims{span.begin, span.end});
  const bool is_whole = clues.old == Sizes{0, clues.before};
  Hole hole = {Topic::kSlice,
               span.axis,
               Bracketed(clues.old),
               {{is_whole ? Convention::kFull : Convention::kConstant,
                 is_whole ? Dims{0, clues.n} : written}}};
  // Without masks, every axis has an end.
  const bool has_end =
      span.end.is_constant() &&
      (!step.traits().masks.end.empty() || step.traits().axes.exists() ||
       !is_whole || step.OldOut() == step.OldData());
  if (!has_end || clues.old[0] != 0 || clues.old[1] == 1 ||
      (step.survey().IsChannelAxis(span.axis, step.Data().size()) &&
       !axes.Varies(clues.n)))
    return hole;
  FindAlike(step, span.result_axis, 0, clues, /*only_closest=*/true);
  for (const Dim other : clues.alike) {
    if (other == clues.n) continue;
    hole.readings.insert(axes.HoldsInGeneral(Eq(other, clues.n))
                             ? hole.readings.begin()
                             : hole.readings.end(),
                         {Convention::kFollow, {0, other}});
  }
  return hole;
}

Hole ReadBounds(Step& step, const Span& span, Clues clues) {
  const Axes& axes = step.axes();
  const int64_t length = clues.old[1] - clues.old[0];
  // A long stride may pick a fixed number of items.
  if (span.stride > 3 && clues.before / span.stride <= 16 &&
      clues.before % span.stride == 0)
    step.Choose(Hidden(Topic::kUnrolled, span.axis, clues.before, clues.n), {});
  if (span.stride == 1) {
    AddJoin(step, span.axis, clues);
    CheckUnrolled(step, span.axis, clues);
    if (length > 1)
      FindAlike(step, span.result_axis, clues.n - clues.before + length, clues);
    if (clues.old[0] == 0)
      clues.moduli = FindModuli(step, length, clues.before - length);
  }
  Hole hole = Propose(Topic::kSlice, span.axis, clues, axes);
  const Dims written = axes.In(Terms::kLifted, Dims{span.begin, span.end});
  // Whoever counts one bound from the end would write the other so too, and a
  // begin within the first stride only picks the phase.
  const bool is_settled =
      span.counts_back || (span.stride > 1 && clues.old[0] < span.stride);
  std::erase_if(hole.readings, [&](const Reading& reading) {
    const Dims& bounds = reading.values;
    if (span.result_axis == kNoAxis && bounds[1] - bounds[0] != 1) return true;
    // A distance from the end may itself be the size of another tensor.
    if (span.counts_back && length > 1)
      return reading.convention != Convention::kFollow &&
             reading.convention != Convention::kUnmerge;
    return ((is_settled || !span.begin.is_constant()) &&
            bounds[0] != written[0]) ||
           (!span.end.is_constant() && bounds[1] != written[1]);
  });
  if (span.counts_back && length > 1) {
    hole.readings.insert(
        hole.readings.begin(),
        {span.begin.is_constant() ? Convention::kMargins : Convention::kTail,
         written});
  }
  for (Reading& reading : hole.readings) {
    if (reading.convention == Convention::kMargins &&
        clues.old[1] == clues.before)
      reading.convention = Convention::kFull;
  }
  return hole;
}

// The new begin and end, if they are known.
std::optional<Taken> MoveBounds(Step& step, const Span& span) {
  const Axes& axes = step.axes();
  const Dim size = step.Data()[span.axis];
  const bool varies = axes.Varies(size);
  std::optional<Clues> clues =
      span.result_axis == kNoAxis ? step.CluesOn(span.axis)
                                  : step.CluesOn(step.traits().data, span.axis);
  if (!clues || (varies && (IsRunningIndex(step, span.begin, span.axis) ||
                            IsRunningIndex(step, span.end, span.axis)))) {
    return std::nullopt;
  }
  const Dims old = axes.In(Terms::kOld, Dims{span.begin, span.end});
  if (!old.is_constant() ||
      (span.has_fixed_length && !span.begin.is_constant() &&
       !span.counts_back) ||
      !(Ge(old[0], 0) && Lt(old[0], old[1]) && Le(old[1], clues->before))
           .is_true()) {
    return std::nullopt;
  }
  clues->old = ToSizes(old);
  const bool is_item = span.result_axis == kNoAxis;
  const bool is_whole = old == Dims{0, clues->before} && span.stride == 1 &&
                        !is_item &&
                        (span.end.is_constant() || span.end == size);
  if (!is_whole && axes.HasBatch(size)) {
    step.FailOnBatch("take some rows of the batch");
    return std::nullopt;
  }
  Hole hole = is_whole || !varies ? CropsToOthers(step, span, *clues)
                                  : ReadBounds(step, span, *clues);
  if ((is_whole || !varies) &&
      (hole.readings.size() == 1 || axes.HasBatch(size))) {
    if (!is_whole || size.is_constant()) return std::nullopt;
    step.Decide(span.result_axis, size, {});
    return Taken{{Convention::kFull, {0, size}}};
  }
  std::optional<Taken> taken =
      step.Choose(std::move(hole), axes.BlameOf({size}));
  if (!taken) return std::nullopt;
  const Dims& bounds = taken->values;
  for (const Dim room :
       {bounds[0], bounds[1] - bounds[0] - 1, clues->n - bounds[1]}) {
    step.Require(Ge(room, 0), taken->blame, [&] {
      return absl::StrCat(
          "its input goes ", step.Transition(step.traits().data),
          ", which has no part ", axes.Show(bounds), " along axis ", span.axis);
    });
  }
  if (!is_item)
    step.Decide(span.result_axis, CeilDiv(bounds[1] - bounds[0], span.stride),
                taken->blame);
  return taken;
}

// Moves the place of a part that keeps its length.
void MovePlace(Step& step, int axis, int element, int64_t length,
               Dims& places) {
  const Dim place = places[element];
  if (place.is_constant() && place.value() < 0) return;
  const bool keeps_length = length > 1;
  const std::optional<Taken> taken =
      MoveBounds(step, {axis, kNoAxis, place, place + 1, true});
  if (!taken) return;
  if (keeps_length && taken->values[0] != place)
    return step.Fail({}, "it writes to a place that may move with the size",
                     absl::StrCat("give the place with ",
                                  step.SetFlag(step.traits().begins)));
  step.Write(step.traits().begins, places.Set(element, taken->values[0]),
             {taken->convention});
}

// Whether a lookup only gives its data another shape, and nothing but the batch
// changes. So is `mask[rows, columns]` written for all rows and columns.
bool TakesAllInOrder(const Step& step) {
  const Axes& axes = step.axes();
  const int input = step.traits().begins.input;
  const Shape data = step.OldData();
  const std::vector<int> active = step.ActiveAxes();
  const Dim count = step.OldIn(input).NumElements();
  for (const Dim size : step.Data()) {
    for (const Factor& factor :
         axes.FactorsOf(size, axes.Old(size)).value_or(Factors())) {
      if (!factor.is_batch && axes.Varies(factor.size)) return false;
    }
  }
  if (!data.is_constant() || !count.is_constant() || active[0] != 0 ||
      step.OldOut()[0] != 1 ||
      step.traits().role != ResizeTraits::Role::kLookup ||
      step.Int(step.traits().axes) != 0 ||
      step.OldOut().NumElements() != data.NumElements())
    return false;
  std::vector<double> indices;
  if (const Constant* constant = step.ConstantOf(input)) {
    indices = NumbersOf(*constant, count.value());
  } else if (const Dims known = step.Read({input}); known.is_constant()) {
    for (const Dim index : known)
      indices.push_back(static_cast<double>(index.value()));
  }
  for (size_t row = 0; row * active.size() < indices.size(); ++row) {
    double place = 0;
    for (const int axis : active)
      place = place * static_cast<double>(data[axis].value()) +
              indices[row * active.size() + axis];
    if (place != static_cast<double>(row)) return false;
  }
  return !indices.empty();
}

}  // namespace

void RepairSlice(Step& step) {
  const ResizeTraits& traits = step.traits();
  const Axes& axes = step.axes();

  const auto has = [&](absl::string_view mask, int i) {
    return !mask.empty() && i < 63 &&
           (step.Int({.options = {mask}}) >> i & 1) != 0;
  };
  const bool has_lengths =
      traits.sizes.exists() || has(traits.masks.lengths, 0);
  const Operand& second = traits.sizes.exists() ? traits.sizes : traits.ends;
  const Dims strides = step.Read(traits.strides);
  Dims begins = step.Read(traits.begins);
  Dims ends = step.Read(second);
  Dims written_begins = begins;
  Dims written_ends = ends;
  const Dims listed = step.Read(traits.axes);
  const int rank = step.Data().size();
  const int count = traits.axes.exists()      ? begins.size()
                    : traits.strides.exists() ? strides.size()
                                              : rank;
  if (!listed.is_constant()) return;
  int spanned = rank;
  for (int i = 0; i < count; ++i)
    spanned -= !has(traits.masks.ellipsis, i) && !has(traits.masks.new_axis, i);
  Conventions conventions;
  for (int i = 0, axis = 0, result_axis = 0; i < count && step.ok(); ++i) {
    if (has(traits.masks.ellipsis, i) || has(traits.masks.new_axis, i)) {
      axis += has(traits.masks.ellipsis, i) ? spanned : 0;
      result_axis += has(traits.masks.ellipsis, i) ? spanned : 1;
      continue;
    }
    if (i < listed.size()) {
      axis = result_axis = static_cast<int>(listed[i].value() +
                                            (listed[i].value() < 0 ? rank : 0));
    }
    const bool is_item = has(traits.masks.item, i);
    Span span = {axis++, is_item ? kNoAxis : result_axis++};
    const Dim size = step.Data()[span.axis];
    const Dim stride = strides.ranked() && strides.empty() ? 1 : strides[i];
    const auto is_negative = [](Dim bound) {
      return bound.is_constant() && bound.value() < 0;
    };
    const bool has_begin = !has(traits.masks.begin, i);
    const bool has_end =
        !has(traits.masks.end, i) && !is_item && !IsEndless(ends[i]);
    if (stride != 1 && !axes.Varies(size)) continue;
    if (stride != 1 && axes.HasBatch(size))
      return step.FailOnBatch("skip or reorder rows of the batch");
    if (!stride.is_constant() || stride.value() < 1) {
      if (step.has_given() ||
          (!has_end && (!has_begin || is_negative(begins[i]))))
        continue;
      return step.Fail(
          {},
          absl::StrCat("it slices backwards while its input goes ",
                       step.Transition(0)),
          absl::StrCat("give the bounds with ", step.SetFlag(traits.begins)));
    }
    span.stride = stride.value();
    span.begin = !has_begin               ? 0
                 : is_negative(begins[i]) ? size + begins[i]
                                          : begins[i];
    span.has_fixed_length =
        is_item || (has_end && has_lengths && !is_negative(ends[i]));
    span.end = is_item                 ? span.begin + 1
               : span.has_fixed_length ? span.begin + ends[i]
               : !has_end              ? size
               : is_negative(ends[i])  ? size + ends[i] + has_lengths
                                       : ends[i];
    if (has_end && !has_lengths && span.begin != 0 && axes.Varies(size) &&
        Gt(span.end, step.OldData()[span.axis]).is_true()) {
      // PyTorch writes "to the end" as the number of elements, too.
      if (span.end != step.OldData().NumElements()) {
        step.Require(Le(size, span.end), {}, [&] {
          return absl::StrCat("its input goes ", step.Transition(traits.data),
                              ", past an end that lay beyond it");
        });
      }
      span.end = size;
    }
    span.counts_back = (has_begin && is_negative(begins[i])) ||
                       (has_end && !has_lengths && is_negative(ends[i]));
    const std::optional<Taken> taken = MoveBounds(step, span);
    if (!taken) continue;
    // A bound that stays open is best written as a distance from the end.
    const auto plain = [&](Dim bound) {
      const Dim back = axes.Lifted(bound - size);
      if (!axes.IsOpen(bound) || !back.is_constant() || has_lengths)
        return bound;
      return back == 0 ? std::numeric_limits<int32_t>::max() : back;
    };
    const Dim begin = taken->values[0];
    const Dim end = taken->values[1];
    if (axes.Lifted(begin) != axes.Lifted(span.begin)) {
      begins.Set(i, begin);
      written_begins.Set(i, plain(begin));
    }
    const bool is_moved = axes.Lifted(end) != axes.Lifted(span.end);
    if ((has_end && (is_moved || !is_negative(ends[i]))) ||
        (is_item && is_moved)) {
      const Dim value = has_lengths ? end - begin : end;
      const bool is_rest = traits.sizes.exists() && axes.IsOpen(value) &&
                           axes.Lifted(end) == axes.Lifted(size);
      ends.Set(i, value);
      written_ends.Set(i, is_rest ? -1 : plain(value));
    }
    if (axes.Changes(begins[i]) || axes.Changes(ends[i]))
      conventions.insert(taken->convention);
  }
  step.Write(traits.begins, begins, conventions, written_begins);
  step.Write(second, ends, conventions, written_ends);
}

void RepairSplit(Step& step) {
  const ResizeTraits& traits = step.traits();
  Axes& axes = step.axes();
  const Dim along = step.Read(traits.axes)[0];
  const int axis = along.is_constant() ? static_cast<int>(along.value())
                                       : step.Data().size();
  const std::optional<Clues> clues = step.CluesOn(axis);
  const Dims sizes = step.Read(traits.sizes);
  if (!clues || !sizes.is_constant()) return;
  if (axes.HasBatch(step.Data()[axis]))
    return step.FailOnBatch("split the rows of the batch");
  Dims old;
  for (const Value& output : step.OldOutputs())
    old.Append(output.shape()[axis]);
  if (!old.is_constant() || old.size() < 2) return;
  const std::optional<Join> join = FindJoin(step, axis);
  const bool unmerges = join && join->before == old;
  if (sizes.empty()) {
    if (unmerges) {
      for (const Dim part : join->parts) {
        step.Require(axes.Same(part, join->parts[0]), {}, [] {
          return "it makes equal parts of what is joined from parts that now "
                 "differ";
        });
      }
    } else if (old.size() > 2) {
      step.Choose(Hidden(Topic::kUnrolled, axis, clues->before, clues->n), {});
    }
    return;
  }
  if (unmerges)
    return step.Write(traits.sizes, join->parts, {Convention::kUnmerge});
  if (std::ranges::count(sizes, -1) != 0 &&
      std::ranges::max(ToSizes(sizes)) <= 2)
    return;

  // Every part scales, or one takes the whole change.
  Hole hole = {Topic::kSplit, axis, axes.Show(old), {{Convention::kShare}}};
  Dim rest = clues->n;
  for (int i = 0; i < old.size(); ++i) {
    const Dim share =
        i + 1 < old.size() ? FloorDiv(clues->n * old[i], clues->before) : rest;
    rest -= hole.readings[0].values.Append(share)[-1];
  }
  for (int i = 0; i < old.size() && i < 8; ++i) {
    hole.readings.push_back(
        {sizes[i] == -1 ? Convention::kWildcard : Convention::kMixed,
         Dims(old).Set(i, old[i] + clues->n - clues->before), 0, true});
  }
  std::ranges::stable_partition(hole.readings, [](const Reading& reading) {
    return reading.convention == Convention::kWildcard;
  });
  const std::optional<Taken> taken =
      step.Choose(std::move(hole), axes.BlameOf({step.Data()[axis]}));
  if (!taken) return;
  Dims parts;
  for (int i = 0; i < old.size(); ++i)
    parts.Append(axes.Derive(old[i].value(), taken->values[i], taken->blame));
  step.Write(traits.sizes, parts, {taken->convention});
}

// A converter drops the transposition that puts one step before a batch of 1.
void RepairUnstack(Step& step) {
  const Shape data = step.Data();
  const int64_t axis = step.Int(step.traits().axes);
  if (!step.axes().Changes(data[axis])) return;
  if (axis == 0 && step.OldData()[0] == 1 && data[1] == 1 &&
      step.axes().HasBatch(data[0])) {
    step.work().has_moved_batch = true;
    return step.Reshape(Change::Kind::kReshape, 0,
                        Shape(data).Set(0, 1).Set(1, data[0]));
  }
  if (step.axes().HasBatch(data[axis]))
    return step.FailOnBatch("take the rows of the batch apart");
  step.Fail(
      step.axes().BlameOf({data[axis]}),
      absl::StrCat(
          "its input goes ", step.Transition(0),
          ", but the model has nodes for each of the old items along axis ",
          axis),
      kConvertAgain);
}

void RepairLookup(Step& step) {
  const int input = step.traits().begins.input;
  const Axes& axes = step.axes();
  const std::vector<Dim>& counts = step.TrackOf(step.TensorAt(input)).counts;
  for (const int axis : step.ActiveAxes()) {
    const Dim size = step.Data()[axis];
    if (!axes.Varies(size)) {
      // Positions along a changed axis cannot index a table of its old size.
      for (const Dim count : counts) {
        if (axes.Old(count) == size && axes.Changes(count))
          FitData(step, step.traits().data, step.Data().Set(axis, count), {});
      }
    } else if (step.OldIn(input).NumElements() == 1) {
      Dims places = step.Read({input});
      MovePlace(step, axis, 0, 1, places);
    } else if (axes.HasBatch(size)) {
      if (TakesAllInOrder(step)) return RepairAsReshape(step);
      step.FailOnBatch("index across the rows of the batch");
    } else if (counts.empty() && axes.Changes(size) && !step.has_given() &&
               !axes.Changes(step.Read({input}).dims())) {
      FitIndices(step, axis);
    }
  }
}

void RepairUpdate(Step& step) {
  Dims places = step.Read(step.traits().begins);
  for (int axis = 0; axis < step.Data().size(); ++axis) {
    const Dim length = step.OldIn(1)[axis];
    if (length != step.OldData()[axis])
      MovePlace(step, axis, axis, length == 1 ? 1 : 2, places);
  }
}

}  // namespace tshape::resize
