#ifndef SHAPE_GRAPH_GRAPH_READER_H_
#define SHAPE_GRAPH_GRAPH_READER_H_

#include <functional>

#include "absl/status/statusor.h"
#include "shape/graph/graph.h"

namespace tshape {

// Reads one signature after another from a file that was opened once. A graph
// may lack nodes that its signature does not run, so it must not be saved. One
// thread at a time may use it.
using GraphReader = std::function<absl::StatusOr<Graph>(const ReadOptions&)>;

}  // namespace tshape

#endif  // SHAPE_GRAPH_GRAPH_READER_H_
