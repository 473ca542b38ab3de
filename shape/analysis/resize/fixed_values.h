#ifndef SHAPE_ANALYSIS_RESIZE_FIXED_VALUES_H_
#define SHAPE_ANALYSIS_RESIZE_FIXED_VALUES_H_

#include <vector>

#include "absl/types/span.h"
#include "shape/core/pool.h"
#include "shape/graph/constant.h"
#include "shape/graph/resize_traits.h"
#include "shape/infer/frame.h"

namespace tshape::resize {

// Returns `integers` with that scale and zero point. If there are several
// scales, or the scale is computed (and so null), the result is unreadable.
Constant Dequantized(Constant integers, const Constant* scale,
                     const Constant* zero_point, bool has_zero_point);

// For each tensor of `frame`, a constant with the values that it holds at every
// input size, or null. A tensor has one if it is a constant, a cast or
// dequantization of a constant, or the result of arithmetic on constants.
std::vector<const Constant*> FindFixedValues(
    const Frame& frame, absl::Span<const ResizeTraits* const> traits,
    bool is_in_loop, Pool& pool);

}  // namespace tshape::resize

#endif  // SHAPE_ANALYSIS_RESIZE_FIXED_VALUES_H_
