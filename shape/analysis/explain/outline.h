#ifndef SHAPE_ANALYSIS_EXPLAIN_OUTLINE_H_
#define SHAPE_ANALYSIS_EXPLAIN_OUTLINE_H_

#include <cstddef>
#include <cstdint>
#include <vector>

#include "shape/analysis/explain/calls.h"
#include "shape/core/hash_table.h"
#include "shape/graph/graph.h"

namespace tshape::explain {

// An inference as one flat graph, with its calls opened up. Nodes and tensors
// are numbered in the order in which reports list them.
class Outline {
 public:
  static constexpr int32_t kUnlisted = -1;

  struct ListedNode {
    const Call* call;
    NodeId id;
  };

  // A tensor that goes into a region or comes out of one, where it is another.
  struct Passage {
    int32_t from;
    int32_t to;
  };

  explicit Outline(Calls& calls);

  const std::vector<ListedNode>& nodes() const { return nodes_; }
  const std::vector<Slot>& tensors() const { return tensors_; }
  const std::vector<Passage>& passages() const { return passages_; }
  // False if there were too many calls to open them all.
  bool is_whole() const { return is_whole_; }

  // Positions in the lists. What never runs may be unlisted. `call` may be
  // null, and an id omitted.
  int32_t NodeAt(const Call* call, NodeId id) const;
  int32_t TensorAt(const Call* call, TensorId id) const;

 private:
  // Where a call's part of `node_positions_` and `tensor_positions_` starts.
  struct Offsets {
    size_t nodes;
    size_t tensors;
  };

  void List(const Call* call, size_t path_bytes);
  bool Afford(const Function& function, size_t path_bytes);
  void ListPassages(const Call* callee);

  Calls& calls_;
  std::vector<ListedNode> nodes_;
  std::vector<Slot> tensors_;
  std::vector<Passage> passages_;
  HashMap<const Call*, Offsets> offsets_;
  std::vector<int32_t> node_positions_;
  std::vector<int32_t> tensor_positions_;
  int64_t visits_ = 0;
  bool is_whole_ = true;
};

}  // namespace tshape::explain

#endif  // SHAPE_ANALYSIS_EXPLAIN_OUTLINE_H_
