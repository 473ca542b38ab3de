#ifndef SHAPE_RULES_HLO_INDEX_H_
#define SHAPE_RULES_HLO_INDEX_H_

#include "absl/strings/string_view.h"
#include "shape/infer/context.h"
#include "shape/infer/shape.h"
#include "shape/rules/hlo_clause.h"
#include "shape/symbolic/dim.h"

namespace tshape::rules {

// The dimension numbers of a gather or, under other names, of a scatter.
struct HloIndexing {
  // Of the slices, in the result or the updates.
  Dims window_axes;
  // Of the operand, that a slice lacks: collapsed or inserted.
  Dims dropped_axes;
  // Of the operand, one for each element of an index.
  Dims indexed_axes;
  // Of the indices. One past the last stands for a trailing size of 1.
  Dim index_axis;
  // Pairs of axes that run side by side. A slice lacks these too.
  Dims operand_batch_axes;
  Dims index_batch_axes;
};

// The specification numbers the same constraints differently for each operator.
struct HloIndexingLabels {
  absl::string_view rank;
  absl::string_view index_axis;
  absl::string_view index_length;
  absl::string_view window_axes;
  absl::string_view dropped_axes;
  absl::string_view dropped_sizes;
  absl::string_view indexed_axes;
  absl::string_view index_batch_axes;
  absl::string_view batch_sizes;
  absl::string_view slice;
};

// The result of a gather, whatever its operand.
Shape HloGathered(Context& c, const Shape& indices, const Dims& slice,
                  const HloIndexing& indexing);

Shape HloGather(Context& c, const Shape& operand, const Shape& indices,
                const Dims& slice, const HloIndexing& indexing,
                const HloIndexingLabels& labels = {});

Shape HloScatter(Context& c, const Shape& operand, const Shape& indices,
                 const Shape& updates, const HloIndexing& indexing,
                 const HloIndexingLabels& labels = {});

// Requires that a slice of these sizes fits in the operand, and returns it.
Shape HloDynamicSlice(Clause clause, const Shape& operand, const Dims& slice);

Shape HloSlice(Context& c, const Shape& operand, const Dims& starts,
               const Dims& limits, const Dims& strides);

}  // namespace tshape::rules

#endif  // SHAPE_RULES_HLO_INDEX_H_
