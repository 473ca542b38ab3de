#ifndef SHAPE_GRAPH_LOOKUP_H_
#define SHAPE_GRAPH_LOOKUP_H_

#include <algorithm>
#include <vector>

#include "absl/types/span.h"
#include "shape/graph/graph.h"

// Lookups that are made for every tensor, where a linear search would make the
// total time quadratic.
namespace tshape {

// For each of the function's tensors, whether it is one of `tensors`.
inline std::vector<bool> MaskOf(absl::Span<const TensorId> tensors,
                                const Function& function) {
  std::vector<bool> mask(function.tensors.size());
  for (const TensorId tensor : tensors) mask[tensor] = true;
  return mask;
}

// The position of `tensor` among the node's outputs, or the number of outputs
// if it is not one of them.
inline int PortOf(const Node& node, TensorId tensor) {
  // Try a binary search first: in formats that name a tensor by its port, a
  // node's outputs have ascending ids.
  const auto* low = node.outputs.begin();
  for (const auto* high = node.outputs.end(); high - low > 1;) {
    const auto* middle = low + (high - low) / 2;
    (*middle <= tensor ? low : high) = middle;
  }
  if (low == node.outputs.end() || *low != tensor)
    low = std::ranges::find(node.outputs, tensor);
  return static_cast<int>(low - node.outputs.begin());
}

}  // namespace tshape

#endif  // SHAPE_GRAPH_LOOKUP_H_
