// ONNX's convolutions, with the quantized and the fused ones, and Col2Im.

#include "shape/core/data_type.h"
#include "shape/formats/onnx/dialect.h"
#include "shape/graph/cost_traits.h"
#include "shape/graph/op_traits.h"
#include "shape/graph/resize_traits.h"
#include "shape/infer/context.h"
#include "shape/infer/registry.h"
#include "shape/infer/shape.h"
#include "shape/ops/common/node.h"
#include "shape/ops/costing.h"
#include "shape/ops/onnx/scales.h"
#include "shape/ops/onnx/windows.h"
#include "shape/ops/resizing.h"
#include "shape/rules/predicates.h"
#include "shape/rules/size_operands.h"
#include "shape/rules/window.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"

namespace tshape::onnx_ops {
namespace {

// A filter's batch is its first axis, and its channels are those of one group.
struct Operands {
  Image image;
  Image filter;
  Dim groups;
  Windows windows;
};

Operands ReadOperands(Context& c, int filter_index, Channels layout,
                      Channels filter_layout = Channels::kFirst) {
  const Shape given = c.input(filter_index).shape();
  const int rank = given.ranked() ? given.rank() : c.In(0).rank();
  const Image image = ReadImage(c, c.In(0, rank), layout);
  const Shape weights = c.In(filter_index, rank);
  Image filter = filter_layout == Channels::kFirst
                     ? Image{weights[0], weights[1], weights.Slice(2)}
                     : Image{weights[0], weights[-1], weights.Slice(1, -1)};
  if (const Dims sizes = OptionalList(c, "kernel_shape"); !sizes.empty()) {
    filter.space =
        c.Merge(sizes, filter.space, "kernel_shape and the filter's sizes");
  }
  const Windows windows = ReadWindows(c, filter.space);
  rules::Expect(
      c, windows.auto_pad == AutoPad::kNotSet || !c.has_attribute("pads"),
      "ONNX Runtime refuses a node that has both auto_pad and pads");
  return {image, filter, c.Positive(c.Int("group", 1), "the number of groups"),
          windows};
}

void ExpectBias(Context& c, int index, Dim channels) {
  if (!c.has_input(index)) return;
  const Dim count = c.input(index).shape().NumElements();
  rules::Expect(c, Eq(count, channels),
                "the bias has $0 items for $1 output channels", count,
                channels);
}

Dims CountWindows(Context& c, Dims space, const Windows& windows) {
  for (int axis = 0; axis < space.size(); ++axis) {
    if (windows.auto_pad == AutoPad::kSame) {
      c.Positive(space[axis], "a size of the image");
      rules::Expect(c, Eq(windows.dilations[axis], 1),
                    "ONNX Runtime refuses dilations with SAME padding");
      // An empty window would need a negative padding.
      const Dim window = windows.sizes[axis];
      if (!window.is_unknown() && !c.Proves(Ge(window, 1))) {
        space.Set(axis, Dim::Unknown());
        continue;
      }
    } else if (const Condition fits =
                   Ge(space[axis], windows.Span(axis) - windows.Padding(axis));
               !fits.is_true()) {
      c.Require(fits, "a window of size $0 does not fit in a size of $1",
                windows.Span(axis), space[axis] + windows.Padding(axis));
    }
    space.Set(axis, rules::WindowCount(c, space[axis], windows.Along(axis)));
  }
  return space;
}

Image Convolve(Context& c, const Operands& operands) {
  const auto& [image, filter, groups, windows] = operands;
  c.Require(Eq(image.channels, filter.channels * groups),
            "the filter takes $0 channels, but the input has $1",
            filter.channels * groups, image.channels);
  c.Require(Eq(Mod(filter.batch, groups), 0),
            "$0 groups cannot share $1 output channels", groups, filter.batch);
  rules::Expect(c, Ge(filter.batch, 1) && Ge(filter.channels, 1),
                "ONNX Runtime may crash on a filter without channels");
  return {image.batch, filter.batch, CountWindows(c, image.space, windows)};
}

// A fused convolution adds input 3 to its result.
template <Channels kLayout, Channels kFilterLayout = Channels::kFirst>
void Conv(Context& c) {
  const Image image = Convolve(c, ReadOperands(c, 1, kLayout, kFilterLayout));
  ExpectBias(c, 2, image.channels);
  const Shape output = image.ToShape(kLayout);
  // The kernel does not look at it if the result is empty.
  const bool adds = c.has_input(3) && c.Proves(!rules::IsEmpty(output));
  if (c.has_input(3) && !adds) c.MarkIncomplete();
  c.Set(0, adds ? c.Merge(output, c.input(3).shape(),
                          "the shapes of the result and its addend")
                : output);
}

void ConvInteger(Context& c) {
  const Image image = Convolve(c, ReadOperands(c, 1, Channels::kFirst));
  RequirePerTensor(c, {2});
  RequirePerChannel(c, {3}, image.channels);
  if (c.has_input(3)) {
    rules::Expect(c, Eq(c.input(3).shape().NumElements(), 1),
                  "ONNX Runtime refuses a zero point for each channel");
  }
  c.Set(0, c.Make(DataType::kInt32, image.ToShape()));
}

void QLinearConv(Context& c) {
  const Channels layout = ChannelsOf(c);
  const Image image = Convolve(c, ReadOperands(c, 3, layout));
  RequirePerTensor(c, {1, 2, 6, 7});
  RequirePerChannel(c, {4, 5}, image.channels);
  ExpectBias(c, 8, image.channels);
  c.Set(0, c.Make(c.input(7).dtype, image.ToShape(layout)));
}

void DeformConv(Context& c) {
  const Operands operands = ReadOperands(c, 1, Channels::kFirst);
  const Image image = Convolve(c, operands);
  const Dim groups = c.Positive(c.Int("offset_group", 1), "offset_group");
  c.Require(Eq(Mod(operands.image.channels, groups), 0),
            "$0 offset groups cannot share $1 channels", groups,
            operands.image.channels);
  const Dim taps = groups * operands.filter.space.NumElements();
  c.Merge(c.input(2).shape(),
          Shape{image.batch, taps * image.space.size()} + image.space,
          "the offsets' shape and the one that the result needs");
  ExpectBias(c, 3, image.channels);
  if (c.has_input(4)) {
    c.Merge(c.input(4).shape(), Shape{image.batch, taps} + image.space,
            "the mask's shape and the one that the result needs");
  }
  c.Set(0, image.ToShape());
}

Dim TransposedSize(Context& c, Dim size, const Windows& windows, int axis,
                   Dim extra) {
  const Dim stride = windows.strides[axis];
  const Dim last = windows.Span(axis) + extra;
  if (windows.auto_pad != AutoPad::kSame)
    return (size - 1) * stride + last - windows.Padding(axis);
  if (c.Proves(Lt(last, stride))) {
    c.Warn("ONNX Runtime gives a size of $0, where the specification has $1",
           (size - 1) * stride + last, size * stride);
  }
  return (size - 1) * stride + Min(last, stride);
}

Shape ConvolveTransposed(Context& c, const Operands& operands, int bias_index) {
  const auto& [image, filter, groups, windows] = operands;
  const Dim channels = c.Merge(image.channels, filter.batch,
                               "the channels of the input and of the filter");
  c.Require(Eq(Mod(channels, groups), 0), "$0 groups cannot share $1 channels",
            groups, channels);
  ExpectBias(c, bias_index, filter.channels * groups);
  rules::Expect(c, !rules::IsEmpty(image.space),
                "ONNX Runtime crashes on an empty image");
  const int rank = image.space.size();
  const Dims extra = ListOr(c, "output_padding", rank, 0);
  // It may list the batch and the channels too, which are ignored.
  const Dims wanted = OptionalList(c, "output_shape");
  c.Require(
      wanted.empty() || wanted.size() == rank || wanted.size() == rank + 2,
      "output_shape must have $0 items, but is $1", rank, wanted);
  Shape output = {image.batch, filter.channels * groups};
  for (int axis = 0; axis < rank; ++axis) {
    const bool is_open = wanted.empty() || wanted[axis - rank] == -1;
    const Dim size = is_open ? TransposedSize(c, image.space[axis], windows,
                                              axis, extra[axis])
                             : wanted[axis - rank];
    output.Append(c.Positive(size, "a size of the result"));
  }
  return output;
}

void ConvTranspose(Context& c) {
  c.Set(0, ConvolveTransposed(c, ReadOperands(c, 1, Channels::kFirst), 2));
}

void ConvTransposeWithDynamicPads(Context& c) {
  Operands operands = ReadOperands(c, 1, Channels::kFirst);
  if (operands.windows.auto_pad == AutoPad::kNotSet && c.has_input(2) &&
      c.input(2).shape().NumElements() != 0) {
    const int rank = operands.image.space.size();
    const Dims pads = ListOfLength(c, c.Ints(2), "pads", 2 * rank);
    operands.windows.before = pads.Slice(0, rank);
    operands.windows.after = pads.Slice(rank);
  }
  c.Set(0, ConvolveTransposed(c, operands, 3));
}

void Col2Im(Context& c) {
  const Shape columns = c.In(0, 3);
  const Dims space = c.Vector(1);
  const Dims sizes = ListOfLength(c, c.Vector(2), "block_shape", space.size());
  for (const Dim size : sizes) c.Positive(size, "a block's size");
  const Windows windows = ReadWindows(c, sizes);
  const Dim block = windows.sizes.NumElements();
  rules::Expect(c, Eq(Mod(columns[1], block), 0),
                "$0 rows are no whole number of blocks of $1", columns[1],
                block);
  Dim count = 1;
  for (int axis = 0; axis < space.size(); ++axis) {
    rules::Window window = windows.Along(axis);
    window.oversize = rules::Oversize::kEmpties;
    count *= rules::WindowCount(c, space[axis], window);
  }
  rules::Expect(c, Eq(columns[2], count),
                "the image takes $0 blocks, but the input has $1", count,
                columns[2]);
  c.Set(0, Shape{columns[0], FloorDiv(columns[1], block)} + space);
}

constexpr ResizeTraits ConvTraits(int weights, uint32_t companions = 0) {
  return {.role = Role::kConvolve,
          .along = Along::kAllButFirst,
          .pinned_axes = 1,
          .channel_axis = 1,
          .weights = weights,
          .kernel_axis = 2,
          .companions = companions,
          .pads = InList("pads"),
          .strides = InList("strides"),
          .dilations = InList("dilations"),
          .lists_ends_last = true,
          .voided_by = {"channels_last"}};
}

// FusedConv adds its input 3 to the result.
constexpr ResizeTraits kConv = ConvTraits(1, InputsAt(3));
constexpr ResizeTraits kQLinearConv = ConvTraits(3);
constexpr ResizeTraits kConvTranspose = {.role = Role::kUpsample,
                                         .along = Along::kAllButFirst,
                                         .pinned_axes = 1,
                                         .channel_axis = 1,
                                         .sizes = InList("output_shape"),
                                         .strides = InList("strides")};

constexpr CostTraits kConvIntegerCost = kGathering<1, 0>.WithSettings(2, 3);
constexpr CostTraits kQLinearConvCost =
    kGathering<3, 0>.WithSettings(1, 2, 4, 5, 6, 7);

constexpr OpRow kOps[] = {
    {"Conv com.microsoft.FusedConv", Conv<Channels::kFirst>, Checks::kAll,
     &kConv, &kGathering<1, 0>},
    {"com.microsoft.nchwc.Conv", Conv<Channels::kFirst>, &kGathering<1, 0>},
    {"com.microsoft.NhwcFusedConv", Conv<Channels::kLast>, &kGathering<1, 0>},
    {"com.microsoft.NhwcConv", Conv<Channels::kLast, Channels::kLast>,
     &kGathering<1, 0>},
    {"ConvInteger", ConvInteger, Checks::kAll, &kConv, &kConvIntegerCost},
    {"QLinearConv com.microsoft.QLinearConv", QLinearConv, Checks::kAll,
     &kQLinearConv, &kQLinearConvCost},
    {"DeformConv", DeformConv, &kGathering<1, 0>},
    {"ConvTranspose", ConvTranspose, Checks::kAll, &kConvTranspose,
     &kSpreading<0, 1, 0>},
    {"com.microsoft.ConvTransposeWithDynamicPads", ConvTransposeWithDynamicPads,
     SizesAt(2), &kSpreading<0, 1, 0>},
    {"Col2Im", Col2Im, SizesAt(1, 2)},
};

}  // namespace

void ConvolutionOps(TableSink add) { add(kOnnxDialect, kOps); }

}  // namespace tshape::onnx_ops
