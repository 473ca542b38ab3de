#include "shape/rules/indices.h"

#include <algorithm>
#include <cstdint>
#include <optional>

#include "absl/functional/function_ref.h"
#include "absl/types/span.h"
#include "shape/core/data_type.h"
#include "shape/infer/context.h"
#include "shape/infer/shape.h"
#include "shape/infer/value.h"
#include "shape/rules/predicates.h"
#include "shape/rules/size_operands.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"

namespace tshape::rules {
namespace {

constexpr Extremes kUnknownExtremes = {Dim::Unknown(), Dim::Unknown()};

// Calls `check` with indices that occur, among them the extreme known ones.
void ForKnownIndices(Context& c, const Value& indices,
                     absl::FunctionRef<void(Dim)> check) {
  const auto check_known = [&](Dim index) {
    if (!index.is_unknown()) check(index);
  };
  if (const auto elements = ElementsOf(indices, c.pool())) {
    std::ranges::for_each(*elements, check_known);
    return;
  }
  const Extremes extremes = ExtremesOf(c, indices);
  check_known(extremes.least);
  check_known(extremes.greatest);
}

// A condition that data decides would be a constraint of no use to anyone.
Condition UnlessUpToData(Context& c, Condition condition) {
  condition = c.Simplify(condition);
  return DependsOnData(condition.indicator()) ? Condition(true) : condition;
}

Dim PastGreatest(Context& c, const Value& indices) {
  const Condition empty = c.Simplify(IsEmpty(indices.shape()));
  if (empty.is_true()) return 0;
  const Dim rows = ExtremesOf(c, indices).greatest + 1;
  if (rows.is_unknown() || empty.is_unknown()) return Dim::Unknown();
  // As many rows as indices is right when there are none, too.
  const Dim count = indices.shape().NumElements();
  return c.Proves(empty || Eq(rows, count)) ? count : Select(empty, 0, rows);
}

}  // namespace

std::optional<Dims> KnownIntegers(Context& c, const Value& value) {
  if (!IsInteger(value.dtype)) return std::nullopt;
  std::optional<Dims> elements = c.Elements(value);
  if (!elements) return std::nullopt;
  for (int i = 0; i < elements->size(); ++i)
    elements->Set(i, c.Simplify((*elements)[i]));
  return elements->is_constant() ? elements : std::nullopt;
}

Extremes ExtremesOf(Context& c, const Value& value) {
  if (value.extremes != nullptr && value.elements == nullptr)
    return {value.extremes->least, value.extremes->greatest};
  const auto elements = ElementsOf(value, c.pool());
  if (!elements && value.constant != nullptr)
    return c.ExtremesOf(*value.constant).value_or(kUnknownExtremes);
  if (!elements || elements->empty()) return kUnknownExtremes;
  Extremes extremes = {elements->front(), elements->front()};
  for (const Dim element : *elements)
    extremes = {Min(extremes.least, element), Max(extremes.greatest, element)};
  return extremes;
}

void RequireIndices(Context& c, const Value& indices, Dim limit,
                    Condition skipped) {
  skipped = c.Simplify(skipped || IsEmpty(indices.shape()));
  ForKnownIndices(c, indices, [&](Dim index) {
    c.Require(skipped || (Ge(index, 0) && Lt(index, limit)),
              "index $0 is out of range for size $1", index, limit);
  });
  c.Require(UnlessUpToData(c, skipped || Ge(limit, 1)),
            "no index is in range for size $0", limit);
}

void RequireBelow(Context& c, const Value& indices, Dim limit,
                  Condition skipped) {
  ForKnownIndices(c, indices, [&](Dim index) {
    c.Require(skipped || IsEmpty(indices.shape()) || Lt(index, limit),
              "index $0 is out of range for size $1", index, limit);
  });
}

void RequireNoNegativeIndex(Context& c, const Value& indices) {
  const Dim least = ExtremesOf(c, indices).least;
  if (least.is_unknown()) return;
  c.Require(IsEmpty(indices.shape()) || Ge(least, 0), "index $0 is negative",
            least);
}

void RequireCoordinates(Context& c, const Value& indices, const Shape& shape,
                        Bounds bounds, Condition skipped) {
  const int depth = shape.rank();
  if (bounds == Bounds::kNothing || depth < 1) return;
  if (depth == 1) {
    RequireIndices(c, indices, shape[0], skipped);
    return;
  }
  const Condition has_none = skipped || IsEmpty(indices.shape());
  // One by one, since data may decide only some.
  for (const Dim size : shape) {
    c.Require(UnlessUpToData(c, has_none || Ne(size, 0)),
              "no index is in range for the shape $0", shape);
  }
  const Dims elements = c.Elements(indices).value_or(Dims());
  for (int start = 0; start + depth <= elements.size(); start += depth) {
    const Dims point = elements.Slice(start, start + depth);
    Condition inside = true;
    Dim offset = 0;
    for (int axis = 0; axis < depth; ++axis) {
      offset = offset * shape[axis] + point[axis];
      if (!point[axis].is_unknown())
        inside = inside && Ge(point[axis], 0) && Lt(point[axis], shape[axis]);
    }
    if (bounds == Bounds::kOffset)
      inside = Ge(offset, 0) && Lt(offset, shape.NumElements());
    c.Require(skipped || inside, "index $0 is out of range for the shape $1",
              point, shape);
  }
}

Dim IndexLimit(Context& c, const Value& indices) {
  RequireNoNegativeIndex(c, indices);
  return PastGreatest(c, indices);
}

Dim RowsReached(Context& c, const Value& indices, Dim at_most) {
  const Dim rows = PastGreatest(c, indices);
  return rows.is_unknown() ? CountUpTo(c, at_most, !IsEmpty(indices.shape()))
                           : rows;
}

Dim CountUpTo(Context& c, Dim at_most, Condition is_positive) {
  const int64_t at_least = c.Proves(is_positive) ? 1 : 0;
  at_most = c.Simplify(at_most);
  return at_most == at_least || at_most == 0 ? at_most
                                             : c.Fresh(at_most, at_least);
}

}  // namespace tshape::rules
