#ifndef SHAPE_RULES_HLO_INDEX_H_
#define SHAPE_RULES_HLO_INDEX_H_

#include "shape/infer/context.h"
#include "shape/infer/shape.h"
#include "shape/symbolic/dim.h"

namespace tshape::rules {

// The dimension numbers of a gather or, under other names, of a scatter.
struct HloIndexing {
  // Of the slices, in the result or the updates.
  Dims window_axes;
  // Of the operand, that a slice lacks: collapsed, inserted or batching.
  Dims dropped_axes;
  // Of the operand, one for each element of an index.
  Dims indexed_axes;
  // Of the indices. One past the last stands for a trailing size of 1.
  Dim index_axis;
};

// The result of a gather, whatever its operand.
Shape HloGathered(Context& c, const Shape& indices, const Dims& slice,
                  const HloIndexing& indexing);

Shape HloGather(Context& c, const Shape& operand, const Shape& indices,
                const Dims& slice, const HloIndexing& indexing);

Shape HloScatter(Context& c, const Shape& operand, const Shape& indices,
                 const Shape& updates, const HloIndexing& indexing);

// Requires that a slice of these sizes fits in the operand, and returns it.
Shape HloDynamicSlice(Context& c, const Shape& operand, const Dims& slice);

Shape HloSlice(Context& c, const Shape& operand, const Dims& starts,
               const Dims& limits, const Dims& strides);

}  // namespace tshape::rules

#endif  // SHAPE_RULES_HLO_INDEX_H_
