#ifndef SHAPE_ANALYSIS_RESIZE_FINISH_H_
#define SHAPE_ANALYSIS_RESIZE_FINISH_H_

#include "absl/types/span.h"
#include "shape/analysis/resize/plan.h"
#include "shape/analysis/resize/workspace.h"
#include "shape/infer/inference.h"
#include "shape/infer/shape.h"

namespace tshape::resize {

// Completes `plan` from `resized`, the inference of its Preview(). It stores
// every new shape, and turns what is computed from fixed shapes into constants.
//
// `instance` is null, or a second inference of the preview for when sizes stay
// open. If the format stores the sizes of one run (Recorded::kSizes), it is
// made at integer sizes. Otherwise it is made without assuming the plan's
// constraints.
void Finish(const Workspace& work, absl::Span<const Shape> inputs,
            const Inference& resized, const Inference* instance, Plan& plan);

}  // namespace tshape::resize

#endif  // SHAPE_ANALYSIS_RESIZE_FINISH_H_
