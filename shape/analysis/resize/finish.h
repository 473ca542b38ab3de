#ifndef SHAPE_ANALYSIS_RESIZE_FINISH_H_
#define SHAPE_ANALYSIS_RESIZE_FINISH_H_

#include "absl/types/span.h"
#include "shape/analysis/resize/plan.h"
#include "shape/analysis/resize/workspace.h"
#include "shape/infer/inference.h"
#include "shape/infer/shape.h"

namespace tshape::resize {

// Completes `plan` from `resized`, the inference of its preview: stores every
// shape, and makes constants of what is computed from fixed shapes. Where sizes
// stay open, `instance` is another inference of the same: at integers if the
// format stores such, and else without the plan's constraints.
void Finish(const Workspace& work, absl::Span<const Shape> inputs,
            const Inference& resized, const Inference* instance, Plan& plan);

}  // namespace tshape::resize

#endif  // SHAPE_ANALYSIS_RESIZE_FINISH_H_
