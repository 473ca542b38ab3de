#ifndef SHAPE_GRAPH_CAPTURES_H_
#define SHAPE_GRAPH_CAPTURES_H_

#include <cstddef>

#include "absl/types/span.h"
#include "shape/graph/graph.h"

// In a file, a branch or a loop's body may use values from the enclosing scope,
// but a Function may not. So a reader collects the values that any of a node's
// regions captures, and adds a parameter for each to all those regions. The
// functions here pass the values in.
namespace tshape {

// Makes a loop's body return its last `count` parameters, for its next trip.
void CarryCaptures(Function& body, size_t count);

// Sets the regions of `node`, and appends `captures` to its inputs.
void AttachRegions(Graph& graph, Node& node,
                   absl::Span<const FunctionId> regions,
                   absl::Span<const TensorId> captures);

}  // namespace tshape

#endif  // SHAPE_GRAPH_CAPTURES_H_
