#ifndef SHAPE_ANALYSIS_RESIZE_EMIT_H_
#define SHAPE_ANALYSIS_RESIZE_EMIT_H_

#include "shape/analysis/resize/plan.h"
#include "shape/analysis/resize/workspace.h"

namespace tshape::resize {

// Turns the repairs of `log` into the changes and edits of `plan`. An integer
// becomes a constant, and an open size becomes nodes that compute it at run
// time. Adds a blocker for each repair that the file cannot express.
void Emit(const Workspace& work, const Log& log, Plan& plan);

}  // namespace tshape::resize

#endif  // SHAPE_ANALYSIS_RESIZE_EMIT_H_
