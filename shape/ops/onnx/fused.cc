// The operators of the domain com.microsoft that stand around attention in a
// transformer, and the small ones that fit no other family.

#include <cstdint>
#include <optional>

#include "shape/core/data_type.h"
#include "shape/formats/onnx/dialect.h"
#include "shape/graph/cost_traits.h"
#include "shape/graph/op_traits.h"
#include "shape/graph/resize_traits.h"
#include "shape/infer/context.h"
#include "shape/infer/registry.h"
#include "shape/infer/shape.h"
#include "shape/infer/value.h"
#include "shape/ops/costing.h"
#include "shape/ops/onnx/arguments.h"
#include "shape/ops/onnx/empty_parts.h"
#include "shape/ops/resizing.h"
#include "shape/rules/broadcast.h"
#include "shape/rules/concat.h"
#include "shape/rules/indices.h"
#include "shape/rules/predicates.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"

namespace tshape::onnx_ops {
namespace {

// Requires that the inputs from `first` to `last` are vectors of this width.
void RequireWidths(Context& c, int first, int last, Dim width) {
  for (int index = first; index <= last; ++index) {
    if (c.has_input(index))
      c.Merge(width, c.In(index, 1)[0], "the widths of the data and a weight");
  }
}

void BiasGelu(Context& c) {
  const Shape shape = c.WithRankAtLeast(c.input(0).shape(), 1);
  RequireWidths(c, 1, 1, shape[-1]);
  if (c.has_input(1))
    rules::Expect(c, Ge(shape[-1], 1), "ONNX Runtime crashes on an empty bias");
  c.Set(0, shape);
}

void SkipLayerNormalization(Context& c) {
  c.Set(0, Shape::Unranked());
  const Shape shape = c.WithRankAtMost(c.InAtLeast(0, 2), 3);
  const Shape skip = c.WithRankAtMost(c.InAtLeast(1, 2), shape.rank());
  c.Merge(shape.Slice(-2), skip.Slice(-2),
          "the last two sizes of the input and of the skip");
  // The kernel repeats or cuts the skip to fit any batch.
  if (skip.rank() == 3 && skip[0] != 1) c.NoteUsuallyEqual(shape[0], skip[0]);
  RequireWidths(c, 2, 4, shape[-1]);
  rules::Expect(c, !rules::IsEmpty(shape + skip),
                "ONNX Runtime may crash on an empty input");
  c.Set(0, shape);
  // The kernel for CPUs does not give the mean and the deviation.
  for (const int port : {1, 2})
    c.Set(port, c.Make(DataType::kFloat32, Shape::Unranked()));
  c.Set(3, shape);
}

// Returns the shape of the embeddings. `positions` is the input that numbers
// the tokens, if it is there.
Shape Embed(Context& c, int positions) {
  enum { kIds, kSegments, kWords, kPlaces, kKinds, kGamma, kBeta, kMask };
  Shape ids = c.In(kIds, 2);
  for (const int index : {kSegments, kMask}) {
    if (c.has_input(index))
      ids = c.Merge(ids, c.In(index, 2), "the shapes of the tokens' inputs");
  }
  const Dim width = c.In(kWords, 2)[1];
  for (const int index : {kPlaces, kKinds}) {
    if (c.has_input(index))
      c.Merge(width, c.In(index, 2)[1], "the widths of the tables");
  }
  RequireWidths(c, kGamma, kBeta, width);
  rules::RequireIndices(c, c.input(kIds), c.In(kWords, 2)[0]);
  if (c.has_input(kSegments))
    rules::RequireIndices(c, c.input(kSegments), c.In(kKinds, 2)[0]);
  const Dim places = c.In(kPlaces, 2)[0];
  if (c.has_input(positions)) {
    const Shape given = c.WithRankAtLeast(c.input(positions).shape(), 2);
    if (!given.ranked()) c.MarkIncomplete();
    c.Merge(ids[1], given[1], "the numbers of tokens and of positions");
    rules::BroadcastTo(c, {given[0]}, {ids[0]});
    rules::RequireIndices(c, c.input(positions), places, rules::IsEmpty(ids));
  } else {
    c.Require(Le(ids[1], places) || Eq(ids[0], 0),
              "a table of $0 positions is too short for $1", places, ids[1]);
  }
  rules::Expect(
      c, c.output_count() >= 2,
      "ONNX Runtime may not load a node without the output mask_index");
  c.Set(1, c.Make(DataType::kInt32, {ids[0]}));
  return ids.Append(width);
}

void EmbedLayerNormalization(Context& c) {
  const Value sum = c.Make(c.input(2).dtype, Embed(c, /*positions=*/8));
  c.Set(0, sum);
  c.Set(2, sum);
}

void QuantizedEmbedLayerNormalization(Context& c) {
  c.Set(0, c.Make(DataType::kFloat32, Embed(c, c.input_count())));
}

void GatherBlockQuantized(Context& c) {
  const Value& table = c.input(0);
  Shape shape = c.In(0);
  const int axis = c.Axis(c.Int("gather_axis", 0), shape.rank());
  const int blocked = c.Axis(c.Int("quantize_axis", 1), shape.rank());
  // Each byte holds several elements.
  if (table.dtype == DataType::kUint8) {
    shape.Set(blocked, shape[blocked] * FloorDiv(8, c.Int("bits", 4)));
  } else if (table.dtype == DataType::kUnknown) {
    shape.Set(blocked, Dim::Unknown());
  }
  const Dim block = c.Positive(c.Int("block_size", 128), "the size of a block");
  c.Merge(Shape(shape).Set(blocked, CeilDiv(shape[blocked], block)),
          c.input(2).shape(), "the numbers of blocks and of scales");
  rules::RequireSignedIndices(c, c.input(1), shape[axis]);
  c.Set(0, c.Make(c.input(2).dtype, shape.Slice(0, axis) + c.input(1).shape() +
                                        shape.Slice(axis + 1)));
}

void MixtureOfExperts(Context& c) {
  const Shape shape = c.WithRankAtMost(c.InAtLeast(0, 2), 3);
  c.Merge(Shape{shape.Slice(0, -1).NumElements(), c.In(2, 3)[0]}, c.In(1, 2),
          "the numbers of tokens and experts, and the router's sizes");
  c.Set(0, shape);
}

// These two generate tokens with their subgraphs, which are not followed.
void GreedySearch(Context& c) {
  c.Set(0, c.Make(DataType::kInt32, {c.input(0).shape()[0], c.Single(1)}));
}

void BeamSearch(Context& c) {
  enum { kMaxLength = 1, kReturned = 4 };
  const Shape beams = {c.input(0).shape()[0], c.Single(kReturned)};
  c.Set(0, c.Make(DataType::kInt32, beams + Shape{c.Single(kMaxLength)}));
  c.Set(1, c.Make(DataType::kUnknown, beams));
}

// Requires that the scales and zero points among the inputs, which are all but
// those that `is_data` names, are single numbers.
void RequireSingles(Context& c, auto is_data) {
  for (int index = 0; index < c.input_count(); ++index) {
    if (is_data(index) || !c.has_input(index)) continue;
    RequireScalarLike(c, index);
    ExpectRank(c, index, 0, 0);
  }
}

void QuantizedUnary(Context& c) {
  RequireSingles(c, [](int index) { return index == 0; });
  rules::Expect(c, c.input_count() == 5,
                "ONNX Runtime may crash without the result's zero point");
  c.Set(0, c.input(0).shape());
}

void QuantizedBinary(Context& c) {
  RequireSingles(c, [](int index) { return index == 0 || index == 3; });
  rules::Expect(c, c.has_input(2) && c.has_input(5),
                "ONNX Runtime may not load a node without zero points");
  c.Set(0, rules::Broadcast(c, c.input(0).shape(), c.input(3).shape()));
}

void QuantizedWhere(Context& c) {
  const Shape chosen =
      rules::Broadcast(c, c.input(1).shape(), c.input(4).shape());
  c.Set(0, c.Make(c.input(1).dtype,
                  rules::Broadcast(c, c.input(0).shape(), chosen)));
}

// After the result's scale and zero point come each tensor and its own.
void QuantizedConcat(Context& c) {
  const int count = (c.input_count() - 2) / 3;
  if (!c.Require(count > 0, "there is no tensor to join")) return;
  const auto part_at = [&](int i) -> const Value& {
    return c.input(2 + 3 * i);
  };
  const int64_t axis = c.Int("axis");
  const std::optional<Shape> shape =
      JoinedPastEmptyParts(c, count, part_at, axis);
  c.Set(0, c.Make(c.input(1).dtype,
                  shape ? *shape
                        : rules::Concat(c, count, part_at, axis).shape()));
}

void ExpandDims(Context& c) {
  Shape shape = c.In(0);
  const int axis = c.Axis(c.Single(1), shape.rank() + 1);
  c.Set(0, c.Reshaped(c.input(0), shape.Insert(axis, 1)));
}

void UnfoldTensor(Context& c) {
  Shape shape = c.In(0);
  const int axis = c.Axis(c.Int("dim", -1), shape.rank());
  const Dim size = c.Int("size");
  const Dim step = c.Positive(c.Int("step", 1), "the step");
  c.Require(Ge(shape[axis], size), "a size of $0 has no window of $1",
            shape[axis], size);
  c.Set(0,
        shape.Set(axis, FloorDiv(shape[axis] - size, step) + 1).Append(size));
}

void CropAndResize(Context& c) {
  const Shape boxes = c.Merge(c.In(1, 2), {c.In(2, 1)[0], 4},
                              "the boxes' shape and [indices, 4]");
  const Dims size = c.Vector(3);
  c.Set(0, Shape{boxes[0], c.WithRankAtLeast(c.input(0).shape(), 2)[1], size[0],
                 size[1]});
}

void BifurcationDetector(Context& c) {
  enum { kCurrent = 1, kMatch, kPredicted };
  const Shape tokens = c.input(kCurrent).shape();
  c.Set(0, c.has_input(kPredicted) ? Shape{c.Fresh()} : tokens);
  c.Set(1, c.input(kMatch).shape());
}

void WordConvEmbedding(Context& c) {
  c.Set(0, c.Make(DataType::kFloat32,
                  {c.WithRankAtLeast(c.input(0).shape(), 2)[0],
                   c.WithRankAtLeast(c.input(1).shape(), 4)[0]}));
}

constexpr ResizeTraits kQLinearBinary = {
    .companions = InputsAt(3), .scale = 4, .number = 3};
constexpr ResizeTraits kQLinearSoftmax = {.role = Role::kSoftmax,
                                          .along = Along::kFromListed,
                                          .axes = InOptionOr("axis", -1)};
constexpr ResizeTraits kQLinearConcat = {.along = Along::kListed,
                                         .data = 2,
                                         .companions = ~uint32_t{0},
                                         .axes = InOptions("axis")};

constexpr CostTraits kPackedTableCost =
    CostTraits{.weights =
                   [](Context& c, const Shape&) {
                     const bool is_packed =
                         c.input(0).dtype == DataType::kUint8;
                     return c.In(0).NumElements() *
                            (is_packed ? FloorDiv(8, c.Int("bits", 4)) : 1);
                   },
               .packed = 0}
        .WithSettings(1, 2, 3);

constexpr OpRow kOps[] = {
    {"com.microsoft.Gelu com.microsoft.QuickGelu", "T[s...] -> T[s...]",
     Checks::kAll, Storage::kInPlace, kHoldsNoSize},
    {"com.microsoft.BiasGelu com.microsoft.FastGelu", BiasGelu, Checks::kAll,
     kHoldsNoSize},
    {"com.microsoft.BiasSplitGelu", "T[b,s,h], [h] -> T[b,s,h//2]"},
    {"com.microsoft.BiasAdd", "T[b,s,h], [h], [b,s,h] -> T[b,s,h]"},
    {"com.microsoft.BiasSoftmax", "T[s...] -> T[s...]"},
    {"com.microsoft.BiasDropout", "T[s...] -> T[s...], bool[s...]"},
    {"com.microsoft.SkipLayerNormalization "
     "com.microsoft.SkipSimplifiedLayerNormalization",
     SkipLayerNormalization, Checks::kAll, &kResizingWith<Along::kLast, 1>},
    {"com.microsoft.EmbedLayerNormalization", EmbedLayerNormalization,
     Checks::kAll, &kResizingWith<Along::kAllButFirst, 1, 7, 8>},
    {"com.microsoft.QEmbedLayerNormalization",
     QuantizedEmbedLayerNormalization},
    {"com.microsoft.GatherBlockQuantized", GatherBlockQuantized,
     &kPackedTableCost},
    {"com.microsoft.MoE com.microsoft.QMoE", KeepingType<MixtureOfExperts>,
     &kCostVaries},
    {"com.microsoft.NGramRepeatBlock", "[b,_], T[b,v] -> T[b,v]"},
    {"com.microsoft.GreedySearch com.microsoft.Sampling", GreedySearch,
     SizesAt(1), &kRunsUnseenCode},
    {"com.microsoft.BeamSearch com.microsoft.WhisperBeamSearch", BeamSearch,
     SizesAt(1, 4), &kRunsUnseenCode},

    {"com.microsoft.QLinearSigmoid com.microsoft.QLinearLeakyRelu",
     QuantizedUnary, Checks::kAll, kHoldsNoSize},
    {"com.microsoft.QLinearSoftmax", "T[s...] -> T[s...]", &kQLinearSoftmax},
    {"com.microsoft.QLinearAdd com.microsoft.QLinearMul", QuantizedBinary,
     Checks::kAll, &kQLinearBinary},
    {"com.microsoft.QLinearWhere", QuantizedWhere},
    {"com.microsoft.QLinearConcat", QuantizedConcat, &kQLinearConcat},

    {"com.microsoft.SampleOp", "T[s...] -> T[s...]"},
    {"com.microsoft.BifurcationDetector", BifurcationDetector},
    {"com.microsoft.WordConvEmbedding", WordConvEmbedding, &kCostVaries},
    {"com.microsoft.CDist", "T[m,k], [n,k] -> T[m,n] where k >= 1",
     Checks::kAll, &kProduct},
    {"com.microsoft.Inverse", "T[s...,m,n] -> T[s...,m,n]", &kCostVaries},
    {"com.microsoft.Unique", "T[n] -> T[?u<=n], i64[n], i64[u]", Checks::kAll},
    {"com.microsoft.DynamicTimeWarping", "_ -> i32[2,?]"},
    {"com.microsoft.ExpandDims", KeepingType<ExpandDims>, Storage::kView,
     SizesAt(1)},
    {"com.microsoft.UnfoldTensor", KeepingType<UnfoldTensor>, Checks::kAll},
    {"com.microsoft.CropAndResize", CropAndResize, SizesAt(3)},
};

}  // namespace

void FusedOps(TableSink add) { add(kOnnxDialect, kOps); }

}  // namespace tshape::onnx_ops
