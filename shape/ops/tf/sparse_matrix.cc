// Operators on matrices, or batches of them, in compressed sparse row form.

#include <cstdint>

#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/core/data_type.h"
#include "shape/formats/tensorflow/dialect.h"
#include "shape/infer/context.h"
#include "shape/infer/registry.h"
#include "shape/infer/shape.h"
#include "shape/infer/value.h"
#include "shape/ops/costing.h"
#include "shape/rules/broadcast.h"
#include "shape/rules/indices.h"
#include "shape/rules/size_operands.h"
#include "shape/rules/sparse.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"

namespace tshape::tf_ops {
namespace {

// The parts of such a variant. kStored is the number of stored entries, as an
// element, so that a sum of matrices loses it.
enum Part : uint8_t { kDense, kStored, kPartCount };

Value PartOf(Context& c, int index, Part part) {
  c.In(index, 0);
  const absl::Span<const Value> parts = c.input(index).parts();
  return parts.size() == kPartCount ? parts[part] : Value();
}

Shape MatrixInput(Context& c, int index) {
  const Value dense = PartOf(c, index, kDense);
  if (!dense.ranked()) c.MarkIncomplete();
  return dense.shape();
}

// Of input 0.
Dim StoredCount(Context& c) {
  const Dim count = c.Elements(PartOf(c, 0, kStored)).value_or(Dims())[0];
  return count.is_unknown() ? c.Fresh() : count;
}

void SetMatrix(Context& c, const Shape& dense, Dim count = Dim::Unknown()) {
  c.WithRankAtMost(c.WithRankAtLeast(dense, 2), 3);
  c.Set(0, c.Container({c.Make(DataType::kUnknown, dense),
                        c.Make(DataType::kInt64, {}, {count})}));
}

Shape Transposed(const Shape& matrices) {
  return matrices.Slice(0, -2) + Shape{matrices[-1], matrices[-2]};
}

Shape Operand(Context& c, const Shape& matrices, absl::string_view transpose,
              absl::string_view adjoint) {
  c.Require(!c.Bool(transpose, false) || !c.Bool(adjoint, false),
            "$0 and $1 exclude each other", transpose, adjoint);
  return c.Bool(transpose, false) || c.Bool(adjoint, false)
             ? Transposed(matrices)
             : matrices;
}

// The size of each matrix of the product.
Shape ProductSize(Context& c, const Shape& a, const Shape& b) {
  const Shape left = Operand(c, a, "transpose_a", "adjoint_a");
  const Shape right = Operand(c, b, "transpose_b", "adjoint_b");
  c.Merge(left[-1], right[-2], "the inner sizes");
  return {left[-2], right[-1]};
}

void FromDense(Context& c) {
  const Shape dense = c.input(0).shape();
  const Dim rank = c.In(1, 2)[1];
  if (dense.ranked())
    c.Merge(rank, dense.rank(), "the numbers of coordinates and of sizes");
  SetMatrix(c, dense, c.In(1, 2)[0]);
}

void FromSparseTensor(Context& c) {
  const rules::Sparse sparse = rules::CheckedSparseInput(c, 0);
  SetMatrix(c, sparse.dense, sparse.count);
}

void ToSparseTensor(Context& c) {
  const Shape dense = MatrixInput(c, 0);
  const Dim count = StoredCount(c);
  rules::SetSparse(
      c, {count, dense.ranked() ? dense.rank() : c.Fresh(3, 2), dense});
}

void Components(Context& c) {
  const Shape dense = MatrixInput(c, 0);
  c.In(1, 0);
  if (dense.ranked())
    rules::RequireIndices(c, c.input(1), dense.Slice(0, -2).NumElements());
  const Dim all = StoredCount(c);
  c.SetAll({dense.rank() == 2 ? all : rules::CountUpTo(c, all)});
  c.Set(0, Shape{dense[-2] + 1});
}

Shape CommonShape(Context& c) {
  const Shape a = MatrixInput(c, 0);
  return c.Merge(a, MatrixInput(c, 1), "the dense shapes");
}

void Add(Context& c) {
  c.In(2, 0);
  c.In(3, 0);
  SetMatrix(c, CommonShape(c));
}

void Mul(Context& c) {
  const Shape dense = MatrixInput(c, 0);
  const Shape factor = c.input(1).shape();
  if (!factor.ranked()) c.MarkIncomplete();
  if (factor.rank() > 0)
    c.Merge(factor, Shape{c.WithRank(dense, 3)[0], 1, 1},
            "the given and the needed factors");
  SetMatrix(c, dense, StoredCount(c));
}

void MatMul(Context& c) {
  const Shape a = MatrixInput(c, 0);
  const Shape b = c.WithRankAtMost(c.WithRankAtLeast(c.input(1).shape(), 2), 3);
  const Shape batch =
      c.Merge(a.Slice(0, -2), b.Slice(0, -2), "the batch sizes");
  const Shape product = batch + ProductSize(c, a, b);
  c.Set(0, c.Bool("transpose_output", false) ? Transposed(product) : product);
}

void SparseMatMul(Context& c) {
  const Shape a = MatrixInput(c, 0);
  const Shape b = MatrixInput(c, 1);
  if (a.rank() != b.rank() || !a.ranked()) {
    c.MarkIncomplete();
    SetMatrix(c, Shape::Unranked());
    return;
  }
  const Shape batch = rules::Broadcast(c, a.Slice(0, -2), b.Slice(0, -2));
  SetMatrix(c, batch + ProductSize(c, a, b));
}

// Of the rows of each square matrix.
Shape Permutation(Context& c) {
  const Shape dense = MatrixInput(c, 0);
  c.Merge(dense[-2], dense[-1], "the numbers of rows and of columns");
  return dense.Slice(0, -1);
}

void Cholesky(Context& c) {
  const Shape expected = Permutation(c);
  SetMatrix(c, MatrixInput(c, 0));
  if (!expected.ranked()) return;
  const Shape given = c.In(1, expected.rank());
  c.Require(Eq(given[-1], expected[-1]) &&
                (Le(expected[0], 1) || Eq(given[0], expected[0])),
            "the permutation has the shape $0, not $1", given, expected);
}

constexpr OpRow kOps[] = {
    {"DenseToCSRSparseMatrix", FromDense},
    {"SparseTensorToCSRSparseMatrix", FromSparseTensor, Checks::kAll},
    {"SparseMatrixZeros",
     [](Context& c) {
       SetMatrix(c, rules::AsShape(c, rules::IntsOrUnranked(c, 0)), 0);
     }},
    {"CSRSparseMatrixToDense", [](Context& c) { c.Set(0, MatrixInput(c, 0)); }},
    {"CSRSparseMatrixToSparseTensor", ToSparseTensor},
    {"CSRSparseMatrixComponents", Components},
    {"SparseMatrixNNZ",
     [](Context& c) { c.Set(0, MatrixInput(c, 0).Slice(0, -2)); }},
    {"SparseMatrixAdd", Add},
    {"SparseMatrixMul", Mul},
    {"SparseMatrixMatMul", MatMul, &kCostVaries},
    {"SparseMatrixSparseMatMul", SparseMatMul, &kCostVaries},
    {"SparseMatrixTranspose",
     [](Context& c) {
       SetMatrix(c, Transposed(MatrixInput(c, 0)), StoredCount(c));
     },
     Checks::kAll},
    {"SparseMatrixSoftmax",
     [](Context& c) { SetMatrix(c, MatrixInput(c, 0), StoredCount(c)); }},
    {"SparseMatrixSoftmaxGrad",
     [](Context& c) { SetMatrix(c, CommonShape(c)); }},
    {"SparseMatrixOrderingAMD", [](Context& c) { c.Set(0, Permutation(c)); }},
    {"SparseMatrixSparseCholesky", Cholesky, &kCostVaries},
};

}  // namespace

void SparseMatrixOps(TableSink add) { add(kTensorFlowDialect, kOps); }

}  // namespace tshape::tf_ops
