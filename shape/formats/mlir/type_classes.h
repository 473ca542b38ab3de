#ifndef SHAPE_FORMATS_MLIR_TYPE_CLASSES_H_
#define SHAPE_FORMATS_MLIR_TYPE_CLASSES_H_

#include <cstddef>
#include <vector>

#include "absl/types/span.h"
#include "shape/formats/mlir/builder.h"
#include "shape/formats/mlir/file.h"
#include "shape/formats/mlir/syntax.h"
#include "shape/graph/attribute.h"
#include "shape/graph/graph.h"

namespace tshape::mlir {

// Groups the tensors whose written shapes can only change together: because one
// place in the text gives them all, or because a verifier compares them.
class TypeClasses {
 public:
  // The class of those that must stay as they are written.
  static constexpr size_t kFixed = 0;

  // `entry` has its mentions, and `builder` has lowered it. `is_known` tells
  // for each Member() whether inference has its rank.
  TypeClasses(const Entry& entry, Builder& builder,
              const std::vector<bool>& is_known);

  // Numbers the tensors of a graph, from 1 up to and without the last element.
  static std::vector<size_t> FirstMembers(const Graph& graph);

  size_t ClassOf(size_t member);
  // kFixed for a value that is no tensor of the graph.
  size_t MemberFor(ValueId value) const;

 private:
  size_t Member(FunctionId function, TensorId tensor) const;
  void Tie(size_t a, size_t b);
  void TieRegions(FunctionId id, const Node& node);
  void TieNode(FunctionId id, const Node& node);
  void TieMentions();
  void FixFunction(FunctionId id);
  void FixNestedTypes(absl::Span<const Operation* const> operations);

  const Module& module_;
  const Graph& graph_;
  const absl::Span<const Builder::Place> places_;
  const std::vector<bool>& is_known_;
  const std::vector<size_t> first_members_;
  std::vector<size_t> parents_;
  // By function.
  std::vector<bool> is_fixed_;
};

}  // namespace tshape::mlir

#endif  // SHAPE_FORMATS_MLIR_TYPE_CLASSES_H_
