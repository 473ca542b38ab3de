#include "shape/ops/tflite/stablehlo.h"

#include "absl/strings/string_view.h"
#include "shape/infer/context.h"
#include "shape/infer/registry.h"
#include "shape/infer/shape.h"
#include "shape/rules/hlo_axes.h"
#include "shape/rules/hlo_index.h"
#include "shape/rules/hlo_layout.h"
#include "shape/rules/hlo_window.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"

namespace tshape::tflite_ops {
namespace {

// Where the runtime has a kernel, a rule follows that. The others are left to
// delegates, and follow StableHLO's specification.

Dims List(Context& c, absl::string_view name) {
  return c.has_attribute(name) ? c.IntList(name) : Dims();
}

// The runtime keeps these lists in zeroed arrays, and reads as many items as
// it needs.
Dims Array(Context& c, absl::string_view name, int count) {
  const Dims list = List(c, name);
  return (list + Dims::Filled(count, 0)).Slice(0, count);
}

Shape Specified(Context& c, int port = 0) {
  return ToShape(c.OutputTensor(port).declared);
}

Shape Stored(Context& c, int port) {
  return ToShape({.ranked = true, .sizes = c.OutputTensor(port).stored});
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
            {.strides = List(c, "window_strides").Slice(0, rank),
             .padding = Array(c, "padding", 2 * rank),
             .base_dilations = List(c, "base_dilations").Slice(0, rank),
             .window_dilations = List(c, "window_dilations").Slice(0, rank)}));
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
  const Dims slice = List(c, "slice_sizes");
  const Shape operand = c.In(0, slice.size());
  for (int axis = 0; axis < operand.size(); ++axis) {
    if (c.Proves(Gt(slice[axis], operand[axis])))
      c.Warn("a slice of $0 reads past an operand of $1", slice, operand);
  }
  const Shape result =
      rules::HloGathered(c, c.input(1).shape(), slice,
                         {.window_axes = List(c, "offset_dims"),
                          .dropped_axes = List(c, "collapsed_slice_dims"),
                          .indexed_axes = List(c, "start_index_map"),
                          .index_axis = c.Int("index_vector_dim", 0)});
  const int rank = Stored(c, 0).rank();
  if (rank == result.rank()) return c.Set(0, result);
  c.Warn("the result $0 is stored with rank $1", result, rank);
  c.MarkIncomplete();
  c.Set(0, Shape::Filled(rank));
}

void RngBitGenerator(Context& c) {
  c.Set(0, c.Merge(c.In(0, 1), Stored(c, 0), "the shapes of the two states"));
  c.Set(1, Stored(c, 1));
}

void Reshape(Context& c) {
  const Shape result = Specified(c);
  c.Merge(c.input(0).shape().NumElements(), result.NumElements(),
          "the numbers of elements");
  c.Set(0, result);
}

void BroadcastInDim(Context& c) {
  c.Set(0, rules::HloBroadcastInDim(c, c.input(0).shape(),
                                    List(c, "broadcast_dimensions"),
                                    Specified(c)));
}

void AsSpecified(Context& c) {
  for (int port = 0; port < c.output_count(); ++port)
    c.Set(port, Specified(c, port));
}

void Transpose(Context& c) {
  const Dims axes = List(c, "permutation");
  c.Set(0, rules::SizesAt(c, c.In(0, axes.size()), axes));
}

void Reduce(Context& c) {
  const Shape operand = rules::HloCommonShape(c, c.input_count() / 2);
  c.SetAll(rules::SizesNotAt(c, operand, List(c, "dimensions")));
}

void Slice(Context& c) {
  c.Set(0, rules::HloSlice(c, c.input(0).shape(), List(c, "start_indices"),
                           List(c, "limit_indices"), List(c, "strides")));
}

void DynamicSlice(Context& c) {
  c.Set(0,
        rules::HloDynamicSlice(c, c.input(0).shape(), List(c, "slice_sizes")));
}

