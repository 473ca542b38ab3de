#include "shape/rules/size_operands.h"

#include <algorithm>
#include <cstdint>
#include <optional>

#include "absl/container/inlined_vector.h"
#include "shape/core/limits.h"
#include "shape/infer/context.h"
#include "shape/infer/shape.h"
#include "shape/infer/value.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/expr.h"

namespace tshape::rules {
namespace {

void MatchRank(Context& c, int index, Dim axes, Value& tensor) {
  if (tensor.ranked()) {
    c.Require(Eq(axes, tensor.rank), "input $0 is for $1 axes, but $2 has $3",
              index, axes, tensor.shape(), tensor.rank);
    return;
  }
  const int64_t rank = std::min<int64_t>(c.Known(axes), limits::kRank + 1);
  tensor =
      c.Reshaped(tensor, c.WithRank(tensor.shape(), static_cast<int>(rank)));
}

}  // namespace

bool DependsOnData(Dim dim) {
  if (!dim.is_formula()) return dim.is_unknown();
  const Expr& expr = dim.expr();
  return expr.symbol != nullptr
             ? expr.symbol->kind != SymbolKind::kInput
             : std::ranges::any_of(expr.operands, DependsOnData);
}

Shape Simplified(Context& c, Shape shape) {
  for (int axis = 0; axis < shape.size(); ++axis)
    shape.Set(axis, c.Simplify(shape[axis]));
  return shape;
}

Condition IsEmpty(Context& c, const Shape& shape) {
  Condition is_empty = false;
  for (const Dim size : shape) is_empty = is_empty || c.Simplify(Le(size, 0));
  return is_empty;
}

Shape AsShape(Context& c, const Dims& sizes) {
  for (const Dim size : sizes) c.NonNegative(size, "a size");
  return sizes;
}

std::optional<int> AxisIfKnown(Context& c, Dim axis, int rank) {
  if (rank <= 1 || c.Simplify(axis).is_constant()) return c.Axis(axis, rank);
  c.Require(Ge(axis, -rank) && Lt(axis, rank),
            "axis $0 is out of range for rank $1", axis, rank);
  c.MarkIncomplete();
  return std::nullopt;
}

Dims CountedInts(Context& c, int index, int count) {
  const Dim actual = c.input(index).shape().NumElements();
  c.Require(Eq(actual, count), "input $0 must have $1 elements, but has $2",
            index, count, actual);
  return count <= limits::kElements &&
                 Simplified(c, c.input(index).shape()).is_constant()
             ? c.Ints(index)
             : Dims::Filled(count);
}

Dims IntsPerAxis(Context& c, int index, Value& tensor) {
  MatchRank(c, index, c.input(index).shape().NumElements(), tensor);
  return CountedInts(c, index, tensor.rank);
}

Dims VectorPerAxis(Context& c, int index, Value& tensor) {
  c.In(index, 1);
  return IntsPerAxis(c, index, tensor);
}

Margins MarginsOf(Context& c, int index, int axes) {
  const Shape shape = c.In(index, 2);
  c.Require(Eq(shape[0], axes) && Eq(shape[1], 2),
            "input $0 must have the shape [$1,2]", index, axes);
  const Dims pairs = CountedInts(c, index, 2 * axes);
  Margins margins;
  for (int64_t axis = 0; axis < axes; ++axis) {
    margins.before.Append(pairs[2 * axis]);
    margins.after.Append(pairs[2 * axis + 1]);
  }
  return margins;
}

Margins MarginsPerAxis(Context& c, int index, Value& tensor) {
  MatchRank(c, index, c.In(index, 2)[0], tensor);
  return MarginsOf(c, index, tensor.rank);
}

void RequireNonNegative(Context& c, const Margins& margins) {
  for (int axis = 0; axis < margins.before.size(); ++axis) {
    c.NonNegative(margins.before[axis], "a padding or crop");
    c.NonNegative(margins.after[axis], "a padding or crop");
  }
}

absl::InlinedVector<int, 4> WildcardPlaces(Context& c, const Dims& sizes) {
  const int64_t certain = std::ranges::count(sizes, -1);
  c.Require(certain <= 1, "only one of the sizes $0 may be -1", sizes);
  absl::InlinedVector<int, 4> places;
  Dim count = 0;
  for (int i = 0; i < sizes.size(); ++i) {
    const Dim size = sizes[i];
    if (size != -1) {
      if (c.Proves(Ge(size, 0))) continue;
      c.Require(Ge(size, certain == 0 ? -1 : 0),
                "the sizes $0 must not be negative, but for one -1", sizes);
      if (certain != 0) continue;
    }
    places.push_back(i);
    if (!DependsOnData(size)) count += Eq(size, -1).indicator();
  }
  c.Require(Le(count, 1), "only one of the sizes $0 may be -1", sizes);
  return places;
}

Dim SizeOrRest(Context& c, Dim size, Dim rest, Dim at_most) {
  const Condition is_rest = c.Simplify(Eq(size, -1));
  if (is_rest.indicator().is_constant() || !DependsOnData(size))
    return Select(is_rest, rest, size);
  c.MarkIncomplete();
  return c.Fresh(at_most);
}

}  // namespace tshape::rules
