#include "shape/analysis/resize/parts.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/types/span.h"
#include "shape/analysis/resize/axes.h"
#include "shape/analysis/resize/plan.h"
#include "shape/analysis/resize/search.h"
#include "shape/analysis/resize/step.h"
#include "shape/graph/graph.h"
#include "shape/graph/traits.h"
#include "shape/infer/shape.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"

namespace tshape::resize {
namespace {

// In the order of Traits::options.
enum Mask : uint8_t { kBegin, kEnd, kEllipsis, kNewAxis, kShrink, kLengths };

// An axis that changes.
struct Extent {
  int axis;
  Dim size;
  int64_t before;
  int64_t after;
};

std::optional<Extent> ExtentOf(const Step& step, int axis) {
  const Dim size = step.In(step.traits().data)[axis];
  const Dim before = step.OldIn(step.traits().data)[axis];
  const Dim after = step.axes().After(size);
  if (!step.axes().Changes(size) || !before.is_constant() ||
      !after.is_constant()) {
    return std::nullopt;
  }
  return Extent{axis, size, before.value(), after.value()};
}

// Whether only a run decides `index`, in which case a loop is told of the axis.
bool IsRunningIndex(Step& step, Dim index, const Extent& extent) {
  if (step.axes().After(index).is_constant()) return false;
  if (step.axes().HasBatch(extent.size)) {
    step.FailOnBatch("index across the rows of the batch");
  } else if (step.scope().indexed != nullptr) {
    step.scope().indexed->push_back(extent.size);
  }
  return true;
}

// One in the first half is taken to count from the start, as it is written.
bool IsNearStart(int64_t bound, const Extent& extent) {
  return bound < extent.before - bound;
}

// What a bound may have been written as: `k`, `n - k` or `n * k // m`.
Sizes Readings(int64_t bound, const Extent& extent) {
  if (bound == extent.before) return {extent.after};
  if (bound <= 0 || bound > extent.before || IsNearStart(bound, extent))
    return {bound};
  return {bound, std::max<int64_t>(bound + extent.after - extent.before, 0),
          bound * extent.after / extent.before};
}

// Whether the slice is one of the two that a cyclic shift joins again.
bool IsHalfOfRoll(const Step& step, const Extent& extent) {
  const Function& function = step.function();
  const auto is_sibling = [&](TensorId part) {
    if (part == kOmittedTensor) return false;
    const NodeId id = function.tensors[part].producer;
    return id != kNoNode &&
           &step.TraitsOf(function.nodes[id]) == &step.traits() &&
           !function.nodes[id].inputs.empty() &&
           function.nodes[id].inputs[0] == step.TensorAt(0);
  };
  const auto outputs = step.node().outputs;
  if (outputs.empty()) return false;
  return std::ranges::any_of(step.UsersOf(outputs[0]), [&](NodeId id) {
    const Node& join = function.nodes[id];
    return step.TraitsOf(join).role == Traits::Role::kJoin &&
           join.inputs.size() == 2 && join.outputs.size() == 1 &&

           std::ranges::all_of(join.inputs, is_sibling) &&
           step.OldValue(join.outputs[0]).shape() == step.OldIn(0) &&
           step.OldOut()[extent.axis] != extent.before;
  });
}

struct Bounds {
  Dim begin;
  Dim end;
  // Which of them the model does not compute, and reads.
  bool has_begin;
  bool has_end;
};

// The new bounds. A blamed length is `end - begin`.
Bounds MoveBounds(Step& step, Bounds bounds, const Extent& extent,
                  Conventions& conventions) {
  const int64_t begin = bounds.has_begin ? bounds.begin.value() : 0;
  const int64_t end = bounds.has_end ? bounds.end.value() : 0;
  const bool reaches_end = bounds.has_end && end == extent.before;
  if (reaches_end) conventions.insert(Convention::kFull);
  if (reaches_end && (begin <= 0 || IsNearStart(begin, extent))) {
    bounds.end = extent.size;
    return bounds;
  }
  const int64_t cut = reaches_end ? begin : end;
  if (cut > extent.before - cut && IsHalfOfRoll(step, extent)) {
    conventions.insert(Convention::kRoll);
    const Dim moved = extent.size - (extent.before - cut);
    bounds.end = reaches_end ? extent.size : moved;
    if (reaches_end) bounds.begin = moved;
    return bounds;
  }
  std::vector<std::pair<int64_t, int64_t>> spans;
  const auto add = [&](int64_t from, int64_t to) {
    if ((to <= 0 || from < to) && (end <= 0 || to > 0) &&
        std::ranges::count(spans, std::pair(from, to)) == 0) {
      spans.emplace_back(from, to);
    }
  };
  for (const int64_t from : Readings(begin, extent)) {
    for (const int64_t to : Readings(end, extent)) add(from, to);
  }
  if (begin > 0 && end == extent.before - begin) {
    const int64_t margin = (extent.after - (end - begin)) / 2;
    if (margin >= 0) add(margin, margin + end - begin);
  }
  if (spans.empty() || spans == decltype(spans){{begin, end}}) return bounds;
  std::vector<Option> options(spans.size());
  for (int i = 0; i < options.size(); ++i) options[i].reading = i;
  const auto choice = step.Choose(options, step.axes().BlameOf(extent.size));
  if (!choice) return bounds;
  const auto [from, to] = spans[choice->first];
  const auto blamed = [&](int64_t before, int64_t after) {
    return after > 0
               ? step.axes().Make({{before, after, false, choice->second}})
               : Dim(after);
  };
  if (bounds.has_begin) bounds.begin = blamed(begin, from);
  if (bounds.has_end) bounds.end = blamed(end, to);
  return bounds;
}

// One item keeps its index, if that cannot have been counted from the end. The
// steps of an unrolled loop are such items, and a longer one lacks nodes.
void CheckItem(Step& step, int64_t index, const Extent& extent) {
  if (step.axes().HasBatch(extent.size))
    return step.FailOnBatch("take one row of the batch");
  if (IsNearStart(index, extent) || step.has_given()) return;
  step.Object(
      step.axes().BlameOf(extent.size),
      absl::StrCat("it takes item ", index, " of an axis that goes from ",
                   extent.before, " to ", extent.after,
                   ", which may count from either end"),
      absl::StrCat("give the place with ", step.SetFlag(step.traits().sizes)));
}

// Repairs `begins[i]` and `ends[i]`, which slice `axis`.
struct Subscript {
  int i;
  int axis;
  bool ignores_begin = false;
  bool ignores_end = false;
  bool is_item = false;
  bool end_is_length = false;
};

void RepairSubscripts(Step& step, absl::Span<const Subscript> subscripts) {
  const int input = step.traits().sizes;
  Dims begins = step.Elements(input);
  Dims ends = step.Elements(input + 1);
  Conventions conventions;
  for (const Subscript& subscript : subscripts) {
    const std::optional<Extent> extent = ExtentOf(step, subscript.axis);
    const int i = subscript.i;
    const Dim begin = subscript.ignores_begin ? 0 : begins[i];
    if (!extent || IsRunningIndex(step, begin, *extent) ||
        (!subscript.ignores_end && IsRunningIndex(step, ends[i], *extent))) {
      continue;
    }
    const bool has_end = !subscript.ignores_end && ends[i].is_constant() &&
                         ends[i].value() > 0 &&
                         (!subscript.end_is_length || begin.is_constant());
    const Dim end = subscript.end_is_length ? begin + ends[i] : ends[i];
    if (begin.is_constant() &&
        (subscript.is_item ||
         (has_end && end - begin == 1 && extent->before > 1 &&
          !IsHalfOfRoll(step, *extent)))) {
      CheckItem(step, begin.value(), *extent);
      continue;
    }
    const Bounds moved =
        MoveBounds(step,
                   {begin, end, !subscript.ignores_begin && begin.is_constant(),
                    has_end && end.is_constant()},
                   *extent, conventions);
    if (!subscript.ignores_begin) begins.Set(i, moved.begin);
    if (has_end)
      ends.Set(i,
               subscript.end_is_length ? moved.end - moved.begin : moved.end);
  }
  if (begins != step.Elements(input))
    step.SetElements(input, begins, conventions);
  if (ends != step.Elements(input + 1))
    step.SetElements(input + 1, ends, conventions);
}

// The new sizes of the parts from which the latest such axis was joined.
std::optional<Dims> JoinedParts(const Step& step, const Dims& old_parts,
                                const Extent& extent) {
  for (NodeId id = step.id(); id-- > 0;) {
    const Node& node = step.function().nodes[id];
    const Traits& traits = step.TraitsOf(node);
    if (traits.role != Traits::Role::kJoin || traits.options[0].empty())
      continue;
    const int64_t axis = step.IntOf(node, 0);
    Dims before;
    Dims parts;
    Dim total = 0;
    for (const TensorId input : node.inputs) {
      if (input == kOmittedTensor) continue;
      before.Append(step.OldValue(input).shape()[axis]);
      total += parts.Append(step.scope().tracks[input].value.shape()[axis])[-1];
    }
    if (before == old_parts && step.axes().After(total) == extent.after)
      return parts;
  }
  return std::nullopt;
}

}  // namespace

void RepairSlice(Step& step) {
  std::vector<Subscript> subscripts;
  for (int axis = 0; axis < step.In(0).size(); ++axis)
    subscripts.push_back({.i = axis, .axis = axis, .end_is_length = true});
  RepairSubscripts(step, subscripts);
}

void RepairStridedSlice(Step& step) {
  const Dims strides = step.Elements(step.traits().sizes + 2);
  const int count = std::min(strides.size(), 31);
  const auto has = [&](Mask mask, int i) {
    return (step.Int(mask) >> i & 1) != 0;
  };
  int spanned = step.In(0).size();
  for (int i = 0; i < count; ++i)
    spanned -= has(kEllipsis, i) || has(kNewAxis, i) ? 0 : 1;
  std::vector<Subscript> subscripts;
  for (int i = 0, axis = 0; i < count; ++i) {
    if (has(kEllipsis, i)) axis += spanned;
    if (has(kEllipsis, i) || has(kNewAxis, i)) continue;
    const Subscript subscript = {i,
                                 axis++,
                                 has(kBegin, i),
                                 has(kEnd, i) || has(kShrink, i),
                                 has(kShrink, i),
                                 step.Int(kLengths) != 0};
    const std::optional<Extent> extent = ExtentOf(step, subscript.axis);
    if (extent && strides[i] != 1 && step.axes().HasBatch(extent->size))
      return step.FailOnBatch("skip or reorder rows of the batch");
    if (extent && !Gt(strides[i], 0).is_true() && !step.has_given() &&
        !(subscript.ignores_begin && subscript.ignores_end)) {
      return step.Fail({},
                       absl::StrCat("it slices backwards while its input goes ",
                                    step.Transition(0)),
                       absl::StrCat("give the bounds with ",
                                    step.SetFlag(step.traits().sizes)));
    }
    subscripts.push_back(subscript);
  }
  RepairSubscripts(step, subscripts);
}

void RepairSplit(Step& step) {
  const int input = step.traits().sizes;
  const Dims sizes = step.Elements(input);
  const Dim axis = step.Elements(input + 1)[0];
  if (!axis.is_constant() || !sizes.is_constant()) return;
  const std::optional<Extent> extent =
      ExtentOf(step, static_cast<int>(axis.value()));
  if (!extent || sizes.empty() || std::ranges::min(ToSizes(sizes.dims())) < 1)
    return;
  if (step.axes().HasBatch(extent->size))
    return step.FailOnBatch("split the rows of the batch");

  if (const std::optional<Dims> parts = JoinedParts(step, sizes, *extent))
    return step.SetElements(input, *parts, {Convention::kUnmerge});

  // Every part scales, or one takes the whole change.
  const Sizes before = ToSizes(sizes.dims());
  std::vector<Sizes> readings = {before};
  for (int64_t& size : readings[0])
    size = size * extent->after / extent->before;
  for (size_t i = 0; i < before.size(); ++i)
    readings.emplace_back(before)[i] += extent->after - extent->before;
  std::erase_if(readings, [&](const Sizes& parts) {
    return std::ranges::min(parts) < 1 ||
           std::reduce(parts.begin(), parts.end()) != extent->after;
  });
  std::vector<Option> options;
  options.reserve(readings.size());
  for (const Sizes& parts : readings) {
    options.push_back(
        {.reading = static_cast<int>(std::ranges::find(readings, parts) -
                                     readings.begin())});
  }
  if (options.empty()) return;
  const auto choice = step.Choose(options, step.axes().BlameOf(extent->size));
  if (!choice) return;
  Dims parts;
  for (size_t i = 0; i < before.size(); ++i) {
    parts.Append(step.axes().Derive(before[i], readings[choice->first][i],
                                    choice->second));
  }
  step.SetElements(input, parts, {});
}

void CheckLookup(Step& step) {
  const int input = step.traits().sizes;
  const Dims indices = step.Elements(input);
  const TensorId tensor = step.TensorAt(input);
  for (const int axis : step.ActiveAxes()) {
    const std::optional<Extent> extent = ExtentOf(step, axis);
    if (!extent || tensor == kOmittedTensor) continue;
    if (step.OldIn(input).NumElements() == 1) {
      if (!IsRunningIndex(step, indices[0], *extent) && indices.is_constant())
        CheckItem(step, indices[0].value(), *extent);
    } else if (step.axes().HasBatch(extent->size)) {
      step.FailOnBatch("index across the rows of the batch");
    } else if (step.scope().tracks[tensor].counts.empty() &&
               !step.has_given()) {
      step.Object(
          step.axes().BlameOf(extent->size),
          absl::StrCat("its input goes ", step.Transition(step.traits().data),
                       ", but its indices were made for the old size"),
          std::string(kConvertAgain));
    }
  }
}

void CheckUpdate(Step& step) {
  const Dims begins = step.Elements(2);
  for (int axis = 0; axis < step.In(0).size(); ++axis) {
    const std::optional<Extent> extent = ExtentOf(step, axis);
    if (!extent || step.OldIn(0)[axis] == step.OldIn(1)[axis] ||
        IsRunningIndex(step, begins[axis], *extent)) {
      continue;
    }
    if (begins[axis].is_constant() && !step.has_given() &&
        (step.axes().HasBatch(extent->size) ||
         !IsNearStart(begins[axis].value(), *extent))) {
      step.Object(step.axes().BlameOf(extent->size),
                  absl::StrCat("its input goes ", step.Transition(0),
                               ", but it writes to a fixed place"),
                  absl::StrCat("give the place with ", step.SetFlag(2)));
    }
  }
}

}  // namespace tshape::resize
