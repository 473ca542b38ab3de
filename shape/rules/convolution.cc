#include "shape/rules/convolution.h"

#include "shape/infer/context.h"
#include "shape/infer/shape.h"
#include "shape/rules/image.h"
#include "shape/rules/window.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"

namespace tshape::rules {

Shape Convolve(Context& c, const Shape& image, const Shape& filter,
               const Sliding& sliding) {
  const Dim channels = image[-1];
  const Dim per_group = c.Positive(filter[-2], "the filter's input channels");
  Shape output = Slide(c, image, filter.Slice(0, -2), sliding);
  output.Set(-1, filter[-1]);
  if (channels == per_group) return output;

  c.Require(Eq(Mod(channels, per_group), 0),
            "the filter takes $0 channels, but the input has $1", per_group,
            channels);
  const Dim groups = Max(FloorDiv(channels, per_group), 1);
  c.Require(Eq(Mod(filter[-1], groups), 0) || HasNoElements(image) ||
                HasNoElements(output),
            "the filter takes $0 channels, but the input has $1, and $2 groups "
            "cannot share $3 output channels",
            per_group, channels, groups, filter[-1]);
  return output;
}

Shape ConvolveDepthwise(Context& c, const Shape& image, const Shape& filter,
                        const Sliding& sliding) {
  const Dim channels = MergeChannels(c, image, filter[-2]);
  return Slide(c, image, filter.Slice(0, -2), sliding)
      .Set(-1, channels * filter[-1]);
}

Dim MergeChannels(Context& c, const Shape& image, Dim filter_channels) {
  return c.Merge(image[-1], filter_channels,
                 "the channels of the input and of the filter");
}

}  // namespace tshape::rules
