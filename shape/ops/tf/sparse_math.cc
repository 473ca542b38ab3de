// Arithmetic, reductions and set operations on sparse tensors.

#include <algorithm>

#include "shape/core/data_type.h"
#include "shape/formats/tensorflow/dialect.h"
#include "shape/graph/cost_traits.h"
#include "shape/infer/context.h"
#include "shape/infer/registry.h"
#include "shape/infer/shape.h"
#include "shape/rules/broadcast.h"
#include "shape/rules/indices.h"
#include "shape/rules/predicates.h"
#include "shape/rules/reduce.h"
#include "shape/rules/sparse.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"

namespace tshape::tf_ops {
namespace {

using rules::Sparse;

// Inputs 0 to 5, which must have one dense shape, and the union of their
// entries.
Sparse Pair(Context& c) {
  const Sparse a = rules::SparseInput(c, 0);
  const Sparse b = rules::SparseInput(c, 3);
  const Dim rank = c.Positive(c.Merge(a.rank, b.rank, "the ranks"), "the rank");
  const Shape dense = c.Merge(a.dense, b.dense, "the dense shapes");
  return {rules::CountUpTo(c, a.count + b.count), rank, dense};
}

void SparseAdd(Context& c) {
  c.In(6, 0);
  rules::SetSparse(c, Pair(c));
}

void SparseDenseCwise(Context& c) {
  const Sparse sparse = rules::SparseInput(c, 0);
  c.Positive(sparse.rank, "the rank");
  const Shape dense = c.input(3).shape();
  // A size of 0 passes where the sparse size is 1.
  Shape stretched = dense;
  for (int axis = -dense.size(); axis < 0; ++axis) {
    if (!sparse.dense[axis].is_unknown() && !c.Proves(Ge(dense[axis], 1)))
      stretched.Set(axis, Select(Eq(sparse.dense[axis], 1), 1, dense[axis]));
  }
  rules::BroadcastTo(c, stretched, sparse.dense);
  for (int axis = -std::min(dense.size(), sparse.dense.size()); axis < 0;
       ++axis) {
    c.Require(Le(dense[axis], sparse.dense[axis]),
              "the shape $0 is larger than $1", dense, sparse.dense);
  }
  c.Set(0, Shape{sparse.count});
}

void SparseTensorDenseAdd(Context& c) {
  const Sparse a = rules::SparseInput(c, 0);
  const Shape b = c.input(3).shape();
  if (b.ranked()) c.Merge(a.rank, b.rank(), "the ranks");
  const Shape sum = c.Merge(b, a.dense, "the dense shapes");
  rules::RequireCoordinates(c, c.input(0), sum, rules::Bounds::kEachAxis);
  c.Set(0, sum);
}

void SparseTensorDenseMatMul(Context& c) {
  c.Merge(c.In(0, 2)[1], 2, "the rank and that of a matrix");
  const Shape a = rules::SparseInput(c, 0).dense;
  const Shape b = c.In(3, 2);
  const int a_outer = c.Bool("adjoint_a", false) ? 1 : 0;
  const int b_outer = c.Bool("adjoint_b", false) ? 0 : 1;
  c.Merge(a[1 - a_outer], b[1 - b_outer], "the inner sizes");
  rules::RequireCoordinates(c, c.input(0), a, rules::Bounds::kEachAxis,
                            rules::IsEmpty(a) || rules::IsEmpty(b));
  c.Set(0, Shape{a[a_outer], b[b_outer]});
}

Shape ReducedShape(Context& c) {
  const Shape dense = rules::SparseInput(c, 0).dense;
  c.WithRankAtMost(c.input(3).shape(), 1);
  return rules::Reduce(c, rules::Reducer::kOther,
                       c.Make(DataType::kUnknown, dense), c.input(3),
                       {.keep_dims = c.Bool("keep_dims", false),
                        .allows_repeated_axes = true})
      .shape();
}

void SparseReduceSparse(Context& c) {
  const Shape dense = ReducedShape(c);
  const Shape indices = c.In(0, 2);
  const Dim count = rules::CountUpTo(c, indices[0], Ge(indices[0], 1));
  const Dim rank = dense.ranked()               ? dense.rank()
                   : c.Bool("keep_dims", false) ? indices[1]
                                                : c.Fresh(indices[1]);
  rules::SetSparse(c, {count, rank, dense});
}

// A batch of sets or sequences, which lie along the last axis.
Sparse SparseSets(Context& c, int first) {
  const Sparse sets = rules::SparseInput(c, first);
  c.Require(Ge(sets.rank, 2), "expected rank 2 or more, but it is $0",
            sets.rank);
  return sets;
}

Sparse DenseSets(Context& c, int index) {
  const Shape shape = c.WithRankAtLeast(c.input(index).shape(), 2);
  return {shape.NumElements(), shape.ranked() ? shape.rank() : Dim::Unknown(),
          shape};
}

template <Sparse (*kFirst)(Context&, int), Sparse (*kSecond)(Context&, int),
          int kSecondInput>
void SetOperation(Context& c) {
  const Sparse a = kFirst(c, 0);
  const Sparse b = kSecond(c, kSecondInput);
  const Dim rank = c.Merge(a.rank, b.rank, "the ranks");
  Shape dense =
      c.Merge(a.dense.Slice(0, -1), b.dense.Slice(0, -1), "the sets' batches");
  const Dim count = c.Fresh(a.count + b.count);
  rules::SetSparse(c, {count, rank, dense.Append(c.Fresh(count))});
}

void EditDistance(Context& c) {
  const Sparse hypothesis = rules::SparseInput(c, 0);
  const Sparse truth = SparseSets(c, 3);
  c.Merge(hypothesis.rank, truth.rank, "the ranks");
  Shape shape = truth.dense.Slice(0, -1);
  for (int axis = 0; axis < shape.rank(); ++axis) {
    shape.Set(axis, c.Positive(Max(shape[axis], hypothesis.dense[axis]),
                               "a batch size"));
  }
  c.Set(0, shape);
}

// Each stored value meets one row.
constexpr CostTraits kSparseProductCost = {
    [](Context& c, const Shape& result) { return c.In(1)[0] * result[1]; }};

constexpr OpRow kOps[] = {
    {"SparseAdd", SparseAdd, Checks::kAll},
    {"SparseAddGrad", "[sum], [a,rank], [b,rank], [sum,rank] -> [a], [b]",
     Checks::kAll},
    {"SparseSparseMaximum SparseSparseMinimum",
     [](Context& c) { rules::SetSparse(c, Pair(c)); }},
    {"SparseDenseCwiseAdd SparseDenseCwiseMul SparseDenseCwiseDiv",
     SparseDenseCwise},
    {"SparseTensorDenseAdd", SparseTensorDenseAdd, Checks::kAll},
    {"SparseTensorDenseMatMul", SparseTensorDenseMatMul, Checks::kAll,
     &kSparseProductCost},
    {"SparseSoftmax", "[n,rank], [n], [rank] -> [n] where rank >= 2"},
    {"SparseReduceSum SparseReduceMax",
     [](Context& c) { c.Set(0, ReducedShape(c)); }},
    {"SparseReduceSumSparse SparseReduceMaxSparse", SparseReduceSparse},
    {"DenseToDenseSetOperation", SetOperation<DenseSets, DenseSets, 1>,
     Checks::kAll},
    {"DenseToSparseSetOperation", SetOperation<DenseSets, SparseSets, 1>},
    {"SparseToSparseSetOperation", SetOperation<SparseSets, SparseSets, 3>},
    {"SetSize",
     [](Context& c) { c.Set(0, SparseSets(c, 0).dense.Slice(0, -1)); }},
    {"EditDistance", EditDistance},
};

}  // namespace

void SparseMathOps(TableSink add) { add(kTensorFlowDialect, kOps); }

}  // namespace tshape::tf_ops
