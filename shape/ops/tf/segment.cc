// Reductions over segments of rows, and their gradients.

#include "shape/rules/segment.h"

#include "shape/formats/tensorflow/dialect.h"
#include "shape/graph/op_traits.h"
#include "shape/infer/context.h"
#include "shape/infer/registry.h"
#include "shape/infer/shape.h"
#include "shape/infer/value.h"
#include "shape/ops/tf/compilers.h"
#include "shape/rules/indices.h"
#include "shape/rules/predicates.h"
#include "shape/rules/reduce.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"

namespace tshape::tf_ops {
namespace {

void Segment(Context& c) {
  const Shape row = rules::AfterPrefix(c, c.input(0).shape(), c.In(1, 1));
  rules::RequireSorted(c, c.input(1));
  c.Set(0, Shape{rules::RowsReached(c, c.input(1))} + row);
}

template <rules::Reducer kReducer>
void UnsortedSegment(Context& c) {
  const Dim count = c.Scalar(2);
  c.Set(0, rules::UnsortedSegments(c, kReducer, c.input(0), c.input(1), count));
}

Dim PickCount(Context& c) {
  const Dim indices = c.In(1, 1)[0];
  return c.Merge(indices, c.In(2, 1)[0],
                 "the numbers of indices and of segment ids");
}

void SparseSegment(Context& c) {
  PickCount(c);
  Shape shape = c.InAtLeast(0, 1);
  const Value& ids = c.input(2);
  rules::RequireIndices(c, c.input(1), shape[0]);
  rules::RequireSorted(c, ids);
  if (!c.has_input(3)) {
    c.Set(0, shape.Set(0, rules::RowsReached(c, ids)));
    return;
  }
  const Dim count = c.NonNegative(c.Scalar(3), "the number of segments");
  rules::RequireIndices(c, ids, count);
  c.Set(0, shape.Set(0, count));
}

// The shape of the data whose gradient is wanted.
Shape DenseGradient(Context& c) {
  PickCount(c);
  const Dim rows = c.NonNegative(c.Scalar(3), "the number of rows");
  Shape shape = c.InAtLeast(0, 1);
  rules::RequireIndices(c, c.input(1), rows, Eq(rows, 0));
  rules::RequireIndices(c, c.input(2), shape[0], Eq(rows, 0));
  return shape.Set(0, rows);
}

void SparseSegmentGrad(Context& c) { c.Set(0, DenseGradient(c)); }

// Only the rows that were picked.
void SparseSegmentGradV2(Context& c) {
  Shape shape = DenseGradient(c);
  const Dim most = Min(shape[0], PickCount(c));
  const Dim rows = rules::CountUpTo(c, most, Ge(most, 1));
  c.Set(0, shape.Set(0, rows));
  c.Set(1, Shape{rows});
}

constexpr OpRow kOps[] = {
    {"SegmentSum SegmentProd SegmentMean SegmentMin SegmentMax", Segment,
     Checks::kAll},
    {"UnsortedSegmentSum", UnsortedSegment<rules::Reducer::kSum>, Checks::kAll,
     SizesAt(2), &kXlaNeedsSizes},
    {"UnsortedSegmentProd", UnsortedSegment<rules::Reducer::kProduct>,
     Checks::kAll, SizesAt(2), &kXlaNeedsSizes},
    {"UnsortedSegmentMin UnsortedSegmentMax",
     UnsortedSegment<rules::Reducer::kOther>, Checks::kAll, SizesAt(2),
     &kXlaNeedsSizes},
    {"UnsortedSegmentJoin", UnsortedSegment<rules::Reducer::kOther>},
    // Compiled by XLA, which drops ids that are out of range.
    {"SegmentSumV2 SegmentProdV2 SegmentMinV2 SegmentMaxV2",
     [](Context& c) {
       const Shape row = rules::AfterPrefix(c, c.In(0), c.In(1));
       c.Set(0, Shape{c.Scalar(2)} + row);
     }},
    {"SparseSegmentSum SparseSegmentMean SparseSegmentSqrtN "
     "SparseSegmentSumWithNumSegments SparseSegmentMeanWithNumSegments "
     "SparseSegmentSqrtNWithNumSegments",
     SparseSegment, Checks::kAll},
    {"SparseSegmentSumGrad SparseSegmentMeanGrad SparseSegmentSqrtNGrad",
     SparseSegmentGrad, Checks::kAll},
    {"SparseSegmentSumGradV2 SparseSegmentMeanGradV2 SparseSegmentSqrtNGradV2",
     SparseSegmentGradV2, Checks::kAll},
};

}  // namespace

void SegmentOps(TableSink add) { add(kTensorFlowDialect, kOps); }

}  // namespace tshape::tf_ops
