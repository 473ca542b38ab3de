#ifndef SHAPE_FORMATS_ONNX_DOUBTS_H_
#define SHAPE_FORMATS_ONNX_DOUBTS_H_

#include <vector>

#include "absl/strings/string_view.h"
#include "shape/core/stable_list.h"
#include "shape/graph/edits.h"
#include "shape/graph/graph.h"

namespace tshape::onnx {

// ONNX's checker and its runtime's loader infer shapes too, and refuse a file
// where they find a conflict, even one that is their own mistake.
struct SafeShapes {
  // As much of the edits' as cannot lead them to one. Each points into the
  // edits, or into `vague` if it says less.
  std::vector<const Edits::StoredShape*> shapes;
  StableList<Edits::StoredShape> vague;
  // The nodes of the entry for whose sake whole shapes are left out.
  std::vector<absl::string_view> doubtful;
};

SafeShapes FindSafeShapes(const Graph& graph, const Edits& edits);

}  // namespace tshape::onnx

#endif  // SHAPE_FORMATS_ONNX_DOUBTS_H_
