#include "shape/rules/hlo_window.h"

#include <cstdint>

#include "absl/strings/string_view.h"
#include "shape/infer/context.h"
#include "shape/infer/shape.h"
#include "shape/rules/hlo_axes.h"
#include "shape/rules/window.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"

namespace tshape::rules {
namespace {

Dims OrFilled(Context& c, const Dims& list, int count, Dim fallback,
              absl::string_view what) {
  if (list.empty()) return Dims::Filled(count, fallback);
  RequireCount(c, list, count, what);
  return list;
}

Dims AsList(const HloConvolutionAxes& axes) {
  return Dims{axes.batch, axes.feature} + axes.spatial;
}

Dim Share(Context& c, Dim size, Dim groups, absl::string_view what) {
  c.Require(Eq(Mod(size, c.Positive(groups, "a group count")), 0),
            "the $0 of $1 do not fall into $2 groups", what, size, groups);
  return FloorDiv(size, groups);
}

}  // namespace

Shape HloPad(Context& c, const Shape& input, const Dims& low, const Dims& high,
             const Dims& interior) {
  Shape result = c.WithRank(input, low.size());
  RequireCount(c, high, low.size(), "high paddings");
  RequireCount(c, interior, low.size(), "interior paddings");
  for (int axis = 0; axis < result.size(); ++axis) {
    const Dim step = c.NonNegative(interior[axis], "an interior padding") + 1;
    result.Set(axis, low[axis] + DilatedSize(result[axis], step) + high[axis]);
  }
  return result;
}

Shape HloReduceWindow(Context& c, const Shape& input, const Dims& sizes,
                      const HloWindow& window) {
  Shape result = c.WithRank(input, sizes.size());
  const int rank = result.size();
  const Dims strides = OrFilled(c, window.strides, rank, 1, "strides");
  const Dims padding = OrFilled(c, window.padding, 2 * rank, 0, "paddings");
  const Dims bases = OrFilled(c, window.base_dilations, rank, 1, "dilations");
  const Dims dilations =
      OrFilled(c, window.window_dilations, rank, 1, "dilations");
  for (int64_t axis = 0; axis < rank; ++axis) {
    const Dim dilated =
        DilatedSize(result[axis], c.Positive(bases[axis], "a dilation"));
    const Window along = {
        .size = c.Positive(sizes[axis], "a window's size"),
        .stride = strides[axis],
        .dilation = dilations[axis],
        .padding = window.implicit_padding,
        .explicit_padding = padding[2 * axis] + padding[2 * axis + 1],
        .oversize = window.oversize};
    result.Set(axis, WindowCount(c, dilated, along));
  }
  return result;
}

Shape HloConvolve(Context& c, const Shape& input, const Shape& kernel,
                  const HloConvolution& convolution) {
  const Dims axes = AsList(convolution.input);
  const Shape image = SizesAt(c, c.WithRank(input, axes.size()), axes);
  const Shape filter =
      SizesAt(c, c.WithRank(kernel, axes.size()), AsList(convolution.kernel));
  const Dim groups = convolution.feature_groups;
  Share(c, filter[0], groups, "output features");
  Share(c, filter[0], convolution.batch_groups, "output features");
  c.Require(Eq(image[1], filter[1] * groups),
            "the input has $0 features, but the kernel takes $1", image[1],
            filter[1] * groups);
  const Dim batch = Share(c, image[0], convolution.batch_groups, "examples");
  const Shape space =
      HloReduceWindow(c, image.Slice(2), filter.Slice(2), convolution.window);
  return PlaceSizes(c, Shape{batch, filter[0]} + space,
                    AsList(convolution.output));
}

}  // namespace tshape::rules
