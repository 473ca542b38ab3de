// Operators that reorder or pad elements.

#include <algorithm>
#include <cstdint>

#include "absl/strings/match.h"
#include "absl/strings/string_view.h"
#include "shape/formats/tensorflow/dialect.h"
#include "shape/graph/op_traits.h"
#include "shape/infer/context.h"
#include "shape/infer/registry.h"
#include "shape/infer/shape.h"
#include "shape/infer/value.h"
#include "shape/ops/tf/compilers.h"
#include "shape/ops/tf/operands.h"
#include "shape/rules/blocks.h"
#include "shape/rules/extremes.h"
#include "shape/rules/pad.h"
#include "shape/rules/permute.h"
#include "shape/rules/predicates.h"
#include "shape/rules/rearrange.h"
#include "shape/rules/repeat.h"
#include "shape/rules/size_operands.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"

namespace tshape::tf_ops {
namespace {

void Transpose(Context& c) {
  Value input = c.input(0);
  const Dims order = rules::VectorPerAxis(c, 1, input);
  c.Set(0, rules::Transpose(c, input, order, /*may_repeat=*/false));
  for (const Dim axis : order) {
    if (axis.is_constant())
      rules::Expect(c, Ge(axis, 0), "TensorFlow 2.19 may crash on the axis $0",
                    axis);
  }
}

void InvertPermutation(Context& c) {
  c.Set(0, c.In(0, 1));
  const Dims order = c.Elements(c.input(0)).value_or(Dims::Unranked());
  if (!order.is_constant()) return c.MarkIncomplete();
  Dims inverse = Dims::Filled(order.size());
  for (int i = 0; i < order.size(); ++i)
    inverse.Set(c.NonNegative(order[i], "an index").value(), i);
  c.Require(inverse.is_constant(), "$0 is not a permutation", order);
  c.Set(0, c.Make(c.input(0).dtype, {order.size()}, inverse));
}

// The kernels pass a scalar on unchecked, though TensorFlow may not load it.
void PassScalar(Context& c) {
  c.MarkIncomplete();
  c.Set(0, c.input(0));
}

// The kernels are built for no more axes.
constexpr int kMostReversedAxes = 8;

void Reverse(Context& c) {
  Value input = c.input(0);
  if (input.rank == 0) return PassScalar(c);
  NoteLaxRank(c, 0, 1, kMostReversedAxes);
  c.Set(0, rules::Shuffled(input));
  // A scalar takes any flags, so they do not tell the rank.
  c.Positive(c.In(0)[0], "the first size");
  const Dims flags = rules::VectorPerAxis(c, 1, input);
  c.Set(0, rules::Reverse(c, input, flags));
}

void ReverseV2(Context& c) {
  const Value& input = c.input(0);
  if (input.rank == 0) return PassScalar(c);
  NoteLaxRank(c, 0, 1, kMostReversedAxes);
  c.Set(0, rules::Shuffled(input));
  const Shape shape = c.In(0);
  NoteLaxRank(c, 1, 1, 1);
  const Dims axes = c.Ints(1);
  Condition is_valid = c.input(1).rank == 1;
  Dims flags = Dims::Filled(shape.rank(), 0);
  for (const Dim axis : axes) {
    const int64_t index = c.Known(axis);
    is_valid = is_valid && Condition(flags[index] == 0);
    flags.Set(index, 1);
  }
  c.Require(is_valid || rules::IsEmpty(shape),
            "$0 is not a vector of distinct axes of $1", axes, shape);
  // The importer checks them of an empty tensor too.
  if (!is_valid.is_true()) c.MarkIncomplete();
  c.Set(0, rules::Reverse(c, input, flags));
}

void ReverseSequence(Context& c) {
  const int64_t step_axis = c.Int("seq_dim");
  const Value result = rules::ReverseSequence(c, c.input(0), c.input(1),
                                              c.Int("batch_dim", 0), step_axis);
  const Dim steps = result.shape()[step_axis];
  const Extremes ends = rules::BoundsOf(c, c.input(1));
  if (!c.Proves(Ge(ends.least, 0) && Le(ends.greatest, steps))) {
    for (const Dim length : c.ElementsToCheck(c.input(1)).value_or(Dims())) {
      c.Require(Ge(length, 0) && Le(length, steps),
                "the length $0 is out of range for $1 steps", length, steps);
    }
  }
  c.Set(0, result);
}

void Roll(Context& c) {
  const Value& input = c.input(0);
  c.Set(0, rules::Shuffled(input));
  c.WithRankAtMost(c.Merge(c.input(1).shape(), c.input(2).shape(),
                           "the shifts and the axes"),
                   1);
  const Shape shape = c.InAtLeast(0, 1);
  const Dims shifts = c.Ints(1);
  const Dims axes = c.Ints(2);
  Dims totals = Dims::Filled(shape.rank(), 0);
  for (int i = 0; i < axes.size(); ++i) {
    const int axis = c.Axis(axes[i], shape.rank());
    totals.Set(axis, totals[axis] + shifts[i]);
  }
  c.Set(0, rules::RearrangeAll(c, input, shape, [&](Dims& index) {
          for (int axis = 0; axis < shape.rank(); ++axis)
            index.Set(axis, Mod(index[axis] - totals[axis], shape[axis]));
        }));
}

rules::Margins Paddings(Context& c, Value& input) {
  rules::Margins margins = rules::MarginsPerAxis(c, 1, input);
  rules::RequireNonNegative(c, margins);
  return margins;
}

void Pad(Context& c) {
  Value input = c.input(0);
  const rules::Margins margins = Paddings(c, input);
  if (c.has_input(2)) c.In(2, 0);
  c.Set(0, rules::Pad(
               c, input, margins,
               c.has_input(2) ? c.input(2) : rules::Number(c, input.dtype, 0)));
}

// Returns whether the mirror repeats the edge.
bool RequireMirror(Context& c, const Shape& shape,
                   const rules::Margins& margins) {
  const absl::string_view mode = c.String("mode");
  const bool repeats_edge = mode == "SYMMETRIC";
  c.Require(repeats_edge || mode == "REFLECT", "the mode $0 is unknown", mode);
  c.Require(rules::CanMirror(shape, margins, repeats_edge),
            "$0 is too small to mirror by $1 and $2", shape, margins.before,
            margins.after);
  return repeats_edge;
}

void MirrorPad(Context& c) {
  Value input = c.input(0);
  const rules::Margins margins = Paddings(c, input);
  c.Set(0, rules::MirrorPad(c, input, margins,
                            RequireMirror(c, input.shape(), margins)));
}

void MirrorPadGrad(Context& c) {
  Value input = c.input(0);
  const rules::Margins margins = Paddings(c, input);
  Shape shape = input.shape();
  for (int axis = 0; axis < shape.rank(); ++axis) {
    const Dim size = shape[axis] - margins.before[axis] - margins.after[axis];
    shape.Set(axis, c.Positive(size, "the size without its padding"));
  }
  RequireMirror(c, shape, margins);
  c.Set(0, shape);
}

Dim BlockSize(Context& c) {
  const int64_t size = c.Int("block_size");
  c.Require(size >= 2, "the block size must be 2 or more, but is $0", size);
  return size;
}

// The older form has a square block as an attribute, in place of input 1.
template <auto kMove>
void MoveBatch(Context& c) {
  Value input = c.input(0);
  const bool is_square = c.input_count() == 2;
  if (is_square) input = c.Reshaped(input, c.In(0, 4));
  c.Set(0, Shape::Filled(input.rank));
  // The importer needs to know how long the block is.
  if (!is_square && !c.IsConstant(1)) c.MarkIncomplete();
  const Dims block = is_square ? Dims::Filled(2, BlockSize(c)) : c.Vector(1);
  const rules::Margins margins = rules::MarginsOf(c, -1, block.size());
  rules::RequireNonNegative(c, margins);
  c.Set(0, kMove(c, input, block, margins));
}

template <auto kMove>
void MoveDepth(Context& c) {
  const absl::string_view format = c.String("data_format", "NHWC");
  rules::BlockAxes axes;
  if (format == "NCHW_VECT_C") {
    axes = {.rank = 5, .height = 2, .channels = 1};
    c.Require(Eq(c.In(0, 5)[4], 4), "the last size must be 4 in $0", format);
  } else if (format != "NHWC") {
    axes = {.height = 2, .channels = 1};
    c.Require(format == "NCHW", "the data format $0 is unknown", format);
  }
  c.Set(0, kMove(c, c.input(0), BlockSize(c), axes));
}

struct Formats {
  absl::string_view from;
  absl::string_view to;
};

Formats FormatsOf(Context& c) {
  const absl::string_view from = c.String("src_format", "NHWC");
  const absl::string_view to = c.String("dst_format", "NCHW");
  const auto is_unique = [&](char axis) {
    return std::ranges::count(from, axis) == 1;
  };
  c.Require((from.size() == 4 || from.size() == 5) &&
                std::ranges::all_of(from, is_unique) &&
                std::ranges::is_permutation(from, to),
            "$0 and $1 must name the same 4 or 5 axes", from, to);
  return c.ok() ? Formats{from, to} : Formats{};
}

void DataFormatDimMap(Context& c) {
  const Formats formats = FormatsOf(c);
  const int64_t rank = static_cast<int64_t>(formats.from.size());
  Dims axes;
  for (const Dim axis : c.Elements(c.input(0)).value_or(Dims())) {
    axes.Append(c.ok() && Ge(axis, -rank).is_true() && axis.is_constant()
                    ? static_cast<int64_t>(formats.to.find(
                          formats.from[Mod(axis, rank).value()]))
                    : Dim::Unknown());
  }
  c.Set(0, c.Make(c.input(0).dtype, c.input(0).shape(), axes));
}

void DataFormatVecPermute(Context& c) {
  const Formats formats = FormatsOf(c);
  c.Set(0, rules::Shuffled(c.input(0)));
  const Shape shape = c.WithRankAtMost(c.InAtLeast(0, 1), 2);
  const int64_t rank = static_cast<int64_t>(formats.from.size());
  c.Require(Eq(shape[0], rank) || Eq(shape[0], rank - 2),
            "the first size must be $0 or $1", rank, rank - 2);
  if (shape.rank() == 2) c.Require(Eq(shape[1], 2), "the last size must be 2");
  // A short vector is for the spatial axes alone.
  const absl::string_view spatial = rank == 4 ? "HW" : "DHW";
  const auto listed = [&](absl::string_view format) {
    Dims names;
    for (const char name : format) {
      if (shape[0] != rank - 2 || absl::StrContains(spatial, name))
        names.Append(name);
    }
    return names;
  };
  const Dims from = listed(formats.from);
  const Dims to = listed(formats.to);
  c.Require(from.size() >= rank - 2, "the formats must have the axes $0",
            spatial);
  c.Set(0, rules::RearrangeAll(c, c.input(0), shape, [&](Dims& index) {
          index.Set(
              0, std::ranges::find(from, to[index[0].value()]) - from.begin());
        }));
}

constexpr OpRow kOps[] = {
    {"Transpose ConjugateTranspose", Transpose, Checks::kAll, SizesAt(1)},
    {"InvertPermutation", InvertPermutation, Checks::kAll},
    {"Reverse", Reverse, Checks::kAll},
    {"ReverseV2", ReverseV2, Checks::kAll},
    {"ReverseSequence", ReverseSequence, Checks::kAll},
    {"Roll", Roll, Checks::kAll},
    {"Pad PadV2", Pad, Checks::kAll, SizesAt(1), &kXlaNeedsSizes},
    {"MirrorPad", MirrorPad, Checks::kAll, SizesAt(1), &kXlaNeedsSizes},
    {"MirrorPadGrad", MirrorPadGrad, Checks::kAll, SizesAt(1)},
    {"SpaceToBatch", MoveBatch<rules::SpaceToBatch>, Checks::kAll, SizesAt(1)},
    {"SpaceToBatchND", MoveBatch<rules::SpaceToBatch>, Checks::kAll,
     SizesAt(1, 2)},
    {"BatchToSpace", MoveBatch<rules::BatchToSpace>, Checks::kAll, SizesAt(1)},
    {"BatchToSpaceND", MoveBatch<rules::BatchToSpace>, Checks::kAll,
     SizesAt(1, 2)},
    {"SpaceToDepth", MoveDepth<rules::SpaceToDepth>, Checks::kAll},
    {"DepthToSpace", MoveDepth<rules::DepthToSpace>, Checks::kAll},
    {"DataFormatDimMap", DataFormatDimMap, Checks::kAll},
    {"DataFormatVecPermute", DataFormatVecPermute, Checks::kAll},
};

}  // namespace

void LayoutOps(TableSink add) { add(kTensorFlowDialect, kOps); }

}  // namespace tshape::tf_ops
