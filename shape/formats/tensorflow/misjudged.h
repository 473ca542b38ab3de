#ifndef SHAPE_FORMATS_TENSORFLOW_MISJUDGED_H_
#define SHAPE_FORMATS_TENSORFLOW_MISJUDGED_H_

#include <cstdint>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/graph/graph.h"

namespace tshape::tensorflow {

// Whether TensorFlow's static inference contradicts the operator's kernel, for
// some attributes or inputs.
bool MayBeMisjudged(absl::string_view op);

// TensorFlow refuses to load a node whose `_output_shapes` contradict its
// static inference.
struct Misjudged {
  // Null if the function has no such node.
  const Node* first = nullptr;
  // Their doubtful outputs, and all that is computed from those.
  std::vector<TensorId> tensors;
};

// The sizes to be recorded for a tensor: negative if open, and none if unknown.
using SizesOf = absl::FunctionRef<absl::Span<const int64_t>(TensorId)>;

Misjudged FindMisjudged(const Graph& graph, const Function& function,
                        SizesOf sizes_of);

// Whether static inference refuses a node that runs, once it knows these sizes
// of its first input and output.
bool IsRefusedOnceKnown(const Node& node, absl::string_view op,
                        absl::Span<const int64_t> input,
                        absl::Span<const int64_t> output);

}  // namespace tshape::tensorflow

#endif  // SHAPE_FORMATS_TENSORFLOW_MISJUDGED_H_
