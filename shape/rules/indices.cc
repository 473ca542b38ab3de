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
#include "shape/rules/extremes.h"
#include "shape/rules/predicates.h"
#include "shape/rules/size_operands.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/transform.h"

namespace tshape::rules {
namespace {

// Requires lowest <= index and index < limit, where each applies, of the
// indices that are known to occur. The node is a gap if others may be out of
// range.
void RequireRange(Context& c, const Value& indices, std::optional<Dim> lowest,
                  std::optional<Dim> limit, Condition skipped) {
  skipped = c.Simplify(skipped || IsEmpty(indices.shape()));
  if (skipped.is_true()) return;
  const auto fits = [&](Dim least, Dim greatest) {
    return skipped || ((lowest ? Ge(least, *lowest) : true) &&
                       (limit ? Lt(greatest, *limit) : true));
  };
  const Extremes attained = ExtremesOf(c, indices);
  bool saw_all = true;
  for (const Dim index :
       c.Elements(indices).value_or(Dims{attained.least, attained.greatest})) {
    if (index.is_unknown()) {
      saw_all = false;
    } else if (limit) {
      c.Require(fits(index, index), "index $0 is out of range for size $1",
                index, *limit);
    } else {
      c.Require(fits(index, index), "index $0 is negative", index);
    }
  }
  if (saw_all || indices.is_free_data()) return;
  const Extremes bounds = BoundsOf(c, indices);
  const Condition is_safe = fits(bounds.least, bounds.greatest);
  if (!c.Proves(is_safe)) c.MarkIncomplete(Gap::Reason::kIndices, is_safe);
}

// A condition that data decides would be a constraint of no use to anyone.
Condition UnlessUpToData(Context& c, Condition condition) {
  condition = c.Simplify(condition);
  if (!DependsOnData(condition.indicator())) return condition;
  c.MarkIncomplete(Gap::Reason::kSizeOfData);
  return true;
}

void RequireBetween(Context& c, const Value& indices, Dim lowest, Dim limit,
                    Condition skipped) {
  skipped = c.Simplify(skipped || IsEmpty(indices.shape()));
  RequireRange(c, indices, lowest, limit, skipped);
  c.Require(UnlessUpToData(c, skipped || Ge(limit, 1)),
            "no index is in range for size $0", limit);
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

void RequireIndices(Context& c, const Value& indices, Dim limit,
                    Condition skipped) {
  RequireBetween(c, indices, 0, limit, skipped);
}

void RequireSignedIndices(Context& c, const Value& indices, Dim limit,
                          Condition skipped) {
  RequireBetween(c, indices, -limit, limit, skipped);
}

void RequireBelow(Context& c, const Value& indices, Dim limit,
                  Condition skipped) {
  RequireRange(c, indices, /*lowest=*/std::nullopt, limit, skipped);
}

void RequireNoNegativeIndex(Context& c, const Value& indices) {
  RequireRange(c, indices, /*lowest=*/0, std::nullopt, /*skipped=*/false);
}

void RequireCoordinates(Context& c, const Value& indices, const Shape& shape,
                        Bounds bounds, Condition skipped) {
  const int depth = shape.rank();
  if (bounds == Bounds::kNothing || depth < 1) return;
  const auto lowest = [&](int axis) {
    return bounds == Bounds::kSigned ? -shape[axis] : 0;
  };
  if (depth == 1) {
    RequireBetween(c, indices, lowest(0), shape[0], skipped);
    return;
  }
  const Condition has_none = skipped || IsEmpty(indices.shape());
  // One by one, since data may decide only some.
  for (const Dim size : shape) {
    c.Require(UnlessUpToData(c, has_none || Ne(size, 0)),
              "no index is in range for the shape $0", shape);
  }
  if (c.Proves(has_none)) return;
  const Extremes ends = BoundsOf(c, indices);
  Condition all_fit = true;
  for (int axis = 0; axis < depth; ++axis)
    all_fit = all_fit && Ge(ends.least, lowest(axis)) &&
              Lt(ends.greatest, shape[axis]);
  if (c.Proves(all_fit)) return;
  const Dims elements = c.ElementsToCheck(indices).value_or(Dims());
  for (int start = 0; start + depth <= elements.size(); start += depth) {
    const Dims point = elements.Slice(start, start + depth);
    Condition inside = true;
    Dim offset = 0;
    for (int axis = 0; axis < depth; ++axis) {
      offset = offset * shape[axis] + point[axis];
      if (!point[axis].is_unknown()) {
        inside = inside && Ge(point[axis], lowest(axis)) &&
                 Lt(point[axis], shape[axis]);
      }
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
