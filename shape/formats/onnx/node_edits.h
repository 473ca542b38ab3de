#ifndef SHAPE_FORMATS_ONNX_NODE_EDITS_H_
#define SHAPE_FORMATS_ONNX_NODE_EDITS_H_

#include "absl/status/status.h"
#include "shape/formats/onnx/outline.h"
#include "shape/graph/edits.h"
#include "shape/graph/graph.h"

namespace tshape::onnx {

// Notes in `outline` what `edits` do to nodes, and names the new tensors that
// are used. kFailedPrecondition if an edit has no one place in the file.
absl::Status PlaceNodeEdits(const Graph& graph, const Edits& edits,
                            Outline& outline);

}  // namespace tshape::onnx

#endif  // SHAPE_FORMATS_ONNX_NODE_EDITS_H_
