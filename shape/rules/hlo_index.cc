#include "shape/rules/hlo_index.h"

#include "shape/infer/context.h"
#include "shape/infer/shape.h"
#include "shape/rules/hlo_axes.h"
#include "shape/rules/hlo_clause.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"

namespace tshape::rules {
namespace {

// The shape of the indices, less the axis along which one index lies.
Shape IndexBatch(Context& c, Shape indices, const HloIndexing& indexing,
                 const HloIndexingLabels& labels) {
  if (indexing.index_axis == indices.size()) indices.Append(1);
  const Dims axis = {indexing.index_axis};
  const Dim length = SizesAt({c, labels.index_axis}, indices, axis)[0];
  Merge({c, labels.index_length}, length, indexing.indexed_axes.size(),
        "the length of an index and the number of indexed axes");
  return SizesNotAt(c, indices, axis);
}

Dims AbsentAxes(const HloIndexing& indexing) {
  return indexing.dropped_axes + indexing.operand_batch_axes;
}

// What gather and scatter require alike. Returns the operand's shape.
Shape Indexed(Context& c, const Shape& operand, const Shape& indices,
              const HloIndexing& indexing, const HloIndexingLabels& labels) {
  const Dims absent = AbsentAxes(indexing);
  Shape whole = WithRank({c, labels.rank}, operand,
                         indexing.window_axes.size() + absent.size());
  RequireSorted({c, labels.window_axes}, indexing.window_axes);
  RequireSorted({c, labels.dropped_axes}, indexing.dropped_axes);
  RequireSorted({c, labels.dropped_axes}, indexing.operand_batch_axes);
  SizesAt({c, labels.dropped_axes}, whole, absent);
  SizesAt({c, labels.indexed_axes}, whole,
          indexing.indexed_axes + indexing.operand_batch_axes);
  if (!indices.ranked()) return whole;
  for (const Dim axis : indexing.index_batch_axes) {
    Require({c, labels.index_batch_axes}, Ne(axis, indexing.index_axis),
            "axis $0 cannot hold both an index and a batch", axis);
  }
  const Shape batch =
      SizesAt({c, labels.index_batch_axes}, indices, indexing.index_batch_axes);
  Merge({c, labels.batch_sizes}, SizesAt(c, whole, indexing.operand_batch_axes),
        batch, "the batches of the operand and the indices");
  return whole;
}

Shape Gathered(Context& c, const Shape& indices, const Dims& slice,
               const HloIndexing& indexing, const HloIndexingLabels& labels) {
  const Shape batch = IndexBatch(c, indices, indexing, labels);
  return PlaceSizes({c, labels.window_axes},
                    SizesNotAt(c, slice, AbsentAxes(indexing)),
                    indexing.window_axes, batch);
}

}  // namespace

Shape HloGathered(Context& c, const Shape& indices, const Dims& slice,
                  const HloIndexing& indexing) {
  return Gathered(c, indices, slice, indexing, {});
}

Shape HloGather(Context& c, const Shape& operand, const Shape& indices,
                const Dims& slice, const HloIndexing& indexing,
                const HloIndexingLabels& labels) {
  HloDynamicSlice({c, labels.slice},
                  Indexed(c, operand, indices, indexing, labels), slice);
  for (const Dim size : SizesAt(c, slice, AbsentAxes(indexing))) {
    Require({c, labels.dropped_sizes}, Le(size, 1),
            "a slice's size of $0 cannot collapse", size);
  }
  return Gathered(c, indices, slice, indexing, labels);
}

Shape HloScatter(Context& c, const Shape& operand, const Shape& indices,
                 const Shape& updates, const HloIndexing& indexing,
                 const HloIndexingLabels& labels) {
  Shape result = Indexed(c, operand, indices, indexing, labels);
  if (!indices.ranked() || !updates.ranked()) {
    c.MarkIncomplete();
    return result;
  }
  const Shape batch = IndexBatch(c, indices, indexing, labels);
  const Shape window =
      SizesAt({c, labels.window_axes}, updates, indexing.window_axes);
  Merge({c, labels.slice}, SizesNotAt(c, updates, indexing.window_axes), batch,
        "the batches of the updates and the indices");
  HloDynamicSlice({c, labels.slice},
                  SizesNotAt(c, result, AbsentAxes(indexing)), window);
  return result;
}

Shape HloDynamicSlice(Clause clause, const Shape& operand, const Dims& slice) {
  if (!slice.ranked()) {
    clause.c.MarkIncomplete();
    return slice;
  }
  const Shape whole = WithRank(clause, operand, slice.size());
  for (int axis = 0; axis < whole.size(); ++axis) {
    Require(clause, Ge(slice[axis], 0) && Le(slice[axis], whole[axis]),
            "a slice of $0 does not fit in $1", slice, whole);
  }
  return slice;
}

Shape HloSlice(Context& c, const Shape& operand, const Dims& starts,
               const Dims& limits, const Dims& strides) {
  Shape result = WithRank({c, "C2"}, operand, limits.size());
  RequireCount({c, "C2"}, starts, limits.size(), "starts");
  RequireCount({c, "C2"}, strides, limits.size(), "strides");
  for (int axis = 0; axis < result.size(); ++axis) {
    const Dim start = starts[axis];
    const Dim limit = limits[axis];
    for (const Dim gap : {start, limit - start, result[axis] - limit}) {
      Require({c, "C3"}, Ge(gap, 0),
              "the range $0:$1 does not fit in a size of $2", start, limit,
              result[axis]);
    }
    const Dim stride = Positive({c, "C4"}, strides[axis], "a stride");
    result.Set(axis, CeilDiv(limit - start, stride));
  }
  return result;
}

}  // namespace tshape::rules
