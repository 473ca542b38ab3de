// Operators that reorder or pad elements.

#include <algorithm>
#include <cstdint>

#include "absl/strings/string_view.h"
#include "shape/core/data_type.h"
#include "shape/formats/tflite/dialect.h"
#include "shape/graph/op_traits.h"
#include "shape/graph/resize_traits.h"
#include "shape/infer/context.h"
#include "shape/infer/registry.h"
#include "shape/infer/shape.h"
#include "shape/infer/value.h"
#include "shape/ops/resizing.h"
#include "shape/ops/tflite/versions.h"
#include "shape/rules/blocks.h"
#include "shape/rules/pad.h"
#include "shape/rules/permute.h"
#include "shape/rules/predicates.h"
#include "shape/rules/repeat.h"
#include "shape/rules/size_operands.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"

namespace tshape::tflite_ops {
namespace {

void Transpose(Context& c) {
  Value input = c.input(0);
  const Dims order = rules::VectorPerAxis(c, 1, input);
  // The reference kernel does not copy a scalar, and the ordinary one crashes.
  if (input.rank == 0) {
    input = input.WithoutElements();
    c.MarkIncomplete();
  }
  c.Set(0, rules::Transpose(c, input, order, /*may_repeat=*/true));
}

void Reverse(Context& c) {
  const Value& input = c.input(0);
  c.Set(0, rules::Shuffled(input));
  const Dims axes = c.Vector(1);
  c.Require(!axes.empty(), "the kernel crashes without an axis");
  const Dims counts = rules::CountAxes(c, axes, c.In(0).rank());
  if (!counts.is_constant()) return c.MarkIncomplete();
  int runs = 0;
  int end = 0;
  for (int axis = 0; axis < counts.size(); ++axis) {
    if (counts[axis] == 0) continue;
    if (axis == 0 || counts[axis - 1] == 0) ++runs;
    end = axis + 1;
  }
  c.Require(std::ranges::count(counts, 1) == axes.size(),
            "the axes $0 must be distinct", axes);
  rules::Expect(c, runs <= 1,
                "no kernel reverses the axes $0, which are not adjacent", axes);
  rules::RequireSource(c, 0, input.shape().Slice(0, end));
  c.Set(0, rules::Reverse(c, input, counts));
}

void ReverseSequence(Context& c) {
  const int64_t step_axis = c.Int("seq_dim", 0);
  const Value result = rules::ReverseSequence(c, c.input(0), c.input(1),
                                              c.Int("batch_dim", 0), step_axis);
  // The kernel checks the first length alone, even if there is none.
  rules::RequireSource(c, 1, {});
  const Dims lengths = c.ElementsToCheck(c.input(1)).value_or(Dims());
  const Dim steps = result.shape()[step_axis];
  constexpr absl::string_view kTooLong = "the length $0 is more than $1 steps";
  if (!lengths.empty())
    c.Require(Le(lengths[0], steps), kTooLong, lengths[0], steps);
  for (const Dim length : lengths) {
    if (!length.is_unknown())
      rules::Expect(c, Le(length, steps), kTooLong, length, steps);
  }
  c.Set(0, result);
}

void Pad(Context& c) {
  Value input = c.input(0);
  if (c.input(1).rank > 2) {
    c.Warn("the paddings $0 are no matrix", c.In(1));
    c.MarkIncomplete();
    return c.Set(0, Shape::Filled(c.In(0).rank()));
  }
  const rules::Margins margins = rules::MarginsPerAxis(c, 1, input);
  rules::RequireNonNegative(c, margins);
  Value filler;
  if (c.has_input(2)) {
    filler = c.input(2);
    c.Require(Eq(filler.shape().NumElements(), 1),
              "the padding value must have one element");
  } else if (BitWidth(input.dtype) >= 32) {
    // Narrower types are padded with their zero point.
    filler = rules::Number(c, input.dtype, 0);
  }
  c.Set(0, rules::Pad(c, input, margins, filler));
}

void MirrorPad(Context& c) {
  Value input = c.input(0);
  const rules::Margins margins = rules::MarginsPerAxis(c, 1, input);
  const bool repeats_edge = c.String("mode", "REFLECT") == "SYMMETRIC";
  const Condition fits = rules::CanMirror(input.shape(), margins, repeats_edge);
  const Value result =
      rules::MirrorPad(c, c.Proves(!fits) ? input.WithoutElements() : input,
                       margins, repeats_edge);
  rules::RequireSource(c, 0, result.shape());
  rules::Expect(c, fits, "$0 is too small to mirror by $1 and $2",
                input.shape(), margins.before, margins.after);
  c.Set(0, result);
}

void Dilate(Context& c) {
  Value input = c.input(0);
  const Dims dilations = rules::VectorPerAxis(c, 1, input);
  c.WithRankAtLeast(input.shape(), 1);
  NeedLiteRtAboveRank(c, input.rank, 6, "2.1.6");
  rules::Expect(c, !rules::IsEmpty(input.shape()),
                "the kernel may crash on the empty $0", input.shape());
  rules::Expect(c, !rules::IsEmpty(c.input(2).shape()),
                "the padding value is empty");
  c.Set(0, rules::Dilate(c, input, dilations, c.input(2)));
}

// Blocks cover every axis between the batch and the channels.
template <auto kMove, bool kCrops>
void MoveBatch(Context& c) {
  const Dims block = c.Vector(1);
  const Shape shape = c.WithRankAtLeast(c.In(0, block.size() + 2), 3);
  const rules::Margins margins = rules::MarginsOf(c, 2, block.size());
  if (kCrops) rules::RequireNonNegative(c, margins);
  c.Set(0, kMove(c, c.Reshaped(c.input(0), shape), block, margins));
}

template <auto kMove>
void MoveDepth(Context& c) {
  c.Set(0, kMove(c, c.input(0), c.Int("block_size", 0), {}));
}

constexpr ResizeTraits kPad = {.role = Role::kPad, .pads = InInput(1)};
constexpr ResizeTraits kSpaceToBatch = {.role = Role::kToBatch,
                                        .along = Along::kAllButFirst,
                                        .pads = InInput(2),
                                        .window = InInput(1)};
constexpr ResizeTraits kBatchToSpace = {
    .role = Role::kFromBatch, .along = Along::kAllButFirst, .pads = InInput(2)};

constexpr OpRow kOps[] = {
    {"TRANSPOSE", Transpose, Checks::kAll, SizesAt(1), kHoldsNoSize},
    {"REVERSE_V2", Reverse, Checks::kAll, &kResizingOnAxes<Role::kPlain>},
    {"REVERSE_SEQUENCE", ReverseSequence, Checks::kAll},
    {"PAD PADV2", Pad, Checks::kAll, SizesAt(1), &kPad},
    {"MIRROR_PAD", MirrorPad, Checks::kAll, SizesAt(1), &kPad},
    {"DILATE", Dilate, Checks::kAll, SizesAt(1), Prepare::kLiteral},
    {"SPACE_TO_BATCH_ND", MoveBatch<rules::SpaceToBatch, false>, Checks::kAll,
     SizesAt(1, 2), &kSpaceToBatch},
    {"BATCH_TO_SPACE_ND", MoveBatch<rules::BatchToSpace, true>, Checks::kAll,
     SizesAt(1, 2), &kBatchToSpace},
    {"SPACE_TO_DEPTH", MoveDepth<rules::SpaceToDepth>, Checks::kAll,
     &kResizing<Role::kPlain, Along::kAllButFirst>},
    {"DEPTH_TO_SPACE", MoveDepth<rules::DepthToSpace>, Checks::kAll,
     &kResizing<Role::kPlain, Along::kAllButFirst>},
};

}  // namespace

void LayoutOps(TableSink add) { add(kTfLiteDialect, kOps); }

}  // namespace tshape::tflite_ops
