#ifndef SHAPE_FORMATS_TENSORFLOW_OBJECT_GRAPH_H_
#define SHAPE_FORMATS_TENSORFLOW_OBJECT_GRAPH_H_

#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "shape/graph/signature_listing.h"

namespace tshape::tensorflow {

// The traced functions of a serialized SavedObjectGraph, each under the
// shortest path that reaches it, nearest first.
absl::StatusOr<std::vector<ListedFunction>> ListFunctions(
    absl::string_view object_graph);

}  // namespace tshape::tensorflow

#endif  // SHAPE_FORMATS_TENSORFLOW_OBJECT_GRAPH_H_
