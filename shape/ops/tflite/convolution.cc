// Convolutions and pools.

#include "shape/rules/convolution.h"

#include "absl/strings/string_view.h"
#include "shape/core/data_type.h"
#include "shape/formats/tflite/dialect.h"
#include "shape/graph/op_traits.h"
#include "shape/graph/resize_traits.h"
#include "shape/infer/context.h"
#include "shape/infer/registry.h"
#include "shape/infer/shape.h"
#include "shape/ops/costing.h"
#include "shape/ops/resizing.h"
#include "shape/rules/predicates.h"
#include "shape/rules/size_operands.h"
#include "shape/rules/window.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"

namespace tshape::tflite_ops {
namespace {

rules::Padding ReadPadding(Context& c) {
  const absl::string_view padding = c.String("padding");
  c.Require(padding == "SAME" || padding == "VALID",
            "the padding $0 is not known", padding);
  return padding == "SAME" ? rules::Padding::kSame : rules::Padding::kValid;
}

rules::Sliding Sliding2D(Context& c) {
  return {.strides = {c.Int("stride_h"), c.Int("stride_w")},
          .dilations = {c.Int("dilation_h_factor", 1),
                        c.Int("dilation_w_factor", 1)},
          .padding = ReadPadding(c)};
}

rules::Sliding Sliding3D(Context& c) {
  rules::Sliding sliding = Sliding2D(c);
  sliding.strides.Insert(0, c.Int("stride_d"));
  sliding.dilations.Insert(0, c.Int("dilation_d_factor"));
  return sliding;
}

void CheckBias(Context& c, int index, Dim channels) {
  if (!c.has_input(index)) return;
  const Dim count = c.input(index).shape().NumElements();
  c.Require(Eq(count, channels),
            "the bias has $0 items, but there are $1 channels", count,
            channels);
}

void ExpectWeights(Context& c, const Shape& filter) {
  rules::Expect(c, !rules::IsEmpty(filter),
                "the kernel may crash on the empty filter $0", filter);
}

// The filter is [out, height, width, in].
void Conv2D(Context& c) {
  const Shape image = c.In(0, 4);
  const Shape filter = c.In(1, 4);
  c.Require(c.has_input(2) || c.Bool("may_omit_bias", false),
            "the bias is missing");
  CheckBias(c, 2, filter[0]);
  const Shape output = rules::Slide(c, image, filter.Slice(1, 3), Sliding2D(c))
                           .Set(3, filter[0]);
  c.Require(Ge(image[3], 1) || rules::IsEmpty(output),
            "the number of channels must be positive, but is 0");
  const Dim groups = rules::GroupCount(c, image, filter[3]);
  if (groups != 1)
    rules::Expect(c, Ge(groups, 1) && Eq(Mod(filter[0], Max(groups, 1)), 0),
                  "$0 groups cannot share $1 output channels", groups,
                  filter[0]);
  ExpectWeights(c, filter);
  c.Set(0, output);
}

// The filter is [1, height, width, out]. The option depth_multiplier is unused.
void DepthwiseConv2D(Context& c) {
  const Shape image = c.In(0, 4);
  const Shape filter = c.In(1, 4);
  c.Require(Eq(filter[0], 1), "the filter $0 must start with a size of 1",
            filter);
  if (c.has_input(2)) c.In(2, 1);
  CheckBias(c, 2, filter[3]);
  const Dim channels = c.Positive(image[3], "the number of channels");
  c.Require(Eq(Mod(filter[3], channels), 0),
            "the filter's $0 channels are no multiple of the input's $1",
            filter[3], channels);
  ExpectWeights(c, filter);
  c.Set(0, rules::Slide(c, image, filter.Slice(1, 3), Sliding2D(c))
               .Set(3, filter[3]));
}

// The filter is [depth, height, width, in, out].
void Conv3D(Context& c) {
  const Shape image = c.In(0, 5);
  const Shape filter = c.In(1, 5);
  CheckBias(c, 2, filter[4]);
  ExpectWeights(c, filter);
  c.Set(0, rules::ConvolveWithoutGroups(c, image, filter, Sliding3D(c)));
}

// Whether convolving `output` would give an image with the space of `input`.
Condition Transposes(const Shape& output, const Shape& filter,
                     const rules::Sliding& sliding, const Shape& input) {
  Condition matches = true;
  for (const int i : {0, 1}) {
    const Dim length = sliding.padding == rules::Padding::kSame
                           ? output[i + 1]
                           : output[i + 1] - filter[i + 1] + 1;
    matches = matches && Eq(CeilDiv(length, sliding.strides[i]), input[i + 1]);
  }
  return matches;
}

// The inputs are the output's shape, [out, height, width, in] and the image.
void TransposeConv(Context& c) {
  // The kernel does not count the sizes.
  if (c.Proves(Ne(c.In(0, 1)[0], 4))) {
    c.Warn("the output shape has $0 sizes, not 4", c.In(0, 1)[0]);
    c.MarkIncomplete();
    return c.Set(0, c.Vector(0));
  }
  const Shape output = rules::ListedShape(c, 0, 4);
  const Shape filter = c.In(1, 4);
  const Shape image = c.In(2, 4);
  const rules::Sliding sliding = Sliding2D(c);
  for (const Dim stride : sliding.strides) c.Positive(stride, "a stride");
  rules::MergeChannels(c, image, filter[3]);
  CheckBias(c, 3, filter[0]);
  c.Merge(image[0], output[0], "the batches of the input and the output");
  if (c.Proves(Ne(output[3], filter[0]) ||
               !Transposes(output, filter, sliding, image))) {
    c.Warn("the output shape $0 does not suit the input $1 and the filter $2",
           output, image, filter);
  }
  c.Set(0, output);
}

// Likewise, with a filter of [depth, height, width, out, in].
void Conv3DTranspose(Context& c) {
  const Shape output = rules::ListedShape(c, 0, 5);
  const Shape filter = c.In(1, 5);
  const Shape image = c.In(2, 5);
  rules::MergeChannels(c, image, filter[4]);
  CheckBias(c, 3, filter[3]);
  const Dim channels = c.Positive(filter[3], "the filter's output channels");
  c.Require(Eq(Mod(output[4], channels), 0),
            "the output's $0 channels are no multiple of the filter's $1",
            output[4], channels);
  c.Merge(rules::Slide(c, output, filter.Slice(0, 3), Sliding3D(c))
              .Set(4, image[4]),
          image, "the input that the output shape implies and the actual one");
  c.Set(0, output);
}

Dims PoolSizes(Context& c) {
  return {c.Int("filter_height"), c.Int("filter_width")};
}

void Pool2D(Context& c) {
  const Shape image = c.In(0, 4);
  const Dims sizes = PoolSizes(c);
  rules::Expect(c, Ge(Min(sizes[0], sizes[1]), 1), "the window is $0", sizes);
  c.SetAll(rules::Slide(c, image, sizes, Sliding2D(c)));
}

// Its options are those of the TensorFlow operator.
void MaxPoolWithArgmax(Context& c) {
  const Shape image = c.In(0, 4);
  const Dims sizes = c.IntList("ksize");
  const Dims strides = c.IntList("strides");
  c.Require(sizes.size() == 4 && strides.size() == 4,
            "expected 4 window sizes and 4 strides");
  c.SetAll(rules::Slide(
      c, image, sizes.Slice(1, 3),
      {.strides = strides.Slice(1, 3), .padding = ReadPadding(c)}));
}

// MediaPipe's kernel. It ignores the strides and the padding.
Shape UnpooledByWindow(Context& c) {
  Shape image = c.In(0, 4);
  const Shape indices = c.In(1, 4);
  if (c.Proves(!rules::AreEqual(image, indices)))
    c.Warn("the indices $0 do not have the values' shape $1", indices, image);
  const Dims sizes = PoolSizes(c);
  return image.Set(1, image[1] * sizes[0]).Set(2, image[2] * sizes[1]);
}

// The kernel among TFLite's perception operators.
Shape UnpooledByStride(Context& c) {
  Shape image = c.In(0, 4);
  image = c.Merge(image, c.In(1, 4), "the shapes of the values and indices");
  const Dims sizes = PoolSizes(c);
  const rules::Sliding sliding = Sliding2D(c);
  for (const int i : {0, 1}) {
    const Dim stride = sliding.strides[i];
    const Dim last =
        sliding.padding == rules::Padding::kSame ? stride : sizes[i];
    image.Set(i + 1, (image[i + 1] - 1) * stride + last);
  }
  return image;
}

// Two kernels have this name, and each takes only its own type of indices.
void MaxUnpooling2D(Context& c) {
  const DataType indices = c.input(1).dtype;
  if (indices == DataType::kUnknown) return c.GiveUp();
  c.Set(0, IsFloat(indices) ? UnpooledByWindow(c) : UnpooledByStride(c));
}

// The inputs are the image, [out, height, width, in] and a bias. MediaPipe's
// SAME takes away a padding that depends on the size of the input, whereas
// delegates multiply that size by the stride.
void Convolution2DTransposeBias(Context& c) {
  Shape image = c.In(0, 4);
  const Shape filter = c.In(1, 4);
  const rules::Sliding sliding = Sliding2D(c);
  rules::MergeChannels(c, image, filter[3]);
  c.In(2, 1);
  CheckBias(c, 2, filter[0]);
  for (const int i : {0, 1}) {
    const Dim stride = c.Positive(sliding.strides[i], "a stride");
    const Dim last = image[i + 1] - 1;
    const Dim padding = sliding.padding == rules::Padding::kSame
                            ? Max(filter[i + 1] - Mod(last, stride) - 1, 0)
                            : 0;
    image.Set(i + 1, last * stride + filter[i + 1] - padding);
  }
  c.Set(0, image.Set(3, filter[0]));
}

constexpr Operand kStrides = InOptions("stride_h", "stride_w");
constexpr Operand kStrides3D = InOptions("stride_d", "stride_h", "stride_w");

constexpr ResizeTraits PoolTraits(ResizeTraits::Reduction reduction) {
  return {.role = Role::kPool,
          .along = Along::kAllButFirst,
          .window = InOptions("filter_height", "filter_width"),
          .strides = kStrides,
          .reduction = reduction,
          .activation = "fused_activation_function"};
}

constexpr ResizeTraits kConv2D = {
    .role = Role::kConvolve,
    .along = Along::kAllButFirst,
    .pinned_axes = 1,
    .weights = 1,
    .kernel_axis = 1,
    .strides = kStrides,
    .dilations = InOptions("dilation_h_factor", "dilation_w_factor")};
constexpr ResizeTraits kTransposeConv = {.role = Role::kUpsample,
                                         .along = Along::kAllButFirst,
                                         .pinned_axes = 1,
                                         .data = 2,
                                         .sizes = InInput(0),
                                         .strides = kStrides};
constexpr ResizeTraits kConv3D = {
    .role = Role::kConvolve,
    .along = Along::kAllButFirst,
    .pinned_axes = 1,
    .weights = 1,
    .strides = kStrides3D,
    .dilations = InOptions("dilation_d_factor", "dilation_h_factor",
                           "dilation_w_factor")};
constexpr ResizeTraits kConv3DTranspose = {.role = Role::kUpsample,
                                           .along = Along::kAllButFirst,
                                           .pinned_axes = 1,
                                           .data = 2,
                                           .sizes = InInput(0),
                                           .strides = kStrides3D};
constexpr ResizeTraits kAveragePool =
    PoolTraits(ResizeTraits::Reduction::kMean);
constexpr ResizeTraits kL2Pool = PoolTraits(ResizeTraits::Reduction::kNone);
constexpr ResizeTraits kMaxPool = PoolTraits(ResizeTraits::Reduction::kLargest);

constexpr OpRow kOps[] = {
    {"CONV_2D", Conv2D, Checks::kAll, &kConv2D, &kGathering<1, 0>},
    {"DEPTHWISE_CONV_2D", DepthwiseConv2D, Checks::kAll, &kConv2D,
     &kGathering<1, -1>},
    {"TRANSPOSE_CONV", TransposeConv, Checks::kAll, SizesAt(0),
     Prepare::kLiteral, &kTransposeConv, &kSpreading<2, 1, -1>},
    {"CONV_3D", Conv3D, Checks::kAll, &kConv3D, &kGathering<1, -1>},
    {"CONV_3D_TRANSPOSE", Conv3DTranspose, Checks::kAll, SizesAt(0),
     &kConv3DTranspose, &kSpreading<2, 1, -1>},
    {"AVERAGE_POOL_2D", Pool2D, Checks::kAll, &kAveragePool},
    {"L2_POOL_2D", Pool2D, Checks::kAll, &kL2Pool},
    {"MAX_POOL_2D", Pool2D, Checks::kAll, &kMaxPool},
};

constexpr ResizeTraits kTransposeBias = {.along = Along::kAllButFirst,
                                         .pinned_axes = 1};

// Those of MediaPipe and of the perception library.
constexpr OpRow kCustomOps[] = {
    {"Convolution2DTransposeBias", Convolution2DTransposeBias, Checks::kAll,
     &kTransposeBias, &kSpreading<0, 1, -1>},
    {"MaxPoolingWithArgmax2D", Pool2D, Checks::kAll,
     &kResizing<Role::kPlain, Along::kAllButFirst>},
    {"MaxPoolWithArgmax", MaxPoolWithArgmax},
    {"MaxUnpooling2D", MaxUnpooling2D,
     &kResizing<Role::kJoin, Along::kAllButFirst>},
};

}  // namespace

void ConvolutionOps(TableSink add) {
  add(kTfLiteDialect, kOps);
  add(kTfLiteCustomDialect, kCustomOps);
}

}  // namespace tshape::tflite_ops
