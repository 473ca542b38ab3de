#include "shape/analysis/resize/builder.h"

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/analysis/resize/axes.h"
#include "shape/analysis/resize/elements.h"
#include "shape/analysis/resize/plan.h"
#include "shape/core/data_type.h"
#include "shape/graph/edits.h"
#include "shape/graph/graph.h"
#include "shape/graph/resize_traits.h"
#include "shape/graph/resize_vocabulary.h"
#include "shape/infer/shape.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/expr.h"
#include "shape/symbolic/polynomial.h"

namespace tshape::resize {
namespace {

using enum WantedNode::Op;

std::optional<WantedNode::Op> OperationOf(Dim size) {
  if (Is(size, ExprKind::kSum)) return kAdd;
  if (Is(size, ExprKind::kProduct)) return kMultiply;
  if (Is(size, ExprKind::kMin)) return kMinimum;
  if (Is(size, ExprKind::kMax)) return kMaximum;
  if (!Is(size, ExprKind::kFloorDiv)) return std::nullopt;
  return std::ranges::all_of(size.expr().operands,
                             [](Dim part) { return RangeOf(part).min >= 0; })
             ? kQuotient
             : kFloorDivide;
}

}  // namespace

Builder::Builder(const Graph& graph, FunctionId id,
                 const ResizeVocabulary& vocabulary, Edits& edits)
    : graph_(graph),
      function_(graph.function(id)),
      id_(id),
      vocabulary_(vocabulary),
      dialect_(vocabulary.find_dialect(graph)),
      edits_(edits),
      next_tensor_(static_cast<TensorId>(function_.tensors.size())) {
  for (const Edits::NewTensor& tensor : edits.tensors)
    next_tensor_ += tensor.function == id;
}

void Builder::Offer(TensorId tensor, const Shape& shape) {
  for (int axis = 0; axis < shape.size(); ++axis) {
    if (shape[axis].is_formula())
      sources_.try_emplace(shape[axis], Source{tensor, axis});
  }
}

void Builder::MoveTo(NodeId node, Dims nearby) {
  node_ = node;
  nearby_ = std::move(nearby);
}

TensorId Builder::AddTensor(Edits::NewTensor tensor) {
  edits_.tensors.push_back(std::move(tensor));
  return next_tensor_++;
}

TensorId Builder::AddConstant(DataType dtype, const Sizes& shape,
                              absl::StatusOr<std::string> bytes,
                              TensorId like) {
  status_.Update(bytes.status());
  return AddTensor({id_, dtype, like, shape, std::move(bytes).value_or("")});
}

SpelledNode Builder::Spell(WantedNode node) {
  SpelledNode spelled =
      vocabulary_.spell(graph_, dialect_.version, std::move(node), *this);
  if (spelled.op.empty()) {
    status_.Update(absl::FailedPreconditionError(
        "it needs a new node for which this version of the format has no "
        "operator"));
  }
  return spelled;
}

void Builder::Insert(SpelledNode node, TensorId output) {
  Operator op = dialect_;
  op.name = node.op;
  edits_.insertions.push_back({id_, node_, op, std::move(node.inputs), output,
                               std::move(node.options), std::move(node.lists)});
}

void Builder::Insert(WantedNode node, TensorId output) {
  Insert(Spell(std::move(node)), output);
}

TensorId Builder::AddNode(WantedNode node, TensorId like) {
  const DataType dtype = node.dtype;
  SpelledNode spelled = Spell(std::move(node));
  const TensorId output = AddTensor({id_, dtype, like});
  Insert(std::move(spelled), output);
  return output;
}

TensorId Builder::AddVector(absl::Span<const int64_t> integers) {
  return AddIntegers(ToDims(integers), {std::ssize(integers)});
}

TensorId Builder::AddStep(SpelledNode node) {
  const TensorId output = AddTensor({id_, vocabulary_.size_type});
  Insert(std::move(node), output);
  return output;
}

TensorId Builder::Apply(WantedNode::Op op, std::vector<TensorId> inputs) {
  return AddNode({op, std::move(inputs), vocabulary_.size_type});
}

TensorId Builder::AddIntegers(const Dims& values, const Sizes& shape,
                              std::optional<DataType> type) {
  const DataType dtype = type.value_or(vocabulary_.size_type);
  if (values.is_constant()) {
    Sizes integers;
    for (const Dim value : values) integers.push_back(value.value());
    const auto [known, is_new] =
        constants_.try_emplace({dtype, shape, integers});
    if (is_new)
      known->second =
          AddConstant(dtype, shape, EncodeIntegers(integers, dtype));
    return known->second;
  }
  const std::vector<Dim> key(values.begin(), values.end());
  if (!vectors_.contains(key)) {
    std::vector<TensorId> parts;
    for (const Dim value : values) parts.push_back(Compute(value));
    const TensorId whole =
        parts.size() == 1 ? parts[0] : Apply(kConcatenate, parts);
    vectors_[key] = whole;
  }
  TensorId tensor = vectors_[key];
  if (shape.size() != 1) {
    tensor = shape.empty() ? Apply(kGather, {tensor, AddIntegers({0}, {})})
                           : Apply(kReshape, {tensor, AddVector(shape)});
  }
  return dtype == vocabulary_.size_type ? tensor
                                        : AddNode({kCast, {tensor}, dtype});
}

bool Builder::IsAtHand(Dim size) const {
  const auto source = sources_.find(size);
  return source != sources_.end() &&
         function_.tensors[source->second.tensor].producer < node_;
}

TensorId Builder::Compute(Dim size) {
  if (const auto found = computed_.find(size); found != computed_.end())
    return found->second;
  const TensorId tensor =
      size.is_constant() ? AddIntegers({size}, {1}) : Compose(size);
  return computed_[size] = tensor;
}

// A runtime that plans its memory can evaluate shapes and products of them
// ahead, so these are preferred to the formula's own arithmetic.
TensorId Builder::Compose(Dim size) {
  if (IsAtHand(size)) {
    const auto [tensor, axis] = sources_.at(size);
    if (!shapes_.contains(tensor)) shapes_[tensor] = Apply(kShape, {tensor});
    return Apply(kGather, {shapes_[tensor], Compute(axis)});
  }
  for (const Dim axis : nearby_) {
    if (!size.is_formula() || !IsAtHand(axis)) continue;
    const Division division = DividePolynomials(size, axis);
    if (division.remainder == 0)
      return Apply(kMultiply, {Compute(axis), Compute(division.quotient)});
  }
  const std::optional<WantedNode::Op> op = OperationOf(size);
  if (!op) {
    status_.Update(absl::FailedPreconditionError(
        "it needs an open size that no tensor before it has"));
    return Compute(0);
  }
  const Expr& expr = size.expr();
  std::vector<TensorId> parts;
  for (int i = 0; i < expr.operands.size(); ++i) {
    parts.push_back(Compute(expr.operands[i]));
    if (op == kAdd && expr.coefficients[i] != 1)
      parts.back() =
          Apply(kMultiply, {parts.back(), Compute(expr.coefficients[i])});
  }
  if (op == kAdd && expr.constant != 0) parts.push_back(Compute(expr.constant));
  TensorId result = parts[0];
  for (int i = 1; i < parts.size(); ++i)
    result = Apply(*op, {result, parts[i]});
  return result;
}

}  // namespace tshape::resize
