#ifndef SHAPE_ANALYSIS_RESIZE_SETTLE_H_
#define SHAPE_ANALYSIS_RESIZE_SETTLE_H_

#include <vector>

#include "shape/analysis/resize/step.h"
#include "shape/infer/registry.h"
#include "shape/infer/value.h"

namespace tshape::resize {

// Applies `rule` to the repaired node, and gives each axis of its outputs that
// varies a symbol of its own. With `needs_batch`, the step fails if an output
// loses the batch.
std::vector<Value> SettleOutputs(Step& step, const Rule& rule,
                                 bool needs_batch);

}  // namespace tshape::resize

#endif  // SHAPE_ANALYSIS_RESIZE_SETTLE_H_
