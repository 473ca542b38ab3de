// StableHLO's operators as builtins.

#include "absl/strings/string_view.h"
#include "shape/formats/tflite/dialect.h"
#include "shape/infer/context.h"
#include "shape/infer/registry.h"
#include "shape/infer/shape.h"
#include "shape/ops/common/node.h"
#include "shape/ops/costing.h"
#include "shape/ops/hlo/elementwise.h"
#include "shape/ops/hlo/index.h"
#include "shape/ops/hlo/layout.h"
#include "shape/ops/hlo/linalg.h"
#include "shape/ops/hlo/window.h"
#include "shape/rules/declared.h"
#include "shape/rules/elementwise.h"
#include "shape/rules/hlo_index.h"
#include "shape/rules/hlo_window.h"
#include "shape/rules/operation.h"
#include "shape/rules/predicates.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"

namespace tshape::tflite_ops {
namespace {

// Where the runtime has a kernel, a rule follows that. The others are left to
// delegates, and have StableHLO's own rules.

using hlo_ops::Binary;
using rules::Unary;
using enum rules::Operation;

// The runtime keeps these lists in zeroed arrays, and reads as many items as
// it needs.
Dims Array(Context& c, absl::string_view name, int count) {
  const Dims list = OptionalList(c, name);
  return (list + Dims::Filled(count, 0)).Slice(0, count);
}

// These kernels compute one element before they test for the end.
template <rules::Operation kOperation>
void BinaryKernel(Context& c) {
  Binary<kOperation>(c);
  rules::RequireSource(c, 0, {});
}

void ShiftLeft(Context& c) {
  rules::SameShape(c);
  rules::RequireSource(c, 1, c.input(0).shape());
}

// If one size would not be positive, all are 0.
void Pad(Context& c) {
  Shape result = c.In(0);
  const Dims low = Array(c, "edge_padding_low", result.size());
  const Dims high = Array(c, "edge_padding_high", result.size());
  const Dims interior = Array(c, "interior_padding", result.size());
  Condition has_elements = true;
  for (int axis = 0; axis < result.size(); ++axis) {
    const Dim size = low[axis] + result[axis] +
                     (result[axis] - 1) * interior[axis] + high[axis];
    has_elements = has_elements && Gt(size, 0);
    result.Set(axis, size);
  }
  for (int axis = 0; axis < result.size(); ++axis) {
    result.Set(axis, result.size() == 1
                         ? Max(result[axis], 0)
                         : Select(c.Simplify(has_elements), result[axis], 0));
  }
  c.Set(0, result);
}

void StablehloReduceWindow(Context& c) {
  const Shape input = c.InAtLeast(0, 1);
  const int rank = input.size();
  c.Set(0,
        rules::HloReduceWindow(
            c, input, Array(c, "window_dimensions", rank),
            {.strides = OptionalList(c, "window_strides").Slice(0, rank),
             .padding = Array(c, "padding", 2 * rank),
             .base_dilations = OptionalList(c, "base_dilations").Slice(0, rank),
             .window_dilations =
                 OptionalList(c, "window_dilations").Slice(0, rank)}));
}

void ReduceWindow(Context& c) {
  const Shape input = c.InAtLeast(0, 1);
  const auto list = [&](int index) {
    return c.Ints(index).Slice(0, input.size());
  };
  const Dims sizes = list(2);
  c.Set(0, rules::HloReduceWindow(
               c, input, sizes,
               {.strides = list(3), .window_dilations = list(4)}));
}

// The kernel takes the result's rank from the file.
void Gather(Context& c) {
  const Dims slice = OptionalList(c, "slice_sizes");
  const Shape operand = c.In(0, slice.size());
  for (int axis = 0; axis < operand.size(); ++axis) {
    rules::Expect(c, Le(slice[axis], operand[axis]),
                  "a slice of $0 reads past an operand of $1", slice, operand);
  }
  const Shape result = rules::HloGathered(
      c, c.input(1).shape(), slice,
      {.window_axes = OptionalList(c, "offset_dims"),
       .dropped_axes = OptionalList(c, "collapsed_slice_dims"),
       .indexed_axes = OptionalList(c, "start_index_map"),
       .index_axis = c.Int("index_vector_dim", 0)});
  const int rank = StoredShape(c, 0).rank();
  if (rank == result.rank()) return c.Set(0, result);
  c.Warn("the result $0 is stored with rank $1", result, rank);
  c.MarkIncomplete();
  c.Set(0, Shape::Filled(rank));
}

void RngBitGenerator(Context& c) {
  c.Set(0,
        c.Merge(c.In(0, 1), StoredShape(c, 0), "the shapes of the two states"));
  c.Set(1, StoredShape(c, 1));
}

constexpr OpRow kOps[] = {
    {"STABLEHLO_CBRT STABLEHLO_COSINE STABLEHLO_EXPONENTIAL STABLEHLO_LOG "
     "STABLEHLO_LOGISTIC STABLEHLO_RSQRT STABLEHLO_TANH",
     rules::SameShape},
    {"STABLEHLO_ABS", Unary<kAbs>},
    {"STABLEHLO_FLOOR", Unary<kFloor>},
    {"STABLEHLO_NEGATE", Unary<kNeg>},
    {"STABLEHLO_ADD", BinaryKernel<kAdd>, Checks::kAll},
    {"STABLEHLO_AND", BinaryKernel<kAnd>, Checks::kAll},
    {"STABLEHLO_DIVIDE", Binary<kDiv>},
    {"STABLEHLO_MAXIMUM", BinaryKernel<kMax>, Checks::kAll},
    {"STABLEHLO_MINIMUM", BinaryKernel<kMin>, Checks::kAll},
    {"STABLEHLO_MULTIPLY", BinaryKernel<kMul>, Checks::kAll},
    {"STABLEHLO_OR", Binary<kOr>},
    {"STABLEHLO_POWER", Binary<kPow>},
    {"STABLEHLO_REMAINDER", Binary<kTruncateMod>},
    {"STABLEHLO_SUBTRACT", Binary<kSub>},
    {"STABLEHLO_BROADCAST_IN_DIM", hlo_ops::BroadcastInDim},
    {"STABLEHLO_CLAMP", hlo_ops::Clamp},
    {"STABLEHLO_COMPARE", hlo_ops::Compare},
    {"STABLEHLO_CONCATENATE", hlo_ops::Concatenate},
    {"STABLEHLO_CONVERT", rules::CastToOutputType},
    {"STABLEHLO_CONVOLUTION", hlo_ops::Convolution, &hlo_ops::kConvolutionCost},
    {"STABLEHLO_CUSTOM_CALL", rules::AsSpecified, &kRunsUnseenCode},
    {"STABLEHLO_DOT_GENERAL", hlo_ops::DotGeneral, &hlo_ops::kDotGeneralCost},
    {"STABLEHLO_DYNAMIC_SLICE", hlo_ops::DynamicSlice},
    {"STABLEHLO_DYNAMIC_UPDATE_SLICE", hlo_ops::DynamicUpdateSlice},
    {"STABLEHLO_IOTA", hlo_ops::Iota},
    {"STABLEHLO_REDUCE", hlo_ops::Reduce},
    {"STABLEHLO_RESHAPE", hlo_ops::Reshape},
    {"STABLEHLO_SELECT", hlo_ops::Choose},
    {"STABLEHLO_SLICE", hlo_ops::Slice},
    {"STABLEHLO_SORT", hlo_ops::Sort},
    {"STABLEHLO_TRANSPOSE", hlo_ops::Transpose},

    // The kernels of the rest depart from the specification. These two do not
    // look at their other operands' shapes.
    {"STABLEHLO_SCATTER", rules::SameShape},
    {"STABLEHLO_SHIFT_LEFT", ShiftLeft, Checks::kAll},
    {"STABLEHLO_PAD", Pad},
    {"STABLEHLO_REDUCE_WINDOW", StablehloReduceWindow},
    {"REDUCE_WINDOW", ReduceWindow},
    {"STABLEHLO_GATHER", Gather},
    {"STABLEHLO_RNG_BIT_GENERATOR", RngBitGenerator},
};

}  // namespace

void StablehloOps(TableSink add) { add(kTfLiteDialect, kOps); }

}  // namespace tshape::tflite_ops
