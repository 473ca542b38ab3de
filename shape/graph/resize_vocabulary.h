#ifndef SHAPE_GRAPH_RESIZE_VOCABULARY_H_
#define SHAPE_GRAPH_RESIZE_VOCABULARY_H_

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/core/data_type.h"
#include "shape/graph/graph.h"

namespace tshape {

// What the names of a node and of its result reveal about the source program
// that the model was converted from.
struct NameHints {
  // A padding was fused into the node.
  bool has_fused_padding = false;
  // The node's padding mode was written in the source, not chosen by the
  // converter.
  bool has_own_padding = false;
  // It is a layer that drops whatever does not fill a window.
  bool drops_remainder = false;
  // It is a layer that resizes by a factor, or to a size.
  bool has_factor = false;
  bool has_target = false;
  // The exporter keeps what the source said: a fixed padding, a pool that
  // rounds up and a scale factor are each written as such. So equal padding on
  // both sides did not come from SAME, and a target size did not come from a
  // factor.
  bool is_literal = false;
};

// A node that a resize must insert, described independently of any format.
struct WantedNode {
  // clang-format off
  enum class Op : uint8_t {
    kShape, kCast, kRoot, kLog,
    kConvert,  // The same conversion as the node `original`.
    // Input 1 holds a shape for kReshape and kBroadcast, the padding before and
    // after each axis for kPad, and indices for kGather.
    kReshape, kBroadcast, kPad, kGather,
    kConcatenate,  // Of vectors.
    kAdd, kMultiply, kDivide, kMinimum, kMaximum, kFloorDivide,
    kQuotient,  // A kFloorDivide of numbers that are not negative.
    // These use `axes`. A reduction keeps each reduced axis, with size 1.
    kTranspose, kMean, kLargest,
  };
  // clang-format on

  Op op;
  std::vector<TensorId> inputs;
  // The data type of the result.
  DataType dtype;
  std::vector<int64_t> axes = {};
  const Node* original = nullptr;
};

// A WantedNode as one format writes it. `op` is empty if the format has no such
// operator.
struct SpelledNode {
  absl::string_view op;
  std::vector<TensorId> inputs;
  std::vector<std::pair<std::string, int64_t>> options = {};
  std::vector<std::pair<std::string, std::vector<int64_t>>> lists = {};
};

// Lets ResizeVocabulary::spell add the constants and extra nodes that a new
// node needs as inputs.
class NodeHelper {
 public:
  // A constant vector of the format's type for sizes.
  virtual TensorId AddVector(absl::Span<const int64_t> integers) = 0;
  // Adds a node whose result has the format's type for sizes.
  virtual TensorId AddStep(SpelledNode node) = 0;

 protected:
  ~NodeHelper() = default;
};

// What a resize must know of a format, to read it and to write new nodes in it.
struct ResizeVocabulary {
  NameHints (*read_names)(absl::string_view node, absl::string_view result);
  // The dialect of new nodes in `graph`, and its version there.
  Operator (*find_dialect)(const Graph& graph);
  SpelledNode (*spell)(const Graph& graph, int version, WantedNode wanted,
                       NodeHelper& helper);
  // Optional. Whether a constant may replace that input of the node. An `input`
  // of -1 asks about the tensors inside the node's regions.
  bool (*folds_into)(const Graph& graph, const Node& node, int input) = nullptr;
  DataType size_type;
  // Whether the format's writer can replace an If by the branch that is taken.
  bool inlines_branches = false;
  // Where images have their channels: -1 for last, and 1 for first.
  int channel_axis = -1;
  // Whether converters drop a reshape that broadcasting makes unnecessary at a
  // batch of 1. A resize may then have to put it back.
  bool drops_reshapes = false;
  // What to do if two readings agree only under a condition on the open sizes,
  // such as `h % 4 == 0`. If set, the condition becomes a constraint; if not,
  // the two are a doubt.
  bool settles_by_constraint = false;
  // Whether an input may be time-major: [steps, batch, ...].
  bool may_put_steps_first = false;
  // The name of the option that holds a window's padding mode, and its value
  // for SAME. If the mode is one of `no_padding`, only the node's `pads` apply.
  absl::string_view padding, same_padding;
  absl::Span<const absl::string_view> no_padding;
  absl::string_view no_activation;
};

}  // namespace tshape

#endif  // SHAPE_GRAPH_RESIZE_VOCABULARY_H_
