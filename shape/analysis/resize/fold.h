#ifndef SHAPE_ANALYSIS_RESIZE_FOLD_H_
#define SHAPE_ANALYSIS_RESIZE_FOLD_H_

#include <map>
#include <set>
#include <utility>
#include <vector>

#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/analysis/resize/plan.h"
#include "shape/analysis/resize/workspace.h"
#include "shape/core/hash_table.h"
#include "shape/core/pool.h"
#include "shape/graph/graph.h"
#include "shape/infer/frame.h"
#include "shape/infer/shape.h"

namespace tshape::resize {

// The names that a graph's functions give to their tensors and nodes.
class DefinedNames {
 public:
  explicit DefinedNames(const Graph& graph) : graph_(graph) {}

  // Whether those of `taken` are found nowhere else, unless in `other`.
  bool AreOwn(FunctionId taken, FunctionId other);

 private:
  // By name, and by whether that is a node's.
  using Counts = HashMap<std::pair<absl::string_view, bool>, int>;

  const Graph& graph_;
  Counts counts_;
};

// What the folding of one function leaves for the next.
struct FoldMemory {
  DefinedNames names;
  // Those that only a choice runs.
  std::set<FunctionId> branches;
  // By function and tensor, whether anything still reads it.
  std::map<FunctionId, std::vector<bool>> is_used;
};

// The shape that a tensor has in all of `frames`.
Shape ShapeIn(absl::Span<const Frame* const> frames, TensorId tensor);

// Makes constants of what one function computes from shapes that are now fixed,
// decides the choices that they settle, and removes the nodes that this or an
// earlier edit leaves idle. `frames` are the function's in the preview. Returns
// the outputs of those nodes.
std::set<TensorId> FoldShapes(const Workspace& work, FunctionId id,
                              absl::Span<const Frame* const> frames, Pool& pool,
                              FoldMemory& memory, Plan& plan);

}  // namespace tshape::resize

#endif  // SHAPE_ANALYSIS_RESIZE_FOLD_H_
