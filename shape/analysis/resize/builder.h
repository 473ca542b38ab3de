#ifndef SHAPE_ANALYSIS_RESIZE_BUILDER_H_
#define SHAPE_ANALYSIS_RESIZE_BUILDER_H_

#include <cstdint>
#include <optional>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/analysis/resize/plan.h"
#include "shape/core/data_type.h"
#include "shape/core/hash_table.h"
#include "shape/graph/edits.h"
#include "shape/graph/graph.h"
#include "shape/graph/resize_traits.h"
#include "shape/graph/resize_vocabulary.h"
#include "shape/infer/shape.h"
#include "shape/symbolic/dim.h"

namespace tshape::resize {

// Adds tensors and nodes to one function. Call it for the function's nodes in
// order: a size that was computed for one node is reused by later ones.
class Builder final : private NodeHelper {
 public:
  Builder(const Graph& graph, FunctionId id, const ResizeVocabulary& vocabulary,
          Edits& edits);

  // Says that `tensor` has `shape`, so that new nodes can read those sizes from
  // it at run time.
  void Offer(TensorId tensor, const Shape& shape);
  // From now on, new nodes are inserted before `node`, whose inputs have the
  // sizes `nearby`.
  void MoveTo(NodeId node, Dims nearby);
  // The first failure since the last call.
  absl::Status TakeStatus() { return std::exchange(status_, absl::OkStatus()); }

  TensorId AddConstant(DataType dtype, const Sizes& shape,
                       absl::StatusOr<std::string> bytes,
                       TensorId like = kOmittedTensor);
  // By default in the format's type for sizes.
  TensorId AddIntegers(const Dims& values, const Sizes& shape,
                       std::optional<DataType> type = std::nullopt);
  // The output has the quantization of `like`, if that is given.
  TensorId AddNode(WantedNode node, TensorId like = kOmittedTensor);
  void Insert(WantedNode node, TensorId output);

 private:
  struct Source {
    TensorId tensor;
    int axis;
  };

  TensorId AddVector(absl::Span<const int64_t> integers) override;
  TensorId AddStep(SpelledNode node) override;
  SpelledNode Spell(WantedNode node);
  void Insert(SpelledNode node, TensorId output);
  // For a node whose result has the type of sizes.
  TensorId Apply(WantedNode::Op op, std::vector<TensorId> inputs);
  TensorId AddTensor(Edits::NewTensor tensor);
  bool IsAtHand(Dim size) const;
  // A tensor of shape [1] that holds `size`.
  TensorId Compute(Dim size);
  TensorId Compose(Dim size);

  const Graph& graph_;
  const Function& function_;
  const FunctionId id_;
  const ResizeVocabulary& vocabulary_;
  const Operator dialect_;
  Edits& edits_;
  TensorId next_tensor_;
  NodeId node_ = 0;
  Dims nearby_;
  absl::Status status_;
  // The earliest tensor that has each size.
  HashMap<Dim, Source> sources_;
  HashMap<TensorId, TensorId> shapes_;
  HashMap<Dim, TensorId> computed_;
  HashMap<std::vector<Dim>, TensorId> vectors_;
  HashMap<std::tuple<DataType, Sizes, Sizes>, TensorId> constants_;
};

}  // namespace tshape::resize

#endif  // SHAPE_ANALYSIS_RESIZE_BUILDER_H_
