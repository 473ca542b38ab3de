// Reductions and convolutions.

#include "shape/ops/hlo/window.h"

#include "absl/strings/string_view.h"
#include "shape/core/checked.h"
#include "shape/core/data_type.h"
#include "shape/formats/mlir/dialect.h"
#include "shape/graph/op_traits.h"
#include "shape/infer/context.h"
#include "shape/infer/registry.h"
#include "shape/infer/shape.h"
#include "shape/infer/value.h"
#include "shape/ops/common/node.h"
#include "shape/rules/hlo_arithmetic.h"
#include "shape/rules/hlo_axes.h"
#include "shape/rules/hlo_clause.h"
#include "shape/rules/hlo_layout.h"
#include "shape/rules/hlo_window.h"
#include "shape/rules/multiply_adds.h"
#include "shape/rules/operation.h"
#include "shape/rules/reduce.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"

namespace tshape::hlo_ops {
namespace {

constexpr rules::HloWindowLabels kReduceWindowLabels = {
    .sizes = "C4, C5",
    .strides = "C6, C7",
    .padding = "C12",
    .base_dilations = "C8, C9",
    .window_dilations = "C10, C11"};

constexpr rules::HloWindowLabels kSelectAndScatterLabels = {
    .sizes = "C4, C5", .strides = "C6, C7", .padding = "C8"};

// Paddings are a matrix, with a row of low and high for each axis.
void RequirePairs(rules::Clause clause, const Shape& shape) {
  rules::Require(clause, shape.rank() == 2 && Eq(shape[1], 2),
                 "the paddings must be pairs, but have the shape $0", shape);
}

Dims Padding(rules::Clause clause) {
  const Dims shape = OptionalList(clause.c, "padding_shape");
  if (!shape.empty() && shape[0] != 0) RequirePairs(clause, shape);
  return OptionalList(clause.c, "padding");
}

// MHLO has them in one row too.
Dims PaddingOperand(rules::Clause clause, int index) {
  const Shape shape = clause.c.In(index);
  if (shape.rank() != 1) RequirePairs(clause, shape);
  return clause.c.Ints(index);
}

// The first `count` inputs are operands, and then an initial value for each.
// The verifier does not require those to be scalars.
Shape Operands(Context& c, int count, absl::string_view count_label,
               absl::string_view shape_label) {
  rules::Require({c, count_label}, count > 0 && count % 2 == 0,
                 "each operand must have one initial value");
  return rules::HloCommonShape({c, shape_label}, count / 2);
}

// How the body folds the elements of input 0, if the initial value does not
// show. It may be used any number of times.
rules::Reducer ReducerOf(Context& c) {
  using enum rules::Reducer;
  const Value& initial = c.input(1);
  const absl::string_view body = c.String("body", "");
  const Dim start = c.Elements(initial).value_or(Dims())[0];
  if (initial.dtype == DataType::kBool) {
    if (body == "and" && start == 1) return kAll;
    if (body == "or" && start == 0) return kAny;
  } else if (IsInteger(initial.dtype)) {
    if (body == "add" && start == 0) return kSum;
    if (body == "multiply" && start == 1) return kProduct;
    if (body == "minimum") return kMin;
    if (body == "maximum") return kMax;
  }
  return kOther;
}

// Leaves out the type's least or greatest value, which would only clutter a
// formula.
Value WithInitial(Context& c, rules::Reducer reducer, const Value& result) {
  if (reducer != rules::Reducer::kMin && reducer != rules::Reducer::kMax)
    return result;
  const bool is_min = reducer == rules::Reducer::kMin;
  if (IsSignedInteger(result.dtype)) {
    const int spare = 64 - BitWidth(result.dtype);
    const Dim neutral = (is_min ? kInt64Max : kInt64Min) >> spare;
    if (c.Elements(c.input(1)) == Dims{neutral}) return result;
  }
  return rules::HloBinary(
      c, is_min ? rules::Operation::kMin : rules::Operation::kMax, result,
      c.input(1));
}

void ReduceWindow(Context& c) {
  const Shape operand = Operands(c, c.input_count(), "C1", "C2");
  const rules::HloWindow window = {
      .strides = OptionalList(c, "window_strides"),
      .padding = Padding({c, "C12"}),
      .base_dilations = OptionalList(c, "base_dilations"),
      .window_dilations = OptionalList(c, "window_dilations")};
  c.SetAll(rules::HloReduceWindow(c, operand,
                                  OptionalList(c, "window_dimensions"), window,
                                  kReduceWindowLabels));
}

// The last five inputs stand for the attributes.
void DynamicReduceWindow(Context& c) {
  const int first = c.input_count() - 5;
  const Shape operand = Operands(c, first, {}, {});
  const Dims sizes = c.Vector(first);
  c.SetAll(rules::HloReduceWindow(c, operand, sizes,
                                  {.strides = c.Vector(first + 1),
                                   .padding = PaddingOperand(c, first + 4),
                                   .base_dilations = c.Vector(first + 2),
                                   .window_dilations = c.Vector(first + 3)}));
}

void SelectAndScatter(Context& c) {
  c.In(2, 0);
  const Shape operand = c.In(0);
  const Dims sizes = c.has_attribute("window_dimensions")
                         ? c.IntList("window_dimensions")
                         : Dims::Filled(operand.size(), 1);
  const rules::HloWindow window = {.strides = OptionalList(c, "window_strides"),
                                   .padding = Padding({c, "C8"})};
  const Shape windows = rules::HloReduceWindow(c, operand, sizes, window,
                                               kSelectAndScatterLabels);
  rules::Merge({c, "C2"}, c.input(1).shape(), windows,
               "the source's shape and the windows'");
  c.Set(0, operand);
}

rules::HloConvolution ReadConvolution(Context& c, const Dims& padding) {
  return {.input = {c.Int("input_batch_dimension", 0),
                    c.Int("input_feature_dimension", 0),
                    OptionalList(c, "input_spatial_dimensions")},
          .kernel = {c.Int("kernel_output_feature_dimension", 0),
                     c.Int("kernel_input_feature_dimension", 0),
                     OptionalList(c, "kernel_spatial_dimensions")},
          .output = {c.Int("output_batch_dimension", 0),
                     c.Int("output_feature_dimension", 0),
                     OptionalList(c, "output_spatial_dimensions")},
          .window = {OptionalList(c, "window_strides"), padding,
                     OptionalList(c, "lhs_dilation"),
                     OptionalList(c, "rhs_dilation")},
          .feature_groups = c.Int("feature_group_count", 1),
          .batch_groups = c.Int("batch_group_count", 1)};
}

void Convolve(Context& c, const Dims& padding) {
  const rules::HloConvolution convolution = ReadConvolution(c, padding);
  c.Set(0, rules::HloConvolve(c, c.input(0).shape(), c.input(1).shape(),
                              convolution));
  if (const Dims reversal = OptionalList(c, "window_reversal");
      !reversal.empty()) {
    rules::RequireCount({c, "C9"}, reversal, convolution.input.spatial.size(),
                        "reversals");
  }
}

constexpr OpRow kOps[] = {
    {"reduce", Reduce, Checks::kAll},
    {"reduce_window", ReduceWindow, Checks::kAll},
    {"select_and_scatter", SelectAndScatter, Checks::kAll},
    {"convolution", Convolution, Checks::kAll, &kConvolutionCost},
    {"dynamic_conv",
     [](Context& c) { Convolve(c, PaddingOperand({c, "C4"}, 2)); },
     Checks::kAll, SizesAt(2), &kConvolutionCost},
};

// The custom calls among them.
constexpr OpRow kCalls[] = {
    {"stablehlo.dynamic_reduce_window", DynamicReduceWindow, Checks::kAll,
     SizesAt(2, 3, 4, 5, 6)},
};

}  // namespace

void Reduce(Context& c) {
  const Dims axes = OptionalList(c, "dimensions");
  const Shape operand = Operands(c, c.input_count(), "C3", "C1");
  c.SetAll(rules::SizesNotAt({c, "C4, C5"}, operand, axes));
  if (c.input_count() != 2 || !c.input(0).SmallCount() || c.input(1).rank != 0)
    return;
  const rules::Reducer reducer = ReducerOf(c);
  const Value result =
      rules::Reduce(c, reducer, c.input(0),
                    c.Make(DataType::kInt64, {axes.size()}, axes), {});
  c.Set(0, WithInitial(c, reducer, result));
}

constexpr CostTraits kConvolutionCost = {[](Context& c, const Shape& result) {
  return rules::HloConvolutionMacs(c, result, ReadConvolution(c, {}));
}};

void Convolution(Context& c) { Convolve(c, Padding({c, "C4"})); }

void WindowOps(TableSink add) {
  add(kHloDialect, kOps);
  add(kMlirDialect, kCalls);
}

}  // namespace tshape::hlo_ops
