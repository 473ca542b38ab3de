#ifndef SHAPE_ANALYSIS_RESIZE_SURVEY_H_
#define SHAPE_ANALYSIS_RESIZE_SURVEY_H_

#include <cstdint>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "absl/types/span.h"
#include "shape/analysis/resize/operands.h"
#include "shape/core/hash_table.h"
#include "shape/core/pool.h"
#include "shape/graph/constant.h"
#include "shape/graph/graph.h"
#include "shape/graph/resize_traits.h"
#include "shape/graph/resize_vocabulary.h"
#include "shape/infer/frame.h"
#include "shape/infer/shape.h"
#include "shape/infer/value.h"
#include "shape/symbolic/dim.h"

namespace tshape::resize {

// A function at the old sizes, indexed so that no question about it takes a
// walk over all its nodes.
class Survey {
 public:
  static constexpr int kAnyAxis = -1;

  // `traits` has one for each of the graph's operators, which may be null.
  Survey(const Frame& witness, absl::Span<const ResizeTraits* const> traits,
         const ResizeVocabulary& vocabulary, bool is_in_loop, Pool& pool);

  const Function& function() const { return *witness_.function; }
  // Of unknown rank for an omitted tensor.
  const Value& ValueOf(TensorId tensor) const;
  bool HasTraits(const Node& node) const;
  // The default traits for a node that has none.
  const ResizeTraits& TraitsOf(const Node& node) const;
  // The input that holds the operand, or kNoInput if options do.
  int InputOf(const Node& node, const Operand& operand) const;
  // The operand's old values. The result has an unknown length if they are not
  // known.
  Dims Read(const Node& node, const Operand& operand) const;

  // Null for an input or a constant.
  const Node* ProducerOf(TensorId tensor) const;
  // The nodes that take a tensor, in order, and once for each time they do.
  absl::Span<const NodeId> UsersOf(TensorId tensor) const;
  // Null unless the tensor is a constant, or is converted or computed from
  // such.
  const Constant* ConstantOf(TensorId tensor) const;
  // The tensor that `tensor` is converted from, or itself.
  TensorId SourceOf(TensorId tensor) const;
  // Whether the node's result is used only for operands that hold sizes. Such a
  // node needs no repair, as the nodes that take those operands get one.
  bool OnlyMakesSizes(NodeId node) const { return makes_sizes_[node]; }
  bool IsChannelAxis(int axis, int rank) const {
    return axis == (channel_axis_ == 1 && rank > 3 ? 1 : rank - 1);
  }
  // Whether the node only gives input 0 another shape or type.
  bool Regroups(const Node& node) const;
  // The first few nodes that use the node's result, looking through reshapes
  // and casts.
  std::vector<const Node*> UsersOfResult(const Node& node) const;

  // The function's inputs, and the latest few tensors before `node`, that have
  // an axis of `size`. If `axis` is given, only tensors of rank `rank` that
  // have `size` on that axis.
  std::vector<TensorId> TensorsWith(int64_t size, NodeId node,
                                    int axis = kAnyAxis, int rank = 0) const;
  // Whether pools with this window along `axis` give results of several sizes.
  bool IsCommonWindow(int axis, int64_t window) const;
  // Whether a node pads the input of a strided convolution.
  bool has_explicit_pads() const { return has_explicit_pads_; }
  // Whether some strided window is padded by one more at the end than at the
  // start, as SAME does.
  bool has_uneven_pads() const { return has_uneven_pads_; }
  // Reorders the node's `pads` to [before0, after0, before1, after1, ...], over
  // all axes of its data.
  Dims PairsOf(const Node& node, const Dims& pads) const;
  // The reverse.
  Dims FromPairs(const Node& node, const Dims& pairs) const;

 private:
  void IndexSizes() const;
  void Index(TensorId tensor) const;
  void IndexWindow(const Node& node);
  void FindSizeMakers();
  // The axes for which the node's `pads` has numbers.
  std::vector<int64_t> PaddedAxes(const Node& node, int count) const;

  const Frame& witness_;
  const absl::Span<const ResizeTraits* const> traits_;
  const int channel_axis_;
  Pool& pool_;
  std::vector<const Constant*> constants_;
  std::vector<bool> makes_sizes_;
  std::vector<absl::InlinedVector<NodeId, 2>> users_;
  // Filled when first needed.
  mutable bool has_sizes_ = false;
  mutable HashMap<std::tuple<int64_t, int, int>, std::vector<TensorId>>
      by_size_;
  // By axis and window, the size of the results, or unknown if they differ.
  HashMap<std::pair<int, Dim>, Dim> pooled_;
  bool has_explicit_pads_ = false;
  bool has_uneven_pads_ = false;
};

}  // namespace tshape::resize

#endif  // SHAPE_ANALYSIS_RESIZE_SURVEY_H_
