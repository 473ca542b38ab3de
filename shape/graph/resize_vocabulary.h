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

// What the names of a node and of its result show of the source.
struct NameHints {
  // A padding was fused into the node.
  bool has_fused_padding = false;
  // The source itself chose the node's way to pad.
  bool has_own_padding = false;
  // It is a layer that drops whatever does not fill a window.
  bool drops_remainder = false;
  // It is a layer that resizes by a factor, or to a size.
  bool has_factor = false;
  bool has_target = false;
  // Its exporter writes a fixed padding, a rounded-up pool and a factor as just
  // that. So an even padding is no SAME, and a target no multiple.
  bool is_literal = false;
};

// A node that a resize needs, in no format's words.
struct WantedNode {
  // clang-format off
  enum class Op : uint8_t {
    kShape, kCast, kRoot, kLog,
    kConvert,  // As `original` does.
    // Input 1 has a shape; a before and an after for each axis; or indices.
    kReshape, kBroadcast, kPad, kGather,
    kConcatenate,  // Of vectors.
    kAdd, kMultiply, kDivide, kMinimum, kMaximum, kFloorDivide,
    kQuotient,  // A kFloorDivide of numbers that are not negative.
    // By `axes`. A reduction leaves each as a 1.
    kTranspose, kMean, kLargest,
  };
  // clang-format on

  Op op;
  std::vector<TensorId> inputs;
  // Of its result.
  DataType dtype;
  std::vector<int64_t> axes = {};
  const Node* original = nullptr;
};

// The same in a format's words. It has no operator if the format has none.
struct SpelledNode {
  absl::string_view op;
  std::vector<TensorId> inputs;
  std::vector<std::pair<std::string, int64_t>> options = {};
  std::vector<std::pair<std::string, std::vector<int64_t>>> lists = {};
};

// Adds what a node needs before it.
class NodeHelper {
 public:
  // A constant vector of the format's type for sizes.
  virtual TensorId AddVector(absl::Span<const int64_t> integers) = 0;
  // A node whose result has that type.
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
  // Optional. Whether a constant may take the place of that input, or with -1
  // of tensors in the node's regions.
  bool (*folds_into)(const Graph& graph, const Node& node, int input) = nullptr;
  DataType size_type;
  // Whether its writer can put the branch that is taken in place of a choice.
  bool inlines_branches = false;
  // Where images have their channels: -1 for last, and 1 for first.
  int channel_axis = -1;
  // Whether converters drop a reshape where a batch of 1 broadcasts without it.
  bool drops_reshapes = false;
  // Whether two readings that agree at all open sizes under a constraint give
  // that constraint, and no doubt.
  bool settles_by_constraint = false;
  // Whether an input may have its steps first, and the batch second.
  bool may_put_steps_first = false;
  // The option that says how a window is padded, and its value for as much as
  // keeps the size. With one of `no_padding`, only the node's `pads` count.
  absl::string_view padding, same_padding;
  absl::Span<const absl::string_view> no_padding;
  absl::string_view no_activation;
};

}  // namespace tshape

#endif  // SHAPE_GRAPH_RESIZE_VOCABULARY_H_
