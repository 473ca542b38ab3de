#ifndef SHAPE_RULES_SPARSE_H_
#define SHAPE_RULES_SPARSE_H_

#include "absl/types/span.h"
#include "shape/infer/context.h"
#include "shape/infer/shape.h"
#include "shape/infer/value.h"
#include "shape/symbolic/dim.h"

namespace tshape::rules {

// What is known of a tensor that is held as coordinates, values and a shape.
struct Sparse {
  // Of the values that are stored.
  Dim count;
  Dim rank;
  // Its rank is unknown unless `rank` is an integer.
  Shape dense;
};

// From three inputs, each `stride` after the one before. Requires that they
// agree.
Sparse SparseInput(Context& c, int first, int stride = 1);

// Likewise, and requires that the known coordinates are inside the dense shape.
Sparse CheckedSparseInput(Context& c, int first);

// The number of rows that `splits` delimits. Requires that they hold `items`.
Dim RaggedRows(Context& c, const Value& splits, Dim items);

// To three outputs, each `stride` after the one before.
void SetSparse(Context& c, const Sparse& sparse, int first = 0, int stride = 1);

// One column of a feature cross.
struct Feature {
  Dim rows;
  // Of a row; unknown if rows differ.
  Dim width = Dim::Unknown();
};

// All the combinations, row by row, of one value from each feature.
Sparse Cross(Context& c, absl::Span<const Feature> features);

// Sets the outputs of giving each empty row one value. For each value, `ids`
// holds its row, or coordinates that start with it.
void FillEmptyRows(Context& c, const Value& ids, Dim count, Dim rows);

}  // namespace tshape::rules

#endif  // SHAPE_RULES_SPARSE_H_
