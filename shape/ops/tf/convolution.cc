// Convolutions of every kind, their gradients, and patch extraction.

#include "shape/rules/convolution.h"

#include <cstdint>

#include "absl/strings/match.h"
#include "absl/strings/string_view.h"
#include "shape/core/limits.h"
#include "shape/formats/tensorflow/dialect.h"
#include "shape/graph/cost_traits.h"
#include "shape/graph/op_traits.h"
#include "shape/infer/context.h"
#include "shape/infer/registry.h"
#include "shape/infer/shape.h"
#include "shape/ops/common/node.h"
#include "shape/ops/costing.h"
#include "shape/ops/tf/image_layout.h"
#include "shape/rule_language/text_rule.h"
#include "shape/rules/image.h"
#include "shape/rules/multiply_adds.h"
#include "shape/rules/predicates.h"
#include "shape/rules/size_operands.h"
#include "shape/rules/window.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"

namespace tshape::tf_ops {
namespace {

using Convolver = Shape (*)(Context&, const Shape& image, const Shape& filter,
                            const rules::Sliding&);

// As [space..., in, out].
Shape Filter(Context& c, int rank) {
  const absl::string_view format = c.String("filter_format", "HWIO");
  if (format == "HWIO") return c.In(1, rank);
  const bool is_vectorized = format == "OIHW_VECT_I";
  const Shape filter = c.In(1, is_vectorized ? rank + 1 : rank);
  return filter.Slice(2, rank) +
         Shape{is_vectorized ? filter[1] * filter[-1] : filter[1], filter[0]};
}

// Sets the first output, and returns its channels.
Dim SetConvolved(Context& c, int rank, Convolver convolve) {
  ImageLayout layout(c, rank);
  const Shape image = layout.In(0);
  const Shape filter = Filter(c, rank);
  const Shape output = convolve(c, image, filter, layout.Sliding());
  c.Set(0, layout.Restore(output));
  return output[-1];
}

template <int kRank, Convolver kConvolve>
void Convolution(Context& c) {
  SetConvolved(c, kRank, kConvolve);
}

// A bias, or the four vectors of a batch normalisation, follow the filter.
template <int kRank, Convolver kConvolve>
void FusedConvolution(Context& c) {
  const Dim channels = SetConvolved(c, kRank, kConvolve);
  const auto fused = c.List<absl::string_view>("fused_ops");
  const absl::string_view first = fused.empty() ? "" : fused[0];
  const int vectors = first == "BiasAdd"          ? 1
                      : first == "FusedBatchNorm" ? 4
                                                  : 0;
  for (int i = 0; i < vectors; ++i) {
    c.Merge(channels, c.In(2 + i, 1)[0],
            "the output channels and the length of a fused operand");
  }
}

Shape ConvolveNonEmpty(Context& c, const Shape& image, const Shape& filter,
                       const rules::Sliding& sliding) {
  rules::RequireElements(c, filter, "the filter");
  return rules::Convolve(c, image, filter, sliding);
}

// Only the kernel for a GPU has groups.
void Conv3D(Context& c) {
  SetConvolved(c, 5, ConvolveNonEmpty);
  if (!c.Proves(Eq(ImageLayout(c, 5).In(0)[-1], Filter(c, 5)[-2])))
    c.MarkIncomplete();
}

void Conv(Context& c) {
  const int rank = c.IntList("strides").size();
  const int64_t batch_rank = c.Int("batch_dims");
  if (!c.Require(rank == 4 || rank == 5,
                 "expected 4 or 5 strides, but there are $0", rank) ||
      !c.Require(batch_rank >= 0 && batch_rank <= limits::kRank,
                 "batch_dims $0 is out of range", batch_rank)) {
    return;
  }
  const Shape input = c.In(0, static_cast<int>(batch_rank) + rank - 1);
  // The kernel lets a filter of either rank pass.
  if (c.input(1).rank == (rank == 4 ? 5 : 4)) {
    c.Warn("the filter $0 does not have the rank $1", c.In(1), rank);
    return c.GiveUp();
  }
  const Shape filter = c.In(1, rank);
  const Shape batch = input.Slice(0, batch_rank);
  const ImageLayout layout(c, rank);
  const Shape image = layout.ChannelsLast(
      input.Slice(batch_rank).Insert(0, batch.NumElements()));
  rules::MergeChannels(c, image, filter[-2] * c.Int("groups"));
  const Shape output =
      layout.Restore(ConvolveNonEmpty(c, image, filter, layout.Sliding()));
  if (batch_rank == 1) return c.Set(0, output);
  c.Set(0, rules::UnlessFolded(c, batch + output.Slice(1),
                               rules::IsEmpty(image) || rules::IsEmpty(output),
                               output));
}

// The last two inputs are mirror paddings and a filter.
void SetPaddedAndConvolved(Context& c, Shape image) {
  rules::RequireElements(c, c.In(0), "the input");
  c.Merge(c.In(-2, 2), {4, 2}, "the paddings' actual and expected shapes");
  const Dims paddings = c.Ints(-2);
  const int border = c.String("mode") == "REFLECT" ? 1 : 0;
  for (int i = 0; i < paddings.size(); i += 2) {
    const int axis = i / 2;
    const Dim most = axis == 1 || axis == 2 ? image[axis] - border : 0;
    for (const Dim padding : paddings.Slice(i, i + 2)) {
      c.Require(Ge(padding, 0) && Le(padding, most),
                "a padding of axis $0 is $1, but must be from 0 to $2", axis,
                padding, most);
    }
    image.Set(axis, image[axis] + paddings[i] + paddings[i + 1]);
  }
  const Shape filter = c.In(-1, 4);
  const Shape output = rules::ConvolveWithoutGroups(
      c, image, filter, ImageLayout(c, 4).Sliding());
  rules::RequireElements(c, output, "the output");
  c.Set(0, output);
}

void FusedPadConv2D(Context& c) {
  if (c.input(0).rank > 4) {
    c.Warn("the kernel ignores the last axes of $0", c.In(0));
    return c.GiveUp();
  }
  SetPaddedAndConvolved(c, c.In(0, 4));
}

void FusedResizeAndPadConv2D(Context& c) {
  const Shape image = c.In(0, 4);
  SetPaddedAndConvolved(c, rules::Resize(c, image, 1));
}

// ---- Gradients. Input 2 is the gradient of the forward output, and the
// operand whose gradient is wanted may be given as a list of its sizes.

// Unlike the forward kernels, these do not mind an empty filter.
Shape ConvolveGroups(Context& c, const Shape& image, const Shape& filter,
                     const rules::Sliding& sliding) {
  // Only the kernels for a GPU have groups.
  if (rules::GroupCount(c, image, filter[-2]) != 1) c.MarkIncomplete();
  return rules::Slide(c, image, filter.Slice(0, -2), sliding)
      .Set(-1, filter[-1]);
}

void CheckBackprop(Context& c, const Shape& input, const Shape& filter,
                   Convolver convolve) {
  ImageLayout layout(c, input.rank());
  const Shape gradient = layout.In(2);
  rules::RequireGradient(
      c, convolve(c, layout.ChannelsLast(input), filter, layout.Sliding()),
      gradient);
}

// Whether it crashes depends on which product of matrices Eigen picks.
void ExpectGradientElements(Context& c) {
  const Shape gradient = c.In(2);
  rules::Expect(c, Eq(gradient[0], 0) || !rules::IsEmpty(gradient),
                "the kernel may crash on the empty gradient $0", gradient);
}

template <int kRank, Convolver kConvolve, bool kIsListed>
void BackpropInput(Context& c) {
  const Shape input =
      kIsListed ? rules::ListedShape(c, 0, kRank) : c.In(0, kRank);
  CheckBackprop(c, input, c.In(1, kRank), kConvolve);
  if (kRank == 5) ExpectGradientElements(c);

  c.Set(0, input);
}

template <int kRank, Convolver kConvolve, bool kIsListed>
void BackpropFilter(Context& c) {
  const Shape filter =
      kIsListed ? rules::ListedShape(c, 1, kRank) : c.In(1, kRank);
  CheckBackprop(c, c.In(0, kRank), filter, kConvolve);
  ExpectGradientElements(c);

  c.Set(0, filter);
}

// The sizes may be the height and the width alone.
void Conv2DBackpropInput(Context& c) {
  ImageLayout layout(c, 4);
  const Shape filter = c.In(1, 4);
  const Dim batch = layout.In(2)[0];
  if (!c.Simplify(c.In(0, 1)[0]).is_constant()) {
    c.MarkIncomplete();
    c.Set(0, layout.Restore(Shape::Filled(4).Set(0, batch)));
    return;
  }
  const Dims sizes = c.Vector(0);
  const Shape input =
      sizes.size() == 2 ? layout.Restore({batch, sizes[0], sizes[1], filter[2]})
                        : rules::ListedShape(c, 0, 4);
  CheckBackprop(c, input, filter, ConvolveGroups);
  rules::Expect(c, !rules::IsEmpty(filter),
                "the kernel may fail on the empty filter $0", filter);
  c.Set(0, input);
}

// ---- Morphology and patches.

Shape Dilate(Context& c) {
  const Shape image = c.In(0, 4);
  Shape window = c.In(1, 3);
  const ImageLayout layout(c, 4);
  const Dims rates = layout.Spatial(c.IntList("rates"), "rates");
  // The kernels spread the window by any rate.
  for (const int axis : {0, 1}) {
    rules::Expect(c, Ge(rates[axis], 1), "a rate is $0", rates[axis]);
    window.Set(axis, (window[axis] - 1) * rates[axis] + 1);
  }
  return rules::ConvolveDepthwise(c, image, window + Shape{1},
                                  layout.Sliding(c.IntList("strides"), {}));
}

template <int kOperand, int kRank>
void Dilation2DBackprop(Context& c) {
  const Shape output = Dilate(c);
  rules::RequireGradient(c, output, c.In(2, 4));
  c.Set(0, c.In(kOperand, kRank));
}

template <int kRank>
void ExtractPatches(Context& c) {
  const ImageLayout layout(c, kRank);
  const Shape image = c.In(0, kRank);
  const Dims sizes = layout.Spatial(c.IntList("ksizes"), "patch sizes");
  for (const Dim size : sizes) c.Positive(size, "a patch's size");
  const Dims strides = c.IntList("strides");
  const rules::Sliding sliding =
      layout.Sliding(strides, OptionalList(c, "rates"));
  c.Set(0, rules::Slide(c, image, sizes, sliding)
               .Set(-1, sizes.NumElements() * image[-1]));
}

// ---- Quantized forms, whose further outputs are the range of the first.

void QuantizedConv2D(Context& c) {
  SetConvolved(c, 4, rules::ConvolveWithoutGroups);
  ApplyTextRule(c, "_, _, [], [], [], [] ->");
  for (const Dim size : c.In(0, 4)) c.Positive(size, "an input's size");
  rules::RequireElements(c, c.In(1, 4), "the filter");
  c.Set(1, Shape());
  c.Set(2, Shape());
}

// Only oneDNN has kernels for these. An unscaled result has a range for each
// that the filter has.
template <Convolver kConvolve>
void OneDnnQuantizedConv2D(Context& c) {
  SetConvolved(c, 4, kConvolve);
  c.MarkIncomplete();
  const int filter_range = absl::StrContains(c.op_name(), "WithBias") ? 5 : 4;
  const Shape ranges = c.input(filter_range).shape();
  Shape range = Shape::Unranked();
  if (absl::StrContains(c.op_name(), "Requantize") ||
      ranges.NumElements() == 1) {
    range = {};
  } else if (c.Proves(Gt(ranges.NumElements(), 1))) {
    range = {ranges.NumElements()};
  }
  c.Set(1, range);
  c.Set(2, range);
}

using rules::Convolve;
using rules::ConvolveDepthwise;
using rules::ConvolveWithoutGroups;

constexpr CostTraits kConvolutionCost = {[](Context& c, const Shape& result) {
  const bool is_output_last = c.String("filter_format", "HWIO") == "HWIO";
  return rules::WeighingMacs(result, c.In(1), is_output_last ? -1 : 0);
}};
constexpr CostTraits kDepthwiseCost = {[](Context& c, const Shape& result) {
  return result.NumElements() * c.In(1).Slice(0, 2).NumElements();
}};
constexpr CostTraits kDepthwiseInputCost = {[](Context& c, const Shape&) {
  return c.In(2).NumElements() * c.In(1).Slice(0, 2).NumElements();
}};
constexpr CostTraits kDepthwiseFilterCost = {
    [](Context& c, const Shape& filter) {
      return c.In(2).NumElements() * filter.Slice(0, 2).NumElements();
    }};
constexpr CostTraits kFilterCost = {[](Context& c, const Shape& filter) {
  return rules::WeighingMacs(c.In(2), filter, -1);
}};

constexpr OpRow kOps[] = {
    {"Conv", Conv, Checks::kAll, &kConvolutionCost},
    {"Conv2D", Convolution<4, Convolve>, Checks::kAll, &kConvolutionCost},
    {"Conv3D", Conv3D, Checks::kAll, &kConvolutionCost},
    {"DepthwiseConv2dNative", Convolution<4, ConvolveDepthwise>, Checks::kAll,
     &kDepthwiseCost},
    {"_FusedConv2D", FusedConvolution<4, Convolve>, &kConvolutionCost},
    {"_FusedConv3D", FusedConvolution<5, Convolve>, &kConvolutionCost},
    {"_FusedDepthwiseConv2dNative", FusedConvolution<4, ConvolveDepthwise>,
     &kDepthwiseCost},
    {"FusedPadConv2D", FusedPadConv2D, &kGathering<2, -1>},
    {"FusedResizeAndPadConv2D", FusedResizeAndPadConv2D, &kGathering<3, -1>},

    {"Conv2DBackpropInput", Conv2DBackpropInput, Checks::kAll, SizesAt(0),
     &kSpreading<2, 1, -1>},
    {"Conv2DBackpropInputV2", BackpropInput<4, ConvolveGroups, false>,
     &kSpreading<2, 1, -1>},
    {"Conv2DBackpropFilter", BackpropFilter<4, ConvolveGroups, true>,
     SizesAt(1), &kFilterCost},
    {"Conv2DBackpropFilterV2", BackpropFilter<4, ConvolveGroups, false>,
     &kFilterCost},
    {"Conv3DBackpropInput", BackpropInput<5, ConvolveWithoutGroups, false>,
     &kSpreading<2, 1, -1>},
    {"Conv3DBackpropInputV2", BackpropInput<5, ConvolveGroups, true>,
     SizesAt(0), &kSpreading<2, 1, -1>},
    {"Conv3DBackpropFilter", BackpropFilter<5, ConvolveWithoutGroups, false>,
     &kFilterCost},
    {"Conv3DBackpropFilterV2", BackpropFilter<5, ConvolveGroups, true>,
     Checks::kAll, SizesAt(1), &kFilterCost},
    {"DepthwiseConv2dNativeBackpropInput",
     BackpropInput<4, ConvolveDepthwise, true>, Checks::kAll, SizesAt(0),
     &kDepthwiseInputCost},
    {"DepthwiseConv2dNativeBackpropFilter",
     BackpropFilter<4, ConvolveDepthwise, true>, Checks::kAll, SizesAt(1),
     &kDepthwiseFilterCost},

    {"Dilation2D", [](Context& c) { c.Set(0, Dilate(c)); }, Checks::kAll},
    {"Dilation2DBackpropInput", Dilation2DBackprop<0, 4>, Checks::kAll},
    {"Dilation2DBackpropFilter", Dilation2DBackprop<1, 3>, Checks::kAll},
    {"ExtractImagePatches", ExtractPatches<4>, Checks::kAll},
    {"ExtractVolumePatches", ExtractPatches<5>, Checks::kAll},

    {"QuantizedConv2D", QuantizedConv2D, &kConvolutionCost},
    {"QuantizedConv2DAndRelu QuantizedConv2DAndReluAndRequantize "
     "QuantizedConv2DAndRequantize QuantizedConv2DPerChannel "
     "QuantizedConv2DWithBias QuantizedConv2DWithBiasAndRelu "
     "QuantizedConv2DWithBiasAndReluAndRequantize "
     "QuantizedConv2DWithBiasAndRequantize "
     "QuantizedConv2DWithBiasSignedSumAndReluAndRequantize "
     "QuantizedConv2DWithBiasSumAndRelu "
     "QuantizedConv2DWithBiasSumAndReluAndRequantize",
     OneDnnQuantizedConv2D<Convolve>, &kConvolutionCost},
    {"QuantizedDepthwiseConv2D QuantizedDepthwiseConv2DWithBias "
     "QuantizedDepthwiseConv2DWithBiasAndRelu "
     "QuantizedDepthwiseConv2DWithBiasAndReluAndRequantize",
     OneDnnQuantizedConv2D<ConvolveDepthwise>, &kDepthwiseCost},
};

}  // namespace

void ConvolutionOps(TableSink add) { add(kTensorFlowDialect, kOps); }

}  // namespace tshape::tf_ops
