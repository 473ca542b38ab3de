// Products of vectors, matrices and tensors.

#include "shape/rules/matmul.h"

#include "shape/formats/tensorflow/dialect.h"
#include "shape/infer/context.h"
#include "shape/infer/registry.h"
#include "shape/infer/shape.h"
#include "shape/ops/costing.h"
#include "shape/rules/einsum.h"

namespace tshape::tf_ops {
namespace {

Shape MatrixProduct(Context& c) {
  const Shape a = c.In(0, 2);
  const Shape b = c.In(1, 2);
  return rules::MatMul(c, a, b, c.Bool("transpose_a", false),
                       c.Bool("transpose_b", false));
}

void MatMul(Context& c) { c.Set(0, MatrixProduct(c)); }

Shape BatchProduct(Context& c, const Shape& a, const Shape& b) {
  return rules::MatMul(c, a, b, c.Bool("adj_x", false), c.Bool("adj_y", false));
}

// The first version does not broadcast.
void BatchMatMul(Context& c) {
  Shape a = c.input(0).shape();
  Shape b = c.input(1).shape();
  if (a.ranked()) b = c.WithRank(b, a.rank());
  if (b.ranked()) a = c.WithRank(a, b.rank());
  const Shape batch =
      c.Merge(a.Slice(0, -2), b.Slice(0, -2), "the batch sizes");
  c.Set(0, BatchProduct(c, batch + a.Slice(-2), batch + b.Slice(-2)));
}

void BatchMatMulV2(Context& c) {
  const Shape a = c.input(0).shape();
  c.Set(0, BatchProduct(c, a, c.input(1).shape()));
}

void FusedMatMul(Context& c) {
  // What the further operands must be depends on the fused operators.
  c.MarkIncomplete();
  MatMul(c);
}

constexpr OpRow kOps[] = {
    {"MatMul SparseMatMul", MatMul, Checks::kAll, &kProductByTransposeA},
    {"_FusedMatMul", FusedMatMul, &kProductByTransposeA},
    {"BatchMatMul", BatchMatMul, Checks::kAll, &kProductByAdjX},
    {"BatchMatMulV2 BatchMatMulV3", BatchMatMulV2, Checks::kAll,
     &kProductByAdjX},
    {"Einsum",
     [](Context& c) { c.Set(0, rules::Einsum(c, c.String("equation"))); },
     Checks::kAll, &kByEquation},
    {"Cross", "[b...,n], [b...,n] -> [b...,n] where n == 3", Checks::kAll},
};

}  // namespace

void MatmulOps(TableSink add) { add(kTensorFlowDialect, kOps); }

}  // namespace tshape::tf_ops
