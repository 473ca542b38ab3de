#include "shape/rules/scatter.h"

#include <cstdint>
#include <optional>

#include "shape/core/data_type.h"
#include "shape/infer/context.h"
#include "shape/infer/shape.h"
#include "shape/infer/value.h"
#include "shape/rules/indices.h"
#include "shape/rules/predicates.h"
#include "shape/rules/rearrange.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"

namespace tshape::rules {

namespace {

// Narrower integers would wrap around.
bool IsSizeType(DataType dtype) {
  return dtype == DataType::kInt32 || dtype == DataType::kInt64;
}

}  // namespace

Value Zeros(Context& c, DataType dtype, const Shape& shape) {
  const Value value = c.Make(dtype, shape);
  const std::optional<int> count = value.SmallCount();
  return count && IsInteger(dtype)
             ? c.Make(dtype, shape, Dims::Filled(*count, 0))
             : value;
}

Shape RequireUpdates(Context& c, const Shape& target, const Shape& indices,
                     const Shape& updates) {
  c.WithRankAtLeast(indices, 1);
  const Shape slice = AfterPrefix(c, updates, indices.Slice(0, -1));
  if (!target.ranked() || !slice.ranked()) {
    c.MarkIncomplete();
    return Shape::Unranked();
  }
  const int depth = target.rank() - slice.rank();
  c.Require(Eq(indices[-1], depth),
            "updates $0 with $1 coordinates each do not fit the shape $2",
            updates, indices[-1], target);
  c.Merge(slice, target.Slice(depth), "the slices of the updates and target");
  return target.Slice(0, depth);
}

Value Scattered(Context& c, const Value& target, const Value& indices,
                int depth, const Value& updates, Combine combine) {
  const Shape shape = target.shape();
  const Value unknown = c.Make(target.dtype, shape);
  const std::optional<int> count = target.SmallCount();
  if (!count || depth < 1 ||
      (combine != Overwrite && !IsSizeType(target.dtype)))
    return unknown;
  const std::optional<Dims> points = KnownIntegers(c, indices);
  if (!points || !c.ok()) return unknown;

  Dims elements = c.Elements(target).value_or(Dims::Filled(*count));
  const Dims news = c.Elements(updates).value_or(Dims());
  const Shape addressed = shape.Slice(0, depth);
  const int64_t slice =
      *count == 0 ? 0 : shape.Slice(depth).NumElements().value();
  for (int64_t row = 0; (row + 1) * depth <= points->size(); ++row) {
    const Dim place =
        FlatIndex(points->Slice(row * depth, (row + 1) * depth), addressed);
    if (!place.is_constant()) return unknown;
    for (int64_t i = 0; i < slice; ++i) {
      const int64_t at = place.value() * slice + i;
      elements.Set(at, combine(elements[at], news[row * slice + i]));
    }
  }
  return c.Make(target.dtype, shape, elements);
}

Value ScatterNd(Context& c, const Value& target, const Value& indices,
                const Value& updates, Combine combine, Bounds bounds) {
  c.WithRankAtLeast(updates.shape(), 1);
  const Shape addressed =
      RequireUpdates(c, target.shape(), indices.shape(), updates.shape());
  RequireCoordinates(c, indices, addressed, bounds, IsEmpty(updates.shape()));
  return Scattered(c, target, indices, addressed.rank(), updates, combine);
}

}  // namespace tshape::rules
