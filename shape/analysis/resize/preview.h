#ifndef SHAPE_ANALYSIS_RESIZE_PREVIEW_H_
#define SHAPE_ANALYSIS_RESIZE_PREVIEW_H_

#include <utility>

#include "absl/types/span.h"
#include "shape/graph/edits.h"
#include "shape/graph/graph.h"

namespace tshape::resize {

// `graph`, which must outlive the result, with all of `edits` but the removals,
// and without the stored shapes of the `stale` tensors. Tensors keep their
// numbers, and nodes are named by their old labels. Stretched constants have no
// data.
Graph Preview(const Graph& graph, const Edits& edits,
              absl::Span<const std::pair<FunctionId, TensorId>> stale);

}  // namespace tshape::resize

#endif  // SHAPE_ANALYSIS_RESIZE_PREVIEW_H_
