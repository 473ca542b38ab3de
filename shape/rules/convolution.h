#ifndef SHAPE_RULES_CONVOLUTION_H_
#define SHAPE_RULES_CONVOLUTION_H_

#include "shape/infer/context.h"
#include "shape/infer/shape.h"
#include "shape/rules/window.h"
#include "shape/symbolic/dim.h"

namespace tshape::rules {

// Images are [batch, space..., channels], and filters [space..., in, out].

// Into how many groups of `per_group` the image's channels fall.
Dim GroupCount(Context& c, const Shape& image, Dim per_group);

// Each group of the filter's input channels makes an equal share of the output
// channels. That is not checked where there is nothing to compute.
Shape Convolve(Context& c, const Shape& image, const Shape& filter,
               const Sliding& sliding);

Shape ConvolveWithoutGroups(Context& c, const Shape& image, const Shape& filter,
                            const Sliding& sliding);

// The filter is [space..., channels, multiplier].
Shape ConvolveDepthwise(Context& c, const Shape& image, const Shape& filter,
                        const Sliding& sliding);

// Requires that the filter takes all of the image's channels, and returns them.
Dim MergeChannels(Context& c, const Shape& image, Dim filter_channels);

}  // namespace tshape::rules

#endif  // SHAPE_RULES_CONVOLUTION_H_
