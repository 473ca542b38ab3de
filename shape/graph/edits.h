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
    // A size of which nothing is known.
    static constexpr int64_t kAsRecorded = -2;

    // `sizes`, with those of `recorded` for kAsRecorded, unless another size
    // shows that it is out of date.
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
    // The sizes of one run, as far as they are known, for a format whose
    // runtime starts from such. May be empty.
    std::vector<int64_t> instance = {};
    // For a format that holds formulas: empty, or each size's, if it has one.
    std::vector<std::string> formulas = {};
    DataType dtype = DataType::kUnknown;
  };

  // A function's new tensors are numbered after its old ones, in the order of
  // `tensors`. One without data is an inserted node's output, and has a
  // StoredShape.
  struct NewTensor {
    FunctionId function;
    DataType dtype;
    // The old tensor whose quantization it has, if any.
    TensorId like = kOmittedTensor;
    // Of a constant: its shape, and its elements in little-endian bytes.
    std::vector<int64_t> shape = {};
    std::optional<std::string> data = {};
  };

  // Another tensor for one input of an old node, which may be one past its
  // last. In ONNX it may be any way past, and the tensor may be omitted.
  struct Input {
    FunctionId function;
    NodeId node;
    int input;
    TensorId tensor;
  };

  // Another value for an attribute that is an integer or a list of them. In
  // ONNX, one that has no values, no word and is no list removes the attribute.
  struct Option {
    FunctionId function;
    NodeId node;
    std::string name;
    std::vector<int64_t> values;
    // Instead of them, the name of an enumeration's value.
    std::string word = {};
    // For a format that tells an integer from a list of one, if the node does
    // not have the attribute yet.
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

  // A node whose outputs nothing uses, or an inserted node computes.
  struct Removal {
    FunctionId function;
    NodeId node;
  };

  // A choice that is certain gives way to the nodes of that region. No other
  // function has one of their names.
  struct Inlining {
    FunctionId function;
    NodeId node;
    int region;
  };

  // Makes the graph's outputs those of the file, where they were chosen through
  // ReadOptions. Constants that no remaining node uses lose their data.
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
  // Whether the shapes that the file records and `shapes` does not restate may
  // be out of date. A format in which they are optional then leaves them out.
  bool drops_other_shapes = false;

  // Nodes of the entry that do not run, and would fail at `shapes`. A runtime
  // may check them on loading none the less. They ascend.
  std::vector<NodeId> unrunnable;
  // For a format that holds formulas, the nodes of which a rule warns, each
  // after the nodes that call it: "caller/node".
  std::vector<std::string> warned;
  // For such a format, the functions that never run. `shapes` has those that
  // they would compute, which a runtime may check on loading. None is recorded.
  std::vector<FunctionId> untaken;
};

}  // namespace tshape

#endif  // SHAPE_GRAPH_EDITS_H_
