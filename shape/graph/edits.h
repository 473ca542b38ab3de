#ifndef SHAPE_GRAPH_EDITS_H_
#define SHAPE_GRAPH_EDITS_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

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
  };

  // Another constant for one input of one node. Other users of the old one keep
  // it.
  struct Operand {
    FunctionId function;
    NodeId node;
    int input;
    std::vector<int64_t> shape;
    // Integers, stored in the old constant's type. Without them, the old data
    // is kept, at the same rank: along each axis whose size changes, its first
    // slice is repeated.
    std::optional<std::vector<int64_t>> elements;
    // Instead of either, each element of a float32 constant that keeps its
    // shape.
    std::optional<float> number = {};
  };

  // Another value for an attribute that is an integer or a list of them.
  struct Option {
    FunctionId function;
    NodeId node;
    std::string name;
    std::vector<int64_t> values;
    // Instead of them, the name of an enumeration's value.
    std::string word = {};
  };

  // A new node just before one that is there, between it and one of its inputs.
  // It takes that input and a constant of int32, and keeps the input's
  // type and quantization. Several at one input follow each other.
  struct Insertion {
    FunctionId function;
    NodeId node;
    int input;
    Operator op;
    std::vector<int64_t> operand;
    std::vector<int64_t> result_shape;
    // Empty for a vector.
    std::vector<int64_t> operand_shape = {};

    std::vector<int64_t> OperandShape() const {
      if (!operand_shape.empty()) return operand_shape;
      return {static_cast<int64_t>(operand.size())};
    }
  };

  // A node whose outputs nothing uses.
  struct Removal {
    FunctionId function;
    NodeId node;
  };

  bool empty() const {
    return shapes.empty() && operands.empty() && options.empty() &&
           insertions.empty() && removals.empty();
  }

  std::vector<StoredShape> shapes;
  std::vector<Operand> operands;
  std::vector<Option> options;
  std::vector<Insertion> insertions;
  std::vector<Removal> removals;
};

}  // namespace tshape

#endif  // SHAPE_GRAPH_EDITS_H_
