#ifndef SHAPE_ANALYSIS_RESIZE_CUT_H_
#define SHAPE_ANALYSIS_RESIZE_CUT_H_

#include <vector>

#include "absl/types/span.h"
#include "shape/graph/graph.h"

namespace tshape::resize {

// Marks the nodes that no result needs, nor any node that runs for its effect.
std::vector<bool> FindUnneeded(const Function& function);

// The parameters that are unused once the nodes in `is_cut` are gone.
std::vector<TensorId> FindUnusedInputs(const Function& function,
                                       const std::vector<bool>& is_cut);

// New outputs that would cut off the `blocked` nodes and all that depends on
// them. Empty if that would remove more than half of the nodes, or need more
// than limits::kCutOutputs outputs.
std::vector<TensorId> SuggestCut(const Function& function,
                                 absl::Span<const NodeId> blocked);

}  // namespace tshape::resize

#endif  // SHAPE_ANALYSIS_RESIZE_CUT_H_
