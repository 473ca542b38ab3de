#include "shape/ops/tf/sparse.h"

#include <cstdint>

#include "absl/container/inlined_vector.h"
#include "shape/core/data_type.h"
#include "shape/infer/context.h"
#include "shape/infer/registry.h"
#include "shape/infer/shape.h"
#include "shape/rules/indices.h"
#include "shape/rules/sparse.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"

namespace tshape::tf_ops {
namespace {

using rules::Sparse;

void SparseToDense(Context& c) {
  const Shape dense = rules::IntsOrUnranked(c, 1);
  c.In(3, 0);
  c.Set(0, dense);
  const Shape indices = c.WithRankAtMost(c.In(0), 2);
  c.Merge(indices.rank() == 2 ? indices[1] : 1, c.In(1, 1)[0],
          "the numbers of coordinates and of sizes");
  const Shape values = c.WithRankAtMost(c.In(2), 1);
  if (values.rank() == 1) {
    c.Merge(indices.rank() == 0 ? 1 : indices[0], values[0],
            "the numbers of indices and of values");
  }
  rules::RequireCoordinates(c, c.input(0), dense, rules::Bounds::kEachAxis);
}

// `target` with its -1 worked out, so that it has `count` elements.
Shape ResolveSizes(Context& c, Shape target, Dim count) {
  int open = -1;
  for (int axis = 0; axis < target.rank(); ++axis) {
    if (c.Proves(Eq(target[axis], -1))) {
      c.Require(open < 0, "only one size may be -1 in $0", target);
      open = axis;
    } else if (c.Proves(Ne(target[axis], -1))) {
      c.NonNegative(target[axis], "a size");
    } else {
      c.MarkIncomplete();
      target.Set(axis, c.Fresh());
    }
  }
  if (open < 0) {
    c.Require(Eq(target.NumElements(), count),
              "$0 elements do not fit the shape $1", count, target);
    return target;
  }
  const Dim rest = c.Positive(Shape(target).Erase(open).NumElements(),
                              "the product of the given sizes");
  c.Require(Eq(Mod(count, rest), 0), "$0 elements do not fit the shape $1",
            count, target);
  return target.Set(open, c.Simplify(FloorDiv(count, rest)));
}

void SparseReshape(Context& c) {
  const Shape indices = c.In(0, 2);
  c.Merge(indices[1], c.In(1, 1)[0], "the numbers of coordinates and of sizes");
  const Dim count = rules::DenseShape(c, 1).NumElements();
  const Dim rank = c.In(2, 1)[0];
  const Shape target = ResolveSizes(c, rules::IntsOrUnranked(c, 2), count);
  c.Set(0, Shape{indices[0], rank});
  c.Set(1, c.Make(DataType::kInt64, {rank}, target));
}

void SparseFillEmptyRows(Context& c) {
  const Sparse sparse = rules::SparseInput(c, 0);
  c.Positive(sparse.rank, "the rank");
  c.In(3, 0);
  const Dim rows = sparse.dense.ranked() ? sparse.dense[0] : c.Fresh();
  rules::FillEmptyRows(c, c.Reshaped(c.input(0), {sparse.count, sparse.rank}),
                       sparse.count, rows);
}

void SparseConcat(Context& c) {
  const int count = c.input_count() / 3;
  Sparse all = rules::SparseInput(c, 0, count);
  const int axis =
      all.dense.ranked() ? c.Axis(c.Int("concat_dim"), all.dense.rank()) : 0;
  for (int i = 1; i < count; ++i) {
    Sparse next = rules::SparseInput(c, i, count);
    all.count += next.count;
    all.rank = c.Merge(all.rank, next.rank, "the ranks");
    if (!all.dense.ranked() || !next.dense.ranked()) {
      all.dense = Shape::Unranked();
      continue;
    }
    const Dim length = all.dense[axis] + next.dense[axis];
    all.dense = c.Merge(all.dense.Erase(axis), next.dense.Erase(axis),
                        "the sizes off the axis")
                    .Insert(axis, length);
  }
  rules::SetSparse(c, all);
}

// The first parts take one each of what does not divide evenly.
void SparseSplit(Context& c) {
  const int parts = c.output_count() / 3;
  const Dim axis = c.Scalar(0);
  const Sparse whole = rules::SparseInput(c, 1);
  const bool is_sized = whole.dense.ranked() && axis.is_constant();
  const int along = is_sized ? c.Axis(axis, whole.dense.rank()) : 0;
  const Dim length = is_sized ? whole.dense[along] : Dim::Unknown();
  c.Require(Ge(length, parts), "a size of $0 cannot be split in $1", length,
            parts);
  Dim left = whole.count;
  for (int part = 0; part < parts && c.ok(); ++part) {
    Sparse piece = whole;
    piece.count = part + 1 == parts ? left : rules::CountUpTo(c, left);
    left -= piece.count;
    piece.dense.Set(along, CeilDiv(length - part, parts));
    if (!is_sized) piece.dense = Shape::Unranked();
    rules::SetSparse(c, piece, part, parts);
  }
}

void SparseSlice(Context& c) {
  Sparse sparse = rules::SparseInput(c, 0);
  for (const int index : {3, 4})
    c.Merge(sparse.rank, c.In(index, 1)[0], "the ranks of tensor and slice");
  const Dims start = rules::IntsOrUnranked(c, 3);
  const Dims size = rules::IntsOrUnranked(c, 4);
  for (int axis = 0; axis < sparse.dense.rank(); ++axis) {
    sparse.dense.Set(
        axis,
        c.Simplify(Max(Min(size[axis], sparse.dense[axis] - start[axis]), 0)));
  }
  sparse.count = rules::CountUpTo(c, sparse.count);
  rules::SetSparse(c, sparse);
}

// `own_inputs` follow the features.
void Cross(Context& c, int own_inputs) {
  const int64_t sparse_count = c.Int("N");
  if (!c.Require(sparse_count >= 0 && sparse_count <= c.input_count() / 3,
                 "there are not $0 sparse inputs", sparse_count)) {
    return;
  }
  const int stride = static_cast<int>(sparse_count);
  absl::InlinedVector<rules::Feature, 8> features;
  for (int i = 0; i < stride; ++i) {
    c.Merge(c.In(i, 2)[1], 2, "the rank and that of a matrix");
    features.push_back({rules::SparseInput(c, i, stride).dense[0]});
  }
  for (int i = 3 * stride; i < c.input_count() - own_inputs; ++i) {
    const Shape matrix = c.In(i, 2);
    features.push_back({matrix[0], matrix[1]});
  }
  rules::SetSparse(c, rules::Cross(c, features));
}

// The size of the axis along which a tensor is taken apart.
Dim BatchSize(Context& c) {
  const Sparse sparse = rules::SparseInput(c, 0);
  c.Require(Ge(sparse.rank, 2), "a batch needs rank 2 or more, not $0",
            sparse.rank);
  return sparse.dense.ranked() ? sparse.dense[0] : c.Fresh();
}

void DeserializeSparse(Context& c) {
  Dim least_rank = 0;
  if (c.input(0).ranked()) {
    const Shape shape = c.InAtLeast(0, 1);
    c.Require(Eq(shape[-1], 3), "the last size must be 3, but is $0",
              shape[-1]);
    c.Require(!rules::IsEmpty(shape), "there is nothing to deserialize");
    least_rank = shape.rank() - 1;
  }
  const Dim count = c.Fresh();
  rules::SetSparse(c, {count, c.Fresh(Dim::Unknown(), least_rank.value()),
                       Shape::Unranked()});
}

constexpr OpBinding kOps[] = {
    {"SparseToDense", SparseToDense},
    {"SparseReshape", SparseReshape},
    {"SparseReorder", "[n,rank], [n], [rank] -> [n,rank], [n]"},
    {"SparseFillEmptyRows", SparseFillEmptyRows},
    {"SparseFillEmptyRowsGrad RaggedFillEmptyRowsGrad", "[n], [_] -> [n], []"},
    {"SparseConcat", SparseConcat},
    {"SparseSplit", SparseSplit},
    {"SparseSlice", SparseSlice},
    {"SparseSliceGrad",
     "[kept], [all,rank], [rank], [kept,rank] -> [all] where kept <= all"},
    {"SparseCross", [](Context& c) { Cross(c, 0); }},
    {"SparseCrossV2",
     [](Context& c) {
       c.In(-1, 0);
       Cross(c, 1);
     }},
    {"SparseCrossHashed", [](Context& c) { Cross(c, 3); }},
    {"SerializeSparse", "[_,_], [_], [_] -> [3]"},
    {"SerializeManySparse",
     [](Context& c) { c.Set(0, Shape{BatchSize(c), 3}); }},
    {"DeserializeSparse DeserializeManySparse", DeserializeSparse},
    {"AddSparseToTensorsMap", "[n,rank], [n], [rank] -> []"},
    {"AddManySparseToTensorsMap",
     [](Context& c) { c.Set(0, Shape{BatchSize(c)}); }},
    {"TakeManySparseFromTensorsMap",
     "[handles] -> [n,rank], [n], [rank] where handles >= 1"},
};

}  // namespace

OpTable SparseOps() { return kOps; }

}  // namespace tshape::tf_ops
