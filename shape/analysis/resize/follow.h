#ifndef SHAPE_ANALYSIS_RESIZE_FOLLOW_H_
#define SHAPE_ANALYSIS_RESIZE_FOLLOW_H_

#include <optional>

#include "shape/analysis/resize/step.h"
#include "shape/infer/shape.h"
#include "shape/symbolic/dim.h"

namespace tshape::resize {

// The new size for an axis of a tensor that had the shape `old` and that no
// input decides: that of the tensors most like it or, failing those, the old
// one or `otherwise`. A 1 may become the batch, if `may_be_batch`.
Dim Follow(Step& step, const Shape& old, int axis, bool may_be_batch,
           std::optional<int64_t> otherwise = std::nullopt);

// Makes a constant input follow along each axis that `is_open` and along which
// it is uniform.
void FollowWithConstant(Step& step, int input,
                        absl::FunctionRef<bool(int axis)> is_open);

}  // namespace tshape::resize

#endif  // SHAPE_ANALYSIS_RESIZE_FOLLOW_H_
