#include "shape/ops/tf/quantization.h"

#include <cstdint>
#include <optional>

#include "shape/infer/context.h"
#include "shape/infer/registry.h"
#include "shape/infer/shape.h"
#include "shape/infer/signature.h"
#include "shape/rules/broadcast.h"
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
  if (c.Bool("range_given")) RequireRanges(c, 1, 2, slices.value_or(1));
  c.Set(0, input);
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
  if (!slices) ApplySignature(c, "_, _, [], [] ->");
  c.SetAll(slices ? Shape{RequireRangeVectors(c, 2, *slices)} : Shape());
  c.Set(0, input);
}

// The kernels repeat one operand over the other, and implement no more of
// broadcasting.
void QuantizedArithmetic(Context& c) {
  ApplySignature(c, "_, _, []* ->");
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

constexpr OpBinding kOps[] = {
    {"QuantizeV2", QuantizeV2},
    {"Dequantize", Dequantize},
    {"Requantize QuantizeDownAndShrinkRange QuantizedRelu QuantizedRelu6 "
     "QuantizedReluX",
     "s, []* -> s, [], []"},
    {"RequantizePerChannel", "s -> s, [], []"},
    {"RequantizationRange", "_, low, high -> [], [] where low >= 1, high >= 1"},
    {"RequantizationRangePerChannel", "-> [], []"},

    {"QuantizeAndDequantize FakeQuantWithMinMaxArgs FakeQuantWithMinMaxVars",
     "s, []* -> s"},
    {"QuantizeAndDequantizeV2 QuantizeAndDequantizeV4", QuantizeAndDequantize},
    {"QuantizeAndDequantizeV3", QuantizeAndDequantizeV3},
    {"QuantizeAndDequantizeV4Grad", QuantizeAndDequantizeV4Grad},
    {"FakeQuantWithMinMaxArgsGradient FakeQuantWithMinMaxVarsGradient",
     "s, s, []* -> s, []*"},
    {"FakeQuantWithMinMaxVarsPerChannel", "[s...,c], [c], [c] -> [s...,c]"},
    {"FakeQuantWithMinMaxVarsPerChannelGradient",
     "[s...,c], [s...,c], [c], [c] -> [s...,c], [c], [c]"},

    {"QuantizedAdd QuantizedMul", QuantizedArithmetic},
    {"QuantizedBiasAdd",
     "[s...,n,c], [c], []* -> [s...,n,c], [], [] where c >= 1"},
    {"QuantizedBatchNormWithGlobalNormalization", QuantizedBatchNorm},
    {"QuantizedInstanceNorm", "[b,h,w,c], [], [] -> [b,h,w,c], [], []"},
};

}  // namespace

OpTable QuantizationOps() { return kOps; }

}  // namespace tshape::tf_ops
