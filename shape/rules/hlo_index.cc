#include "shape/rules/hlo_index.h"

#include "shape/infer/context.h"
#include "shape/infer/shape.h"
#include "shape/rules/hlo_axes.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"

namespace tshape::rules {
namespace {

// The shape of the indices, less the axis along which one index lies.
Shape IndexBatch(Context& c, Shape indices, const HloIndexing& indexing) {
  if (indexing.index_axis == indices.size()) indices.Append(1);
  c.Merge(SizesAt(c, indices, {indexing.index_axis})[0],
          indexing.indexed_axes.size(),
          "the length of an index and the number of indexed axes");
  return SizesNotAt(c, indices, {indexing.index_axis});
}

}  // namespace

Shape HloGathered(Context& c, const Shape& indices, const Dims& slice,
                  const HloIndexing& indexing) {
  const Shape batch = IndexBatch(c, indices, indexing);
  return PlaceSizes(c, SizesNotAt(c, slice, indexing.dropped_axes),
                    indexing.window_axes, batch);
}

Shape HloGather(Context& c, const Shape& operand, const Shape& indices,
                const Dims& slice, const HloIndexing& indexing) {
  HloDynamicSlice(c, operand, slice);
  SizesAt(c, slice, indexing.indexed_axes);
  for (const Dim size : SizesAt(c, slice, indexing.dropped_axes))
    c.Require(Le(size, 1), "a slice's size of $0 cannot collapse", size);
  return HloGathered(c, indices, slice, indexing);
}

Shape HloScatter(Context& c, const Shape& operand, const Shape& indices,
                 const Shape& updates, const HloIndexing& indexing) {
  Shape result = c.WithRank(
      operand, indexing.window_axes.size() + indexing.dropped_axes.size());
  SizesAt(c, result, indexing.indexed_axes);
  if (!indices.ranked() || !updates.ranked()) {
    c.MarkIncomplete();
    return result;
  }
  const Shape batch = IndexBatch(c, indices, indexing);
  c.Merge(SizesNotAt(c, updates, indexing.window_axes), batch,
          "the batches of the updates and the indices");
  const Shape window = SizesAt(c, updates, indexing.window_axes);
  HloDynamicSlice(c, SizesNotAt(c, result, indexing.dropped_axes), window);
  return result;
}

Shape HloDynamicSlice(Context& c, const Shape& operand, const Dims& slice) {
  if (!slice.ranked()) {
    c.MarkIncomplete();
    return slice;
  }
  const Shape whole = c.WithRank(operand, slice.size());
  for (int axis = 0; axis < whole.size(); ++axis) {
    c.Require(Ge(slice[axis], 0) && Le(slice[axis], whole[axis]),
              "a slice of $0 does not fit in $1", slice, whole);
  }
  return slice;
}

Shape HloSlice(Context& c, const Shape& operand, const Dims& starts,
               const Dims& limits, const Dims& strides) {
  Shape result = HloDynamicSlice(c, operand, limits);
  RequireCount(c, starts, limits.size(), "starts");
  RequireCount(c, strides, limits.size(), "strides");
  for (int axis = 0; axis < result.size(); ++axis) {
    const Dim start = c.NonNegative(starts[axis], "a start");
    const Dim length = c.NonNegative(limits[axis] - start, "a slice's length");
    result.Set(axis, CeilDiv(length, c.Positive(strides[axis], "a stride")));
  }
  return result;
}

}  // namespace tshape::rules
