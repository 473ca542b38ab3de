#ifndef SHAPE_GRAPH_EDITS_H_
#define SHAPE_GRAPH_EDITS_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "shape/core/data_type.h"
#include "shape/graph/graph.h"

namespace tshape {

// Changes to a Graph, which a format's writer makes in the file that it came
// from. Everything that they do not mention stays as it is.
struct Edits {
  // The shape that the file records for a tensor. A constant's cannot change.
  struct StoredShape {
    // In `sizes`: inference knows nothing of this size, so keep what the file
    // records.
    static constexpr int64_t kAsRecorded = -2;

    // Returns `sizes` with each kAsRecorded replaced by the size in `recorded`.
    // If `recorded` disagrees in rank or in another size, it is out of date,
    // and each kAsRecorded becomes -1 instead.
    std::vector<int64_t> Over(DeclaredShape recorded) const {
      std::vector<int64_t> all = sizes.value_or(std::vector<int64_t>());
      bool agrees = recorded.sizes.size() == all.size();
      for (size_t i = 0; agrees && i < all.size(); ++i) {
        agrees = all[i] == kAsRecorded || recorded.sizes[i] < 0 ||
                 recorded.sizes[i] == all[i];
      }
      for (size_t i = 0; i < all.size(); ++i) {
        if (all[i] == kAsRecorded) all[i] = agrees ? recorded.sizes[i] : -1;
      }
      return all;
    }

    FunctionId function;
    TensorId tensor;
    // -1 where a size is not fixed; nothing if the rank is unknown.
    std::optional<std::vector<int64_t>> sizes;
    // The sizes in one particular run, as far as they are known. TFLite stores
    // such sizes too, and its runtime allocates them first. May be empty.
    std::vector<int64_t> instance = {};
    // For a format that can store formulas: the formula of each size, or "" for
    // a size without one. May be empty.
    std::vector<std::string> formulas = {};
    DataType dtype = DataType::kUnknown;
  };

  // A function's new tensors are numbered after its old ones, in the order of
  // `tensors`. A tensor without `data` is the output of an inserted node, and
  // its shape is given in `Edits::shapes`.
  struct NewTensor {
    FunctionId function;
    DataType dtype;
    // The old tensor whose quantization it has, if any.
    TensorId like = kOmittedTensor;
    // For a constant: its shape, and its elements as little-endian bytes.
    std::vector<int64_t> shape = {};
    std::optional<std::string> data = {};
  };

  // Connects one input of an existing node to another tensor. `input` may be
  // one past the node's last, which adds an input. In ONNX it may be any
  // distance past the last, and `tensor` may be kOmittedTensor.
  struct Input {
    FunctionId function;
    NodeId node;
    int input;
    TensorId tensor;
  };

  // Sets an attribute that is an integer or a list of integers. In ONNX, the
  // attribute is removed if `values` and `word` are empty and `is_list` is
  // false.
  struct Option {
    FunctionId function;
    NodeId node;
    std::string name;
    std::vector<int64_t> values;
    // The name of an enum value, to set instead of `values`.
    std::string word = {};
    // Whether to write a list even for a single value. It matters only if the
    // format distinguishes the two and the node does not have the attribute
    // yet.
    bool is_list = false;
  };

  // A new node just before an old one. Those before the same node keep their
  // order.
  struct Insertion {
    FunctionId function;
    NodeId before;
    Operator op;
    std::vector<TensorId> inputs;
    // A new tensor, or the output of a node that is removed.
    TensorId output;
    std::vector<std::pair<std::string, int64_t>> options = {};
    std::vector<std::pair<std::string, std::vector<int64_t>>> lists = {};
  };

  // Removes a node. Each of its outputs must be unused, or be computed by an
  // inserted node.
  struct Removal {
    FunctionId function;
    NodeId node;
  };

  // Replaces an If whose condition is known by the nodes of the branch
  // `region`. No other function may use the name of one of those nodes.
  struct Inlining {
    FunctionId function;
    NodeId node;
    int region;
  };

  // Makes the outputs that were chosen through ReadOptions::outputs the file's
  // own. Constants that no remaining node uses lose their data.
  struct Cut {
    // Parameters of the entry that are no longer inputs.
    std::vector<TensorId> unused_inputs;
  };

  bool changes_only_shapes() const {
    return tensors.empty() && inputs.empty() && options.empty() &&
           insertions.empty() && removals.empty() && inlinings.empty() && !cut;
  }
  bool empty() const {
    return shapes.empty() && !drops_other_shapes && changes_only_shapes();
  }

  std::vector<StoredShape> shapes;
  std::vector<NewTensor> tensors;
  std::vector<Input> inputs;
  std::vector<Option> options;
  std::vector<Insertion> insertions;
  std::vector<Removal> removals;
  std::optional<Cut> cut;
  // Only ONNX's writer takes these.
  std::vector<Inlining> inlinings;
  // Whether any recorded shape that is not in `shapes` may be out of date. A
  // format in which shapes are optional then leaves those out.
  bool drops_other_shapes = false;

  // Nodes of the entry that never run, but would fail at the new shapes, in
  // ascending order. A runtime may still check them when it loads the file.
  std::vector<NodeId> unrunnable;
  // For a format that can store formulas: the paths ("caller/node") of the
  // nodes that have a warning.
  std::vector<std::string> warned;
  // For such a format: the functions that never run. A runtime may still check
  // them when it loads the file, so `shapes` has the shapes that they would
  // compute. The writer does not record those shapes.
  std::vector<FunctionId> untaken;
};

}  // namespace tshape

#endif  // SHAPE_GRAPH_EDITS_H_
