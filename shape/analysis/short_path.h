#ifndef SHAPE_ANALYSIS_SHORT_PATH_H_
#define SHAPE_ANALYSIS_SHORT_PATH_H_

#include <optional>
#include <string>

#include "absl/strings/string_view.h"
#include "shape/infer/inference.h"

namespace tshape {

// Shortens a node's path to a suffix that no other node has. It keeps the
// nearest scope of the node's own name: `embeddings/Gather_1`. Both functions
// here walk the whole model.
absl::string_view ShortPath(const Inference& inference, absl::string_view path);

// The full path of the node whose path ends in `end`. Nothing if no node's
// does, or several do.
std::optional<std::string> WholePath(const Inference& inference,
                                     absl::string_view end);

}  // namespace tshape

#endif  // SHAPE_ANALYSIS_SHORT_PATH_H_
