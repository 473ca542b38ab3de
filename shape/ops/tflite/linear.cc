// Products of matrices, and the Fourier transform.

#include <algorithm>
#include <bit>
#include <cstdint>

#include "shape/formats/tflite/dialect.h"
#include "shape/graph/op_traits.h"
#include "shape/graph/resize_traits.h"
#include "shape/infer/context.h"
#include "shape/infer/registry.h"
#include "shape/infer/shape.h"
#include "shape/ops/common/node.h"
#include "shape/ops/costing.h"
#include "shape/ops/resizing.h"
#include "shape/rules/matmul.h"
#include "shape/rules/predicates.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"

namespace tshape::tflite_ops {
namespace {

void BatchMatMul(Context& c) {
  constexpr int kHighestRank = 5;
  const Shape a = c.input(0).shape();
  const Shape b = c.input(1).shape();
  rules::Expect(c, std::max(a.rank(), b.rank()) <= kHighestRank,
                "no kernel takes a rank above $0", kHighestRank);
  // The kernel may crash as it transposes an empty batch.
  if (!c.Proves(!rules::IsEmpty(a.Slice(0, -2) + b.Slice(0, -2))))
    c.MarkIncomplete();
  c.Set(0,
        rules::MatMul(c, a, b, c.Bool("adj_x", false), c.Bool("adj_y", false)));
}

// The input is cut into rows by its number of elements, whatever its shape.
Dim RowCount(Context& c, const Shape& input, Dim depth) {
  const Dim leading = input.Slice(0, -1).NumElements();
  if (input[-1] == depth) return leading;
  const Dim count = input.NumElements();
  const Dim divisor = Max(depth, 1);
  if (c.Proves(Ne(Mod(count, divisor), 0))) {
    c.Warn("$0 is no whole number of rows of $1, so elements are dropped",
           input, depth);
  }
  return Select(Eq(depth, 0), leading, FloorDiv(count, divisor));
}

void FullyConnected(Context& c) {
  Shape input = c.input(0).shape();
  const Shape weights = c.In(1, 2);
  const Dim units = weights[0];
  const Dim depth = weights[1];
  // The kernel checks nothing more of weights without columns.
  const Condition is_empty = Eq(depth, 0);
  if (c.has_input(2)) {
    const Dim biases = c.input(2).shape().NumElements();
    c.Require(is_empty || Eq(biases, units), "$0 biases do not fit $1 units",
              biases, units);
  }
  if (c.Bool("keep_num_dims", false)) {
    if (input.rank() == 0 && c.Proves(is_empty)) {
      c.Warn("the kernel spoils its memory on a scalar");
      return c.GiveUp();
    }
    c.WithRankAtLeast(input, 1);
    c.Require(is_empty || Eq(input[-1], depth),
              "the input's last size is $0, but the weights take $1", input[-1],
              depth);
    c.Set(0, input.Set(-1, units));
  } else {
    c.Set(0, Shape{RowCount(c, input, depth), units});
  }
  // Shuffled weights come with a workspace, which is never resized.
  c.Set(1, StoredShape(c, 1));
}

void Rfft2d(Context& c) {
  Shape shape = c.WithRankAtLeast(c.input(0).shape(), 2);
  c.Merge(c.In(1, 1)[0], 2, "the numbers of lengths and of axes");
  const Dims lengths = c.Ints(1);
  for (const Dim length : lengths) {
    c.Positive(length, "a length");
    c.Require(length.is_constant()
                  ? Condition(std::has_single_bit<uint64_t>(length.value()))
                  : Condition::Unknown(),
              "the length $0 is not a power of two", length);
  }
  c.Set(0, shape.Set(-2, lengths[0]).Set(-1, FloorDiv(lengths[1], 2) + 1));
}

// The kernel copies the input to an output that it never resizes.
void HadamardRotation(Context& c) {
  const Shape input = c.input(0).shape();
  const Shape stored = StoredShape(c);
  if (stored.empty()) return c.Set(0, input);
  if (!c.Proves(rules::AreEqual(input, stored))) {
    c.Warn("the input is $0, but the runtime keeps the stored shape $1", input,
           stored);
    c.MarkIncomplete();
  }
  c.Set(0, stored);
}

constexpr ResizeTraits kMatrixProduct = {
    .role = Role::kProduct,
    .transposes = InOptions("adj_x", "adj_y"),
    // As observed in TensorFlow 2.19.
    .fails_to_broadcast = true};
constexpr ResizeTraits kFullyConnected = {
    .role = Role::kRows,
    .weights = 1,
    .keeps_axes = InOptions("keep_num_dims")};
constexpr ResizeTraits kFourier = {.along = Along::kAllButFirst,
                                   .pinned_axes = 2};

constexpr OpRow kOps[] = {
    {"BATCH_MATMUL", BatchMatMul, Checks::kAll, &kMatrixProduct,
     &kProductByAdjX},
    {"FULLY_CONNECTED", FullyConnected, Checks::kAll, &kFullyConnected,
     &kGathering<1, 0>},
    {"RFFT2D", Rfft2d, Checks::kAll, SizesAt(1), &kFourier, &kCostVaries},
};

constexpr OpRow kCustomOps[] = {
    {"aeq.hadamard_rotation", HadamardRotation, &kCostVaries},
};

}  // namespace

void LinearOps(TableSink add) {
  add(kTfLiteDialect, kOps);
  add(kTfLiteCustomDialect, kCustomOps);
}

}  // namespace tshape::tflite_ops
