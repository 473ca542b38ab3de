#ifndef SHAPE_RULES_CONVOLUTION_H_
#define SHAPE_RULES_CONVOLUTION_H_

#include "shape/infer/context.h"
#include "shape/infer/shape.h"
#include "shape/rules/window.h"
#include "shape/symbolic/dim.h"

namespace tshape::rules {

// Images are [batch, space..., channels], and filters [space..., in, out].

// The image's channels fall into groups of the filter's input channels, and
// each group makes an equal share of the output channels.
Shape Convolve(Context& c, const Shape& image, const Shape& filter,
               const Sliding& sliding);

// The filter is [space..., channels, multiplier].
Shape ConvolveDepthwise(Context& c, const Shape& image, const Shape& filter,
                        const Sliding& sliding);

// Requires that the filter takes all of the image's channels, and returns them.
Dim MergeChannels(Context& c, const Shape& image, Dim filter_channels);

}  // namespace tshape::rules

#endif  // SHAPE_RULES_CONVOLUTION_H_