void DynamicUpdateSlice(Context& c) {
  rules::HloDynamicSlice(c, c.input(0).shape(), c.input(1).shape());
  c.Set(0, c.input(0).shape());
}

void DotGeneral(Context& c) {
  c.Set(0, rules::HloDot(c, c.input(0).shape(), c.input(1).shape(),
                         {List(c, "lhs_batching_dimensions"),
                          List(c, "lhs_contracting_dimensions")},
                         {List(c, "rhs_batching_dimensions"),
                          List(c, "rhs_contracting_dimensions")}));
}

void Convolution(Context& c) {
  const rules::HloConvolution convolution = {
      .input = {c.Int("input_batch_dimension", 0),
                c.Int("input_feature_dimension", 0),
                List(c, "input_spatial_dimensions")},
      .kernel = {c.Int("kernel_output_feature_dimension", 0),
                 c.Int("kernel_input_feature_dimension", 0),
                 List(c, "kernel_spatial_dimensions")},
      .output = {c.Int("output_batch_dimension", 0),
                 c.Int("output_feature_dimension", 0),
                 List(c, "output_spatial_dimensions")},
      .window = {List(c, "window_strides"), List(c, "padding"),
                 List(c, "lhs_dilation"), List(c, "rhs_dilation")},
      .feature_groups = c.Int("feature_group_count", 1),
      .batch_groups = c.Int("batch_group_count", 1)};
  c.Set(0, rules::HloConvolve(c, c.input(0).shape(), c.input(1).shape(),
                              convolution));
}

constexpr OpBinding kOps[] = {
    {"STABLEHLO_ABS STABLEHLO_CBRT STABLEHLO_CONVERT STABLEHLO_COSINE "
     "STABLEHLO_EXPONENTIAL STABLEHLO_FLOOR STABLEHLO_LOG STABLEHLO_LOGISTIC "
     "STABLEHLO_NEGATE STABLEHLO_RSQRT STABLEHLO_TANH",
     "s -> s"},
    {"STABLEHLO_ADD STABLEHLO_AND STABLEHLO_COMPARE STABLEHLO_DIVIDE "
     "STABLEHLO_MAXIMUM STABLEHLO_MINIMUM STABLEHLO_MULTIPLY STABLEHLO_OR "
     "STABLEHLO_POWER STABLEHLO_REMAINDER STABLEHLO_SORT STABLEHLO_SUBTRACT",
     "s* -> s*"},
    // These kernels do not look at their other operands' shapes.
    {"STABLEHLO_SCATTER STABLEHLO_SHIFT_LEFT", "s -> s"},
    {"STABLEHLO_CLAMP", "_, s -> s"},
    {"STABLEHLO_SELECT", "_, s, s -> s"},
    {"STABLEHLO_PAD", Pad},
    {"STABLEHLO_REDUCE_WINDOW", StablehloReduceWindow},
    {"REDUCE_WINDOW", ReduceWindow},
    {"STABLEHLO_GATHER", Gather},
    {"STABLEHLO_RNG_BIT_GENERATOR", RngBitGenerator},
    {"STABLEHLO_RESHAPE", Reshape},
    {"STABLEHLO_BROADCAST_IN_DIM", BroadcastInDim},
    {"STABLEHLO_IOTA STABLEHLO_CUSTOM_CALL", AsSpecified},
    {"STABLEHLO_TRANSPOSE", Transpose},
    {"STABLEHLO_CONCATENATE",
     [](Context& c) {
       c.Set(0, rules::HloConcatenate(c, c.Int("dimension", 0)));
     }},
    {"STABLEHLO_REDUCE", Reduce},
    {"STABLEHLO_SLICE", Slice},
    {"STABLEHLO_DYNAMIC_SLICE", DynamicSlice},
    {"STABLEHLO_DYNAMIC_UPDATE_SLICE", DynamicUpdateSlice},
    {"STABLEHLO_DOT_GENERAL", DotGeneral},
    {"STABLEHLO_CONVOLUTION", Convolution},
};

}  // namespace

OpTable StablehloOps() { return kOps; }

}  // namespace tshape::tflite_ops
