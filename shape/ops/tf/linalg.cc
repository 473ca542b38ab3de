// Decompositions and solvers, for batches of matrices.

#include "shape/formats/tensorflow/dialect.h"
#include "shape/infer/context.h"
#include "shape/infer/registry.h"
#include "shape/infer/shape.h"
#include "shape/ops/costing.h"
#include "shape/rule_language/text_rule.h"
#include "shape/rules/matmul.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"

namespace tshape::tf_ops {
namespace {

// Here and in Svd, an output that is not computed is a scalar.
void Eig(Context& c) {
  ApplyTextRule(c, c.Bool("compute_v", true)
                       ? "[b...,n,n] -> [b...,n], [b...,n,n]"
                       : "[b...,n,n] -> [b...,n], []");
}

void Svd(Context& c) {
  if (!c.Bool("compute_uv", true))
    return ApplyTextRule(c, "[b...,m,n] -> [b...,min(m,n)], [], []");
  ApplyTextRule(c, c.Bool("full_matrices", false)
                       ? "[b...,m,n] -> [b...,min(m,n)], [b...,m,m], [b...,n,n]"
                       : "[b...,m,n] -> [b...,min(m,n)], [b...,m,min(m,n)], "
                         "[b...,n,min(m,n)]");
}

void Qr(Context& c) {
  ApplyTextRule(c, c.Bool("full_matrices", false)
                       ? "[b...,m,n] -> [b...,m,m], [b...,m,n]"
                       : "[b...,m,n] -> [b...,m,min(m,n)], [b...,min(m,n),n]");
}

// The regularizer is checked for each matrix, of which there may be none.
void SolveLeastSquares(Context& c) {
  ApplyTextRule(c, "[b...,m,n], [b...,m,k] -> [b...,n,k]");
  c.Require(c.input(2).rank <= 0 || Eq(c.In(0).Slice(0, -2).NumElements(), 0),
            "the regularizer must be a scalar");
}

// Unlike the other solvers, the two triangular ones broadcast their batches.
void TriangularSolve(Context& c) {
  const Shape matrix = c.input(0).shape();
  c.Set(0, rules::MatMul(c, matrix, c.input(1).shape(), /*transpose_a=*/false,
                         /*transpose_b=*/false));
  c.Merge(matrix[-2], matrix[-1], "the numbers of rows and columns");
}

void BandedTriangularSolve(Context& c) {
  const Shape bands = c.input(0).shape();
  const Shape right = c.input(1).shape();
  c.Set(0, rules::MatMul(c, bands, right, /*transpose_a=*/false,
                         /*transpose_b=*/false)
               .Set(-2, right[-2]));
  c.Require(Gt(bands.NumElements(), 0) && Gt(right.NumElements(), 0),
            "neither input may be empty");
  // Only the importer refuses more bands than a matrix has.
  if (!c.Proves(Le(bands[-2], bands[-1]))) c.MarkIncomplete();
}

constexpr OpRow kOps[] = {
    {"MatrixInverse MatrixExponential MatrixLogarithm MatrixSquareRoot "
     "Cholesky BatchMatrixInverse BatchCholesky",
     "[b...,n,n] -> [b...,n,n]", Checks::kAll, &kCostVaries},
    {"CholeskyGrad BatchCholeskyGrad", "[b...,n,n], [b...,n,n] -> [b...,n,n]",
     Checks::kAll, &kCostVaries},
    {"MatrixDeterminant BatchMatrixDeterminant LogMatrixDeterminant",
     "[b...,n,n] -> [b...]*", Checks::kAll, &kCostVaries},
    {"Lu", "[b...,n,n] -> [b...,n,n], [b...,n]", Checks::kAll, &kCostVaries},
    {"SelfAdjointEig BatchSelfAdjointEig", "[b...,n,n] -> [b...,n+1,n]",
     Checks::kAll, &kCostVaries},
    {"Eig SelfAdjointEigV2 BatchSelfAdjointEigV2", Eig, Checks::kAll,
     &kCostVaries},
    {"Svd BatchSvd", Svd, Checks::kAll, &kCostVaries},
    {"Qr", Qr, Checks::kAll, &kCostVaries},
    {"MatrixSolve BatchMatrixSolve", "[b...,n,n], [b...,n,k] -> [b...,n,k]",
     Checks::kAll, &kCostVaries},
    {"MatrixSolveLs BatchMatrixSolveLs", SolveLeastSquares, &kCostVaries},
    {"MatrixTriangularSolve BatchMatrixTriangularSolve", TriangularSolve,
     Checks::kAll, &kCostVaries},
    {"BandedTriangularSolve", BandedTriangularSolve, Checks::kAll,
     &kCostVaries},
    {"TridiagonalSolve", "[b...,3,n], [b...,n,k] -> [b...,n,k]", &kCostVaries},
    {"TridiagonalMatMul",
     "[b...,1,n], [b...,1,n], [b...,1,n], [b...,n,k] -> [b...,n,k]",
     Checks::kAll, &kCostVaries},
};

}  // namespace

void LinalgOps(TableSink add) { add(kTensorFlowDialect, kOps); }

}  // namespace tshape::tf_ops
