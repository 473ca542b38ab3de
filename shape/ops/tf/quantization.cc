// Quantizing, real or pretended, and arithmetic on tensors with ranges.

#include <cstdint>
#include <optional>

#include "absl/strings/match.h"
#include "shape/formats/tensorflow/dialect.h"
#include "shape/infer/context.h"
#include "shape/infer/registry.h"
#include "shape/infer/shape.h"
#include "shape/ops/costing.h"
#include "shape/ops/tf/operands.h"
#include "shape/rule_language/text_rule.h"
#include "shape/rules/broadcast.h"
#include "shape/rules/concat.h"
#include "shape/rules/matmul.h"
#include "shape/rules/reshape.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"

namespace tshape::tf_ops {
namespace {

constexpr int kWholeTensor = -1;

// The size along the node's axis, or nothing if one range covers the tensor.
std::optional<Dim> SliceCount(Context& c, const Shape& input) {
  const int64_t axis = c.Int("axis");
  if (axis <= kWholeTensor) return std::nullopt;
  if (!input.ranked()) c.MarkIncomplete();
  c.Require(!input.ranked() || axis < input.rank(),
            "axis $0 is out of range for rank $1", axis, input.rank());
  return input[axis];
}

// The `count` inputs from `first` on are ends of ranges, each of this many
// numbers in any shape.
void RequireRanges(Context& c, int first, int count, Dim slices = 1) {
  for (int index = first; index < first + count; ++index) {
    const Dim actual = c.input(index).shape().NumElements();
    c.Require(Eq(actual, slices), "input $0 must have $1 elements, not $2",
              index, slices, actual);
    const int rank = c.Int("axis", kWholeTensor) > kWholeTensor ? 1 : 0;
    NoteLaxRank(c, index, rank, rank);
  }
}

// Inputs `first` and the next are a minimum and a maximum for each slice.
// Returns the number of slices.
Dim RequireRangeVectors(Context& c, int first, Dim slices) {
  for (const int index : {first, first + 1}) {
    slices = c.Merge(slices, c.In(index, 1)[0],
                     "the numbers of slices and of their ranges");
  }
  return slices;
}

// The first output, and a range for it.
void SetRanged(Context& c, const Shape& shape) {
  c.SetAll({});
  c.Set(0, shape);
}

// A single slice has a scalar range, even along an axis.
void QuantizeV2(Context& c) {
  const Shape input = c.input(0).shape();
  const std::optional<Dim> along_axis = SliceCount(c, input);
  if (!along_axis) RequireRanges(c, 1, 2);
  const Dim slices = along_axis ? RequireRangeVectors(c, 1, *along_axis) : 1;
  if (c.Proves(Eq(slices, 1))) c.SetAll({});
  if (c.Proves(Ne(slices, 1))) c.SetAll({slices});
  c.Set(0, input);
}

void Dequantize(Context& c) {
  const Shape input = c.input(0).shape();
  RequireRanges(c, 1, 2, SliceCount(c, input).value_or(1));
  c.Set(0, input);
}

void QuantizeAndDequantize(Context& c) {
  const Shape input = c.input(0).shape();
  const std::optional<Dim> slices = SliceCount(c, input);
  c.Set(0, input);
  for (const int index : {1, 2})
    NoteLaxRank(c, index, slices ? 1 : 0, slices ? 1 : 0);
  // Some kernels of 2.19 refuse any range that is no scalar, and the importer
  // checks even one that is not used.
  if (slices) c.MarkIncomplete();
  if (!c.Bool("range_given")) return;
  if (slices) {
    RequireRangeVectors(c, 1, *slices);
  } else {
    RequireRanges(c, 1, 2);
  }
}

void QuantizeAndDequantizeV2(Context& c) {
  c.Require(c.Int("axis") >= kWholeTensor, "axis $0 is out of range",
            c.Int("axis"));
  QuantizeAndDequantize(c);
}

void QuantizeAndDequantizeV3(Context& c) {
  c.WithRankAtLeast(c.input(0).shape(), 1);
  c.In(3, 0);
  QuantizeAndDequantize(c);
}

void QuantizeAndDequantizeV4Grad(Context& c) {
  const Shape input = c.Merge(c.input(1).shape(), c.input(0).shape(),
                              "the shapes of the input and of the gradient");
  const std::optional<Dim> slices = SliceCount(c, input);
  if (!slices) ApplyTextRule(c, "_, _, [], [] ->");
  c.SetAll(slices ? Shape{RequireRangeVectors(c, 2, *slices)} : Shape());
  c.Set(0, input);
}

// The CPU kernels implement only a part of broadcasting.
void QuantizedArithmetic(Context& c) {
  ApplyTextRule(c, "_, _, []* ->");
  SetRanged(c, rules::Broadcast(c, c.input(0).shape(), c.input(1).shape()));
}

// The input and four vectors each come with a range.
void QuantizedBatchNorm(Context& c) {
  constexpr int kOperands = 5;
  const Shape input = c.In(0, 4);
  for (int operand = 0; operand < kOperands; ++operand) {
    RequireRanges(c, 3 * operand + 1, 2);
    if (operand == 0) continue;
    c.Merge(input[3], c.In(3 * operand, 1)[0],
            "the channels and the length of a vector");
  }
  c.Require(Ge(input[3], 2), "the kernel needs 2 channels or more");
  SetRanged(c, input);
}

void SetMatrixProduct(Context& c) {
  const Shape a = c.In(0, 2);
  const Shape b = c.In(1, 2);
  const bool transpose_a = c.Bool("transpose_a");
  SetRanged(c, rules::MatMul(c, a, b, transpose_a, c.Bool("transpose_b")));
}

void QuantizedMatMul(Context& c) {
  RequireRanges(c, 2, 4);
  SetMatrixProduct(c);
}

// Only oneDNN has kernels for these, and their ranges may be per channel.
void QuantizedMatMulWithBias(Context& c) {
  c.MarkIncomplete();
  SetMatrixProduct(c);
  if (absl::EndsWith(c.op_name(), "Requantize") ||
      (c.has_input(5) && c.input(5).shape().NumElements() == 1)) {
    return;
  }
  c.Set(1, Shape::Unranked());
  c.Set(2, Shape::Unranked());
}

// The axis comes before or after the tensors, and their ranges come last.
template <bool kAxisIsFirst>
void QuantizedConcat(Context& c) {
  const int count = c.input_count() / 3;
  RequireRanges(c, count + 1, 2 * count);
  const Dim axis = c.Scalar(kAxisIsFirst ? 0 : count);
  if (kAxisIsFirst) c.NonNegative(axis, "the axis");
  SetRanged(c, rules::Concat(c, kAxisIsFirst ? 1 : 0, count, axis).shape());
}

void QuantizedReshape(Context& c) {
  RequireRanges(c, 2, 2);
  c.WithRankAtMost(c.input(1).shape(), 1);
  // The ranges are scalars even if the rule gives up on the shape.
  SetRanged(c, Shape::Unranked());
  c.Set(0, rules::Reshape(c, c.input(0), c.Ints(1)).shape());
}

constexpr OpRow kOps[] = {
    {"QuantizeV2", QuantizeV2, &kScalesFollow},
    {"Dequantize", Dequantize, Checks::kAll, &kScalesFollow},
    {"Requantize QuantizeDownAndShrinkRange QuantizedRelu QuantizedRelu6",
     "s, []* -> s, [], []", Checks::kAll},
    {"QuantizedReluX", "s, []* -> s, [], []"},
    {"RequantizePerChannel", "s -> s, [], []"},
    {"RequantizationRange", "_, low, high -> [], [] where low >= 1, high >= 1"},
    {"RequantizationRangePerChannel", "-> [], []"},

    {"QuantizeAndDequantize FakeQuantWithMinMaxArgs FakeQuantWithMinMaxVars",
     "s, []* -> s", Checks::kAll},
    {"QuantizeAndDequantizeV2 QuantizeAndDequantizeV4", QuantizeAndDequantizeV2,
     Checks::kAll, &kScalesFollow},
    {"QuantizeAndDequantizeV3", QuantizeAndDequantizeV3, &kScalesFollow},
    {"QuantizeAndDequantizeV4Grad", QuantizeAndDequantizeV4Grad, Checks::kAll},
    {"FakeQuantWithMinMaxArgsGradient FakeQuantWithMinMaxVarsGradient",
     "s, s, []* -> s, []*", Checks::kAll},
    {"FakeQuantWithMinMaxVarsPerChannel", "[s...,c], [c], [c] -> [s...,c]",
     Checks::kAll, &kScalesFollow},
    {"FakeQuantWithMinMaxVarsPerChannelGradient",
     "[s...,c], [s...,c], [c], [c] -> [s...,c], [c], [c]", Checks::kAll},

    {"QuantizedAdd QuantizedMul", QuantizedArithmetic},
    {"QuantizedMatMul", QuantizedMatMul, &kProductByTransposeA},
    {"QuantizedMatMulWithBias QuantizedMatMulWithBiasAndDequantize "
     "QuantizedMatMulWithBiasAndRelu "
     "QuantizedMatMulWithBiasAndReluAndRequantize "
     "QuantizedMatMulWithBiasAndRequantize",
     QuantizedMatMulWithBias, &kProductByTransposeA},
    {"QuantizedConcat", QuantizedConcat<true>},
    {"QuantizedConcatV2", QuantizedConcat<false>},
    {"QuantizedReshape", QuantizedReshape, Checks::kAll},
    {"QuantizedBiasAdd",
     "[s...,n,c], [c], []* -> [s...,n,c], [], [] where c >= 1", Checks::kAll},
    {"QuantizedBatchNormWithGlobalNormalization", QuantizedBatchNorm,
     Checks::kAll},
    {"QuantizedInstanceNorm",
     "[b,h,w,c], [], [] -> [b,h,w,c], [], [] where c >= 1"},
};

}  // namespace

void QuantizationOps(TableSink add) { add(kTensorFlowDialect, kOps); }

}  // namespace tshape::tf_ops
