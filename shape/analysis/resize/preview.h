#ifndef SHAPE_ANALYSIS_RESIZE_PREVIEW_H_
#define SHAPE_ANALYSIS_RESIZE_PREVIEW_H_

#include <string>

#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/analysis/resize/workspace.h"
#include "shape/graph/edits.h"
#include "shape/graph/graph.h"

namespace tshape::resize {

// A copy of `graph` in memory with `edits` applied, and without the stored
// shapes of the `stale` tensors. `graph` must outlive it. Tensors keep their
// numbers, and nodes are named by their old labels. Large new constants have no
// data.
Graph Preview(const Graph& graph, const Edits& edits,
              absl::Span<const Log::Result> stale);

// Translates a node's name in the preview to its label in `graph`. An inserted
// node gets the label of the node that it was put before.
std::string LabelInOriginal(const Graph& graph, absl::string_view node);

}  // namespace tshape::resize

#endif  // SHAPE_ANALYSIS_RESIZE_PREVIEW_H_
