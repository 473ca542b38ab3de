// Products, factorizations, Fourier transforms and batch normalization.

#include "shape/ops/hlo/linalg.h"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/formats/mlir/dialect.h"
#include "shape/graph/op_traits.h"
#include "shape/infer/context.h"
#include "shape/infer/registry.h"
#include "shape/infer/shape.h"
#include "shape/ops/common/node.h"
#include "shape/ops/costing.h"
#include "shape/rules/einsum.h"
#include "shape/rules/hlo_axes.h"
#include "shape/rules/hlo_clause.h"
#include "shape/rules/hlo_layout.h"
#include "shape/rules/multiply_adds.h"
#include "shape/symbolic/dim.h"

namespace tshape::hlo_ops {
namespace {

rules::HloDotAxes LeftAxes(Context& c) {
  return {OptionalList(c, "lhs_batching_dimensions"),
          OptionalList(c, "lhs_contracting_dimensions")};
}

rules::HloDotAxes RightAxes(Context& c) {
  return {OptionalList(c, "rhs_batching_dimensions"),
          OptionalList(c, "rhs_contracting_dimensions")};
}

// Of vectors and matrices.
void Dot(Context& c) {
  const Shape lhs = c.WithRankAtMost(c.InAtLeast(0, 1), 2);
  const Shape rhs = c.WithRankAtMost(c.InAtLeast(1, 1), 2);
  c.Merge(lhs[-1], rhs[0], "the contracted sizes");
  c.Set(0, lhs.Slice(0, -1) + rhs.Slice(1));
}

// The axes on the left that stand before the ragged one, in the order: batch,
// then those of its own kind.
Dims AxesBefore(Dim ragged, const rules::HloDotAxes& left, bool is_free) {
  Dims order = left.batch + left.contracting;
  if (is_free) {
    const Dims bound = std::exchange(order, left.batch);
    for (int64_t axis = 0; axis < ragged.value(); ++axis) {
      if (std::ranges::count(bound, Dim(axis)) == 0) order.Append(axis);
    }
  }
  return order.Slice(0, std::ranges::find(order, ragged) - order.begin());
}

// One axis on the left is cut into groups. Where it is contracted, each group
// has a result; where it is free, each has a part of the right operand.
void RaggedDot(Context& c) {
  const rules::HloDotAxes left = LeftAxes(c);
  const rules::HloDotAxes right = RightAxes(c);
  const Shape lhs = c.In(0);
  const Shape rhs = c.In(1);
  const Dim groups = c.InAtLeast(2, 1)[-1];
  const Dim ragged = c.Int("lhs_ragged_dimensions");
  rules::SizesAt(c, lhs, {ragged});
  const bool is_contracted = std::ranges::count(left.contracting, ragged) > 0;
  const bool is_free =
      !is_contracted && std::ranges::count(left.batch, ragged) == 0;
  const Dims group_axes = OptionalList(c, "rhs_group_dimensions");
  rules::RequireCount(c, group_axes, is_free ? 1 : 0, "group axes");
  Shape result = rules::HloDot(c, lhs, rhs, left, right);
  const Dims unfree = right.batch + right.contracting;
  const Shape columns = rules::SizesNotAt(c, rhs, unfree + group_axes);
  if (is_free) {
    c.Merge(rules::SizesAt(c, rhs, group_axes)[0], groups,
            "the numbers of groups");
    result = result.Slice(0, result.size() - columns.size() - 1) + columns;
  }
  if (const Shape sizes = c.In(2); sizes.rank() > 1 && c.ok()) {
    c.Merge(sizes.Slice(0, -1),
            rules::SizesAt(c, lhs, AxesBefore(ragged, left, is_free)),
            "the batches of the group sizes and the left operand");
  }
  c.Set(0, is_contracted ? Shape{groups} + result : result);
}

// Of matrices in the last two axes.
Shape Square(Context& c) {
  Shape shape = c.Ranked(rules::WithRankAtLeast({c, "C2"}, c.In(0), 2));
  const Dim size = rules::Merge({c, "C3"}, shape[-2], shape[-1],
                                "the numbers of rows and of columns");
  return shape.Set(-2, size).Set(-1, size);
}

void TriangularSolve(Context& c) {
  const Shape a = Square(c);
  Shape b = rules::WithRank({c, "C2"}, c.input(1).shape(), a.size());
  const int shared = c.Bool("left_side") ? -2 : -1;
  b.Set(shared, rules::Merge({c, "C3"}, a[-1], b[shared], "the shared sizes"));
  c.Set(0,
        rules::Merge({c, "C3"}, a.Slice(0, -2), b.Slice(0, -2), "the batches") +
            b.Slice(-2));
}

// A real signal has a spectrum of about half its length.
void Fft(Context& c) {
  const Dims lengths = OptionalList(c, "fft_length");
  rules::Require({c, "C3"}, !lengths.empty() && lengths.size() <= 3,
                 "expected 1 to 3 lengths, not $0", lengths);
  const Shape input =
      c.Ranked(rules::WithRankAtLeast({c, "C1"}, c.In(0), lengths.size()));
  const absl::string_view type = c.String("fft_type");
  if (type != "RFFT" && type != "IRFFT") return c.Set(0, input);
  Dims spectrum = lengths;
  spectrum.Set(-1, lengths[-1] == 0 ? 0 : FloorDiv(lengths[-1], 2) + 1);
  const bool is_inverse = type == "IRFFT";
  rules::Merge({c, is_inverse ? "C4, C5" : "C4"}, input.Slice(-lengths.size()),
               is_inverse ? spectrum : lengths,
               "the last sizes and those that fft_length asks for");
  c.Set(0, input.Slice(0, -lengths.size()) + (is_inverse ? lengths : spectrum));
}

// Inputs 1 on have an item for each feature, by the constraints in `labels`.
// The first output is like `operand`, and the others are like those inputs.
void Normalize(Context& c, Shape operand,
               absl::Span<const absl::string_view> labels) {
  const int64_t axis = c.Int("feature_index");
  Shape features = rules::SizesAt({c, "C1"}, operand, {axis});
  for (int index = 1; index <= labels.size(); ++index) {
    features = rules::Merge({c, labels[index - 1]}, features, c.In(index, 1),
                            "the numbers of features");
  }
  c.SetAll(features);
  c.Set(0, operand.Set(axis, features[0]));
}

void BatchNormGrad(Context& c) {
  Normalize(c,
            rules::Merge({c, "C3"}, c.input(0).shape(), c.input(4).shape(),
                         "the shapes of the operand and its gradient"),
            {"C5", "C4", "C4"});
}

// LAPACK's mode is a letter: all the singular vectors, some, or none. Room for
// those that are not computed may have either shape.
void Svd(Context& c) {
  const Shape a = c.InAtLeast(0, 2);
  const Shape batch = a.Slice(0, -2);
  const Dim least = Min(a[-2], a[-1]);
  const int64_t mode = c.Int("mode");
  const auto vectors = [&](Dim all) {
    if (mode == 'S' || all == least) return least;
    return mode == 'A' ? all : Dim::Unknown();
  };
  c.Set(0, a);
  c.Set(1, batch + Shape{least});
  c.Set(2, batch + Shape{a[-2], vectors(a[-2])});
  c.Set(3, batch + Shape{vectors(a[-1]), a[-1]});
  c.Set(4, batch);
}

constexpr CostTraits kEinsumCost = {[](Context& c, const Shape& result) {
  return rules::EinsumMacs(c, result, c.String("einsum_config"));
}};

// Where the ragged axis is summed, each of its items adds to one group's
// result.
constexpr CostTraits kRaggedDotCost = {[](Context& c, const Shape& result) {
  const Dims summed = LeftAxes(c).contracting;
  const bool has_groups =
      std::ranges::count(summed, Dim(c.Int("lhs_ragged_dimensions"))) > 0;
  return rules::ContractionMacs(result.Slice(has_groups), c.In(0), summed);
}};

constexpr OpRow kOps[] = {
    {"dot_general", DotGeneral, Checks::kAll, &kDotGeneralCost},
    {"dot", Dot, Checks::kAll, &kProduct},
    {"ragged_dot", RaggedDot, Checks::kAll, &kRaggedDotCost},
    {"einsum unary_einsum",
     [](Context& c) { c.Set(0, rules::Einsum(c, c.String("einsum_config"))); },
     Checks::kAll, &kEinsumCost},
    {"cholesky", [](Context& c) { c.Set(0, Square(c)); }, Checks::kAll,
     &kCostVaries},
    {"triangular_solve", TriangularSolve, Checks::kAll, &kCostVaries},
    {"fft", Fft, Checks::kAll, &kCostVaries},
    {"batch_norm_inference",
     [](Context& c) { Normalize(c, c.In(0), {"C3", "C4", "C5", "C6"}); },
     Checks::kAll},
    {"batch_norm_training",
     [](Context& c) { Normalize(c, c.In(0), {"C3", "C4"}); }, Checks::kAll},
    {"batch_norm_grad", BatchNormGrad, Checks::kAll},
};

// JAX's calls of LAPACK, and of the factorizations that a TPU has. The last
// result of many is a status for each matrix.
constexpr OpRow kCalls[] = {
    {"chlo.ragged_dot", RaggedDot, Checks::kAll, &kRaggedDotCost},
    {"lapack_spotrf_ffi lapack_dpotrf_ffi lapack_cpotrf_ffi lapack_zpotrf_ffi",
     "[...,n,n] -> [...,n,n], [...]", Checks::kAll, &kCostVaries},
    {"lapack_sgetrf_ffi lapack_dgetrf_ffi lapack_cgetrf_ffi lapack_zgetrf_ffi",
     "[...,m,n] -> [...,m,n], [...,min(m, n)], [...]", Checks::kAll,
     &kCostVaries},
    {"lapack_sgeqrf_ffi lapack_dgeqrf_ffi lapack_cgeqrf_ffi lapack_zgeqrf_ffi "
     "Qr",
     "[...,m,n] -> [...,m,n], [...,min(m, n)]", Checks::kAll, &kCostVaries},
    {"lapack_sorgqr_ffi lapack_dorgqr_ffi lapack_cungqr_ffi lapack_zungqr_ffi "
     "ProductOfElementaryHouseholderReflectors",
     "[...,m,n], [...,_] -> [...,m,n]", Checks::kAll, &kCostVaries},
    {"lapack_ssyevd_ffi lapack_dsyevd_ffi lapack_cheevd_ffi lapack_zheevd_ffi",
     "[...,n,n] -> [...,n,n], [...,n], [...]", Checks::kAll, &kCostVaries},
    {"lapack_strsm_ffi lapack_dtrsm_ffi lapack_ctrsm_ffi lapack_ztrsm_ffi",
     "[...,k,k], [...,m,n] -> [...,m,n]", Checks::kAll, &kCostVaries},
    {"lapack_sgesdd_ffi lapack_dgesdd_ffi lapack_cgesdd_ffi lapack_zgesdd_ffi",
     Svd, Checks::kAll, &kCostVaries},
    {"lapack_sgeev_ffi lapack_dgeev_ffi",
     "[...,n,n] -> [...,n], [...,n], [...,n,n], [...,n,n], [...]", Checks::kAll,
     &kCostVaries},
    {"lapack_cgeev_ffi lapack_zgeev_ffi",
     "[...,n,n] -> [...,n], [...,n,n], [...,n,n], [...]", Checks::kAll,
     &kCostVaries},
    {"LuDecomposition", "[...,m,n] -> [...,m,n], [...,min(m, n)], [...,m]",
     Checks::kAll, &kCostVaries},
};

}  // namespace

constexpr CostTraits kDotGeneralCost = {[](Context& c, const Shape& result) {
  return rules::ContractionMacs(result, c.In(0), LeftAxes(c).contracting);
}};

void DotGeneral(Context& c) {
  c.Set(0, rules::HloDot(c, c.input(0).shape(), c.input(1).shape(), LeftAxes(c),
                         RightAxes(c)));
}

void LinalgOps(TableSink add) {
  add(kHloDialect, kOps);
  add(kMlirDialect, kCalls);
}

}  // namespace tshape::hlo_ops
