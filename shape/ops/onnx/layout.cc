// Operators that reorder, join, split or pad tensors.

#include <cstdint>
#include <optional>

#include "absl/strings/string_view.h"
#include "shape/core/data_type.h"
#include "shape/formats/onnx/dialect.h"
#include "shape/graph/op_traits.h"
#include "shape/graph/resize_traits.h"
#include "shape/infer/context.h"
#include "shape/infer/registry.h"
#include "shape/infer/shape.h"
#include "shape/infer/value.h"
#include "shape/ops/onnx/arguments.h"
#include "shape/ops/onnx/empty_parts.h"
#include "shape/ops/resizing.h"
#include "shape/rules/blocks.h"
#include "shape/rules/concat.h"
#include "shape/rules/extremes.h"
#include "shape/rules/indices.h"
#include "shape/rules/pad.h"
#include "shape/rules/permute.h"
#include "shape/rules/predicates.h"
#include "shape/rules/repeat.h"
#include "shape/rules/size_operands.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/transform.h"

namespace tshape::onnx_ops {
namespace {

void Transpose(Context& c) {
  Value input = c.input(0);
  Dims order;
  if (c.has_attribute("perm")) {
    order = c.IntList("perm");
    for (const Dim axis : order) c.NonNegative(axis, "an axis of perm");
    input = c.Reshaped(input, c.In(0, order.size()));
  } else {
    for (int axis = c.In(0).rank() - 1; axis >= 0; --axis) order.Append(axis);
  }
  c.Set(0, rules::Transpose(c, input, order, /*may_repeat=*/false));
}

void Concat(Context& c) {
  const int64_t axis = c.op_version() < 4 ? c.Int("axis", 1) : c.Int("axis");
  if (const std::optional<Shape> shape = JoinedPastEmptyParts(
          c, c.input_count(), [&](int i) -> const Value& { return c.input(i); },
          axis))
    return c.Set(0, *shape);
  c.Set(0, rules::Concat(c, 0, c.input_count(), axis));
}

// Parts of one size, rounded up, and a last one with what is left.
Dims Chunks(Context& c, Dim whole, int count) {
  const Dim size = c.Simplify(CeilDiv(whole, count));
  const Dim last = whole - (count - 1) * size;
  c.Require(Ge(last, 1),
            "cannot split a size of $0 into $1 parts of at most $2, as the "
            "last would be empty",
            whole, count, size);
  return Dims::Filled(count, size).Set(-1, last);
}

void Split(Context& c) {
  const int64_t axis = c.Int("axis", 0);
  const Value& input = c.input(0);
  const int count = c.output_count();
  Dims sizes;
  if (c.has_attribute("split")) {
    sizes = c.IntList("split");
  } else if (c.has_input(1) && c.In(1, 1)[0] != 0) {
    // The first version takes sizes of the input's own type.
    if (IsFloat(c.input(1).dtype)) c.GiveUp();
    sizes = rules::CountedInts(c, 1, count);
  } else if (c.has_attribute("num_outputs") &&
             c.Require(count > 0, "there is no output")) {
    const Shape shape = c.In(0);
    rules::Expect(c, c.Int("num_outputs") == count,
                  "num_outputs is $0, but there are $1 outputs",
                  c.Int("num_outputs"), count);
    sizes = Chunks(c, shape[c.Axis(axis, shape.rank())], count);
  }
  if (sizes.empty()) return rules::SplitEvenly(c, input, axis);
  c.Require(sizes.size() == count, "there are $0 sizes for $1 outputs",
            sizes.size(), count);
  rules::Split(c, input, axis, rules::AsShape(c, sizes));
}

// All the margins before the axes, and then all those after them.
Dims PadAmounts(Context& c, int count) {
  if (c.op_version() < 11 && !c.has_input(1)) {
    const Dims amounts =
        c.IntList(c.has_attribute("paddings") ? "paddings" : "pads");
    c.Require(amounts.size() == count,
              "there must be $0 pads, but there are $1", count, amounts.size());
    return amounts;
  }
  const Shape shape = c.input(1).shape();
  c.Require(!shape.ranked() || shape.rank() == 1 ||
                (shape.rank() == 2 && Eq(shape[0], 1)),
            "the pads must be a vector, but have the shape $0", shape);
  return rules::CountedInts(c, 1, count);
}

// The other modes copy from what negative margins leave of the input.
void RequireSource(Context& c, const Shape& shape,
                   const rules::Margins& margins, absl::string_view mode) {
  const Condition is_empty = c.Simplify(rules::IsEmpty(shape));
  const int least = mode == "reflect" ? 2 : 1;
  for (int axis = 0; axis < shape.rank(); ++axis) {
    const Dim before = margins.before[axis];
    const Dim after = margins.after[axis];
    if (DependsOnData(before) || DependsOnData(after)) {
      c.MarkIncomplete();
      continue;
    }
    const Dim kept = shape[axis] + Min(before, 0) + Min(after, 0);
    // Whether the kernel takes an axis that is left empty depends on the mode.
    if (!c.Proves(Ge(kept, 1) || Gt(before, 0) || Gt(after, 0)) ||
        !is_empty.is_false())
      c.MarkIncomplete();
    c.Require(
        (Le(before, 0) && Le(after, 0)) || Ge(kept, least) ||
            (is_empty && Ge(shape[axis], 1)),
        "the mode $0 needs a size of at least $1 at axis $2, but it is $3",
        mode, least, axis, kept);
  }
}

void Pad(Context& c) {
  const Shape shape = c.Ranked(c.WithRankAtLeast(c.input(0).shape(), 1));
  const Dims axes =
      c.has_input(3) ? rules::IntsOrUnranked(c, 3) : FirstAxes(shape.rank());
  if (!axes.is_constant()) {
    c.MarkIncomplete();
    return c.Set(0, Shape::Filled(shape.rank()));
  }
  for (const Dim uses : rules::CountAxes(c, axes, shape.rank()))
    rules::Expect(c, Le(uses, 1), "the axes $0 name one twice", axes);
  const Dims amounts = PadAmounts(c, 2 * axes.size());
  rules::Margins margins = {Dims::Filled(shape.rank(), 0),
                            Dims::Filled(shape.rank(), 0)};
  for (int i = 0; i < axes.size(); ++i) {
    const int axis = c.Axis(axes[i], shape.rank());
    margins.before.Set(axis, amounts[i]);
    margins.after.Set(axis, amounts[axes.size() + i]);
  }
  const Value& input = c.input(0);
  const absl::string_view mode = c.String("mode", "constant");
  Value filler = c.Make(input.dtype, {});
  if (c.has_input(2)) {
    c.Require(Eq(c.input(2).shape().NumElements(), 1),
              "the value must have one element");
  }
  if (mode != "constant") {
    c.Require(mode == "reflect" || mode == "edge" || mode == "wrap",
              "the mode $0 is unknown", mode);
    RequireSource(c, shape, margins, mode);
  } else if (c.has_input(2)) {
    filler = c.input(2);
  } else if (!c.has_attribute("value")) {
    filler = rules::Number(c, input.dtype, 0);
  }
  if (c.ok()) c.Set(0, rules::Pad(c, input, margins, filler));
}

void CenterCropPad(Context& c) {
  Shape shape = c.In(0);
  const Dims axes =
      c.has_attribute("axes") ? c.IntList("axes") : FirstAxes(shape.rank());
  // ONNX Runtime computes it from other operators, which broadcast one size.
  const Dims sizes = c.WithRankAtMost(c.In(1), 1).NumElements() == 1
                         ? Dims::Filled(axes.size(), c.Single(1))
                         : rules::CountedInts(c, 1, axes.size());
  for (int i = 0; i < axes.size(); ++i)
    shape.Set(c.Axis(axes[i], shape.rank()),
              DependsOnData(sizes[i]) ? sizes[i] : Max(sizes[i], 0));
  c.Set(0, shape);
}

constexpr rules::BlockAxes kChannelsFirst = {.height = 2, .channels = 1};

void SpaceToDepth(Context& c) {
  const Dim block = c.Int("blocksize");
  c.Set(0, rules::SpaceToDepth(c, c.input(0), block, kChannelsFirst));
}

void DepthToSpace(Context& c) {
  const Dim block = c.Int("blocksize");
  const Value result =
      rules::DepthToSpace(c, c.input(0), block, kChannelsFirst);
  c.Set(0, c.String("mode", "DCR") == "DCR" ? result : rules::Shuffled(result));
}

void ReverseSequence(Context& c) {
  const int64_t given_batch = c.Int("batch_axis", 1);
  const int64_t given_time = c.Int("time_axis", 0);
  c.Require(given_batch < 2 && given_time < 2 && given_batch != given_time,
            "the batch and the time must be the first two axes");
  const int time_axis = given_time == 0 ? 0 : 1;
  const Value& input = c.input(0);
  const Value& lengths = c.input(1);
  const Value result =
      rules::ReverseSequence(c, input, lengths, 1 - time_axis, time_axis);
  // The kernel leaves a sequence of length 0 unwritten.
  const bool writes_all = c.Proves(Ge(rules::BoundsOf(c, lengths).least, 1));
  c.Set(0, writes_all ? result : c.Make(result.dtype, result.shape()));
  rules::RequireIndices(c, lengths, input.shape()[time_axis] + 1);
}

constexpr ResizeTraits kConcat = {.role = Role::kJoin,
                                  .axes = InOptionOr("axis", 1)};
constexpr ResizeTraits kSplit = {.role = Role::kSplit,
                                 .sizes = InList("split", 1),
                                 .axes = InOptions("axis")};
constexpr ResizeTraits kPad = {.role = Role::kPad,
                               .axes = InList("", 3),
                               .pads = InList("pads", 1),
                               .lists_ends_last = true};

constexpr OpRow kOps[] = {
    {"Transpose", KeepingType<Transpose>, Checks::kAll, kHoldsNoSize},
    {"Concat", KeepingType<Concat>, Checks::kAll, &kConcat},
    {"Split", KeepingType<Split>, Checks::kAll, SizesAt(1), &kSplit},
    {"Pad com.microsoft.Pad", KeepingType<Pad>, Checks::kAll, SizesAt(1, 3),
     &kPad},
    {"CenterCropPad", KeepingType<CenterCropPad>, SizesAt(1)},
    {"SpaceToDepth", SpaceToDepth, Checks::kAll,
     &kResizing<Role::kPlain, Along::kAllButFirst>},
    {"DepthToSpace", DepthToSpace, Checks::kAll,
     &kResizing<Role::kPlain, Along::kAllButFirst>},
    {"ReverseSequence", KeepingType<ReverseSequence>, Checks::kAll},
};

}  // namespace

void LayoutOps(TableSink add) { add(kOnnxDialect, kOps); }

}  // namespace tshape::onnx_ops
