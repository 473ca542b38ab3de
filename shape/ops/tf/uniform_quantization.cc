// Operators on tensors with scales and zero points.

#include <cstdint>

#include "absl/strings/match.h"
#include "shape/formats/tensorflow/dialect.h"
#include "shape/graph/cost_traits.h"
#include "shape/infer/context.h"
#include "shape/infer/registry.h"
#include "shape/infer/shape.h"
#include "shape/ops/costing.h"
#include "shape/ops/tf/xla_message.h"
#include "shape/rules/broadcast.h"
#include "shape/rules/hlo_window.h"
#include "shape/rules/matmul.h"
#include "shape/rules/multiply_adds.h"
#include "shape/rules/predicates.h"
#include "shape/rules/window.h"
#include "shape/symbolic/condition.h"

namespace tshape::tf_ops {
namespace {

constexpr int kWholeTensor = -1;

// Inputs `first` and the next are scales and zero points: scalars, or one for
// each place along `axis`. Returns their shape.
Shape Parameters(Context& c, const Shape& data, int first, int64_t axis) {
  if (!data.ranked() && axis != kWholeTensor) c.MarkIncomplete();
  c.Require(axis >= kWholeTensor && (!data.ranked() || axis < data.rank()),
            "the quantization axis $0 is out of range for $1", axis, data);
  Shape shape = axis == kWholeTensor ? Shape() : Shape{data[axis]};
  for (const int index : {first, first + 1}) {
    shape = c.Merge(shape, c.input(index).shape(),
                    "the expected and actual shapes of scales or zero points");
  }
  return shape;
}

void Quantize(Context& c) {
  const Shape input = c.input(0).shape();
  Parameters(c, input, 1, c.Int("quantization_axis"));
  c.Set(0, input);
}

void Requantize(Context& c) {
  const Shape input = c.input(0).shape();
  Parameters(c, input, 1, c.Int("input_quantization_axis"));
  Parameters(c, input, 3, c.Int("output_quantization_axis"));
  c.Set(0, input);
}

void ClipByValue(Context& c) {
  const Shape input = c.input(0).shape();
  const Shape scales = Parameters(c, input, 3, c.Int("quantization_axis"));
  for (const int index : {1, 2})
    c.Merge(scales, c.input(index).shape(), "the shapes of scales and bounds");
  c.Set(0, input);
}

void Add(Context& c) {
  const Shape lhs = c.input(0).shape();
  const Shape rhs = c.input(1).shape();
  const Shape sum = rules::Broadcast(c, lhs, rhs);
  Parameters(c, lhs, 2, c.Int("lhs_quantization_axis"));
  Parameters(c, rhs, 4, c.Int("rhs_quantization_axis"));
  Parameters(c, sum, 6, c.Int("output_quantization_axis"));
  c.Set(0, sum);
}

// A hybrid operator has floats on the left, and parameters for the right alone.
bool IsHybrid(Context& c) { return absl::EndsWith(c.op_name(), "Hybrid"); }

// The ranks of the scales decide the axes, whatever the attributes say.
void Dot(Context& c) {
  const Shape lhs = c.In(0, 2);
  const Shape rhs = c.In(1, 2);
  const Shape product = rules::MatMul(c, lhs, rhs, /*transpose_a=*/false,
                                      /*transpose_b=*/false);
  c.Set(0, product);
  const auto check = [&](const Shape& data, int first) {
    Parameters(c, data, first, c.In(first).empty() ? kWholeTensor : 1);
  };
  if (IsHybrid(c)) return check(rhs, 2);
  Parameters(c, lhs, 2, kWholeTensor);
  check(rhs, 4);
  check(product, 6);
}

// Without dimension numbers, each tensor is [batch, feature, space...].
rules::HloConvolution ConvolutionAxes(Context& c) {
  const XlaMessage numbers(c, "dimension_numbers");
  if (numbers.Repeated(3).empty()) {
    const int rank = c.InAtLeast(c.input(0).ranked() ? 0 : 1, 3).rank();
    rules::HloConvolutionAxes axes = {.batch = 0, .feature = 1};
    for (int axis = 2; axis < rank; ++axis) axes.spatial.Append(axis);
    return {.input = axes, .kernel = axes, .output = axes};
  }
  return {.input = {.batch = numbers.Single(1),
                    .feature = numbers.Single(2),
                    .spatial = numbers.Repeated(3)},
          .kernel = {.batch = numbers.Single(5),
                     .feature = numbers.Single(4),
                     .spatial = numbers.Repeated(6)},
          .output = {.batch = numbers.Single(7),
                     .feature = numbers.Single(8),
                     .spatial = numbers.Repeated(9)}};
}

void Convolution(Context& c) {
  rules::HloConvolution convolution = ConvolutionAxes(c);
  convolution.window = {.strides = c.IntList("window_strides"),
                        .padding = c.IntList("explicit_padding"),
                        .base_dilations = c.IntList("lhs_dilation"),
                        .window_dilations = c.IntList("rhs_dilation"),
                        .implicit_padding = c.String("padding") == "SAME"
                                                ? rules::Padding::kSame
                                                : rules::Padding::kValid,
                        .oversize = rules::Oversize::kTruncates};
  convolution.feature_groups = c.Int("feature_group_count");
  convolution.batch_groups = c.Int("batch_group_count");
  const Shape lhs = c.input(0).shape();
  const Shape rhs = c.input(1).shape();
  c.Require(Ge(lhs[c.Known(convolution.input.feature)], 1),
            "the kernel crashes on an input without features");
  if (c.Proves(rules::IsEmpty(rhs))) {
    c.Warn("the filter $0 is empty", rhs);
    c.MarkIncomplete();
    return c.Set(0, Shape::Filled(rhs.rank()));
  }
  const Shape output = rules::HloConvolve(c, lhs, rhs, convolution);
  c.Set(0, output);
  Parameters(c, rhs, IsHybrid(c) ? 2 : 4, c.Int("rhs_quantization_axis"));
  if (IsHybrid(c)) return;
  Parameters(c, lhs, 2, kWholeTensor);
  Parameters(c, output, 6, c.Int("output_quantization_axis"));
}

constexpr CostTraits kDotCost = kProduct.WithSettings(2, 3, 4, 5, 6, 7);
constexpr CostTraits kConvolutionCost =
    CostTraits{[](Context& c, const Shape& result) {
      rules::HloConvolution convolution = ConvolutionAxes(c);
      convolution.window.base_dilations = c.IntList("lhs_dilation");
      return rules::HloConvolutionMacs(c, result, convolution);
    }}.WithSettings(2, 3, 4, 5, 6, 7);

constexpr OpRow kOps[] = {
    {"UniformQuantize UniformDequantize", Quantize, Checks::kAll,
     &kScalesFollow},
    {"UniformRequantize", Requantize, Checks::kAll},
    {"UniformQuantizedClipByValue", ClipByValue, Checks::kAll},
    {"UniformQuantizedAdd", Add, Checks::kAll},
    {"UniformQuantizedDot UniformQuantizedDotHybrid", Dot, Checks::kAll,
     &kDotCost},
    {"UniformQuantizedConvolution UniformQuantizedConvolutionHybrid",
     Convolution, Checks::kAll, &kConvolutionCost},
};

}  // namespace

void UniformQuantizationOps(TableSink add) { add(kTensorFlowDialect, kOps); }

}  // namespace tshape::tf_ops
