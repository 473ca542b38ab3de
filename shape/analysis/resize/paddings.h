#ifndef SHAPE_ANALYSIS_RESIZE_PADDINGS_H_
#define SHAPE_ANALYSIS_RESIZE_PADDINGS_H_

#include <optional>

#include "shape/analysis/resize/step.h"
#include "shape/graph/graph.h"
#include "shape/graph/traits.h"

namespace tshape::resize {

// Over two axes. `traits` may be null.
bool IsConvolution(const Traits* traits);

// The node that makes input 0 by adding a constant border to an image.
std::optional<NodeId> FindPadder(const Step& step);

// What a strided window needs around its input depends on the size, and a file
// does not say whether its source computed that or wrote it down. Objects to an
// explicit padding that may have been computed, and lists an implied one that
// changes, unless it is given. Does nothing for a node without such a window.
void CheckPadding(Step& step);

}  // namespace tshape::resize

#endif  // SHAPE_ANALYSIS_RESIZE_PADDINGS_H_
