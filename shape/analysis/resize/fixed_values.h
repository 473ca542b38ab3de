#ifndef SHAPE_ANALYSIS_RESIZE_FIXED_VALUES_H_
#define SHAPE_ANALYSIS_RESIZE_FIXED_VALUES_H_

#include <vector>

#include "absl/types/span.h"
#include "shape/core/pool.h"
#include "shape/graph/constant.h"
#include "shape/graph/resize_traits.h"
#include "shape/infer/frame.h"

namespace tshape::resize {

// Gives `integers` a scale and a zero point. With several scales, or one that
// is computed and so null, the result has no numbers.
Constant Dequantized(Constant integers, const Constant* scale,
                     const Constant* zero_point, bool has_zero_point);

// For each tensor of `frame`, the numbers that it holds at every size, or null.
// That is its own constant; the one that it is converted from, with the scale
// that the conversion applies; or what arithmetic on constants comes to.
std::vector<const Constant*> FindFixedValues(
    const Frame& frame, absl::Span<const ResizeTraits* const> traits,
    bool is_in_loop, Pool& pool);

}  // namespace tshape::resize

#endif  // SHAPE_ANALYSIS_RESIZE_FIXED_VALUES_H_
