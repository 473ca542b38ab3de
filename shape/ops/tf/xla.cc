// XLA's own operations on arrays.

#include "shape/formats/tensorflow/dialect.h"
#include "shape/graph/cost_traits.h"
#include "shape/graph/op_traits.h"
#include "shape/infer/context.h"
#include "shape/infer/registry.h"
#include "shape/infer/shape.h"
#include "shape/ops/costing.h"
#include "shape/ops/tf/xla_message.h"
#include "shape/rules/einsum.h"
#include "shape/rules/hlo_axes.h"
#include "shape/rules/hlo_index.h"
#include "shape/rules/hlo_layout.h"
#include "shape/rules/hlo_window.h"
#include "shape/rules/multiply_adds.h"

namespace tshape::tf_ops {
namespace {

// A matrix with a row of low and high for each axis.
Dims Padding(Context& c, int index) {
  c.Merge(c.In(index, 2)[1], 2, "the paddings of an axis and the two needed");
  return c.Ints(index);
}

rules::HloConvolution ReadConvolution(Context& c) {
  const XlaMessage numbers(c, "dimension_numbers");
  return {.input = {.batch = numbers.Single(7),
                    .feature = numbers.Single(8),
                    .spatial = numbers.Repeated(11)},
          .kernel = {.batch = numbers.Single(4),
                     .feature = numbers.Single(3),
                     .spatial = numbers.Repeated(6)},
          .output = {.batch = numbers.Single(9),
                     .feature = numbers.Single(10),
                     .spatial = numbers.Repeated(12)},
          .window = {c.Vector(2), Padding(c, 3), c.Vector(4), c.Vector(5)},
          .feature_groups = c.Scalar(6),
          .batch_groups = c.Int("batch_group_count", 1)};
}

void Conv(Context& c) {
  const rules::HloConvolution convolution = ReadConvolution(c);
  c.Set(0, rules::HloConvolve(c, c.input(0).shape(), c.input(1).shape(),
                              convolution));
}

void Dot(Context& c) {
  const XlaMessage numbers(c, "dimension_numbers");
  const rules::HloDotAxes lhs = {.batch = numbers.Repeated(3),
                                 .contracting = numbers.Repeated(1)};
  const rules::HloDotAxes rhs = {.batch = numbers.Repeated(4),
                                 .contracting = numbers.Repeated(2)};
  c.Set(0, rules::HloDot(c, c.input(0).shape(), c.input(1).shape(), lhs, rhs));
}

// Gather and scatter number their fields alike.
rules::HloIndexing Indexing(Context& c) {
  const XlaMessage numbers(c, "dimension_numbers");
  return {.window_axes = numbers.Repeated(1),
          .dropped_axes = numbers.Repeated(2),
          .indexed_axes = numbers.Repeated(3),
          .index_axis = numbers.Single(4),
          .operand_batch_axes = numbers.Repeated(5),
          .index_batch_axes = numbers.Repeated(6)};
}

void Gather(Context& c) {
  const Dims slice = c.Vector(2);
  c.Set(0, rules::HloGather(c, c.input(0).shape(), c.input(1).shape(), slice,
                            Indexing(c)));
}

void Scatter(Context& c) {
  c.Set(0, rules::HloScatter(c, c.input(0).shape(), c.input(1).shape(),
                             c.input(2).shape(), Indexing(c)));
}

void DynamicSlice(Context& c) {
  const Dims slice = c.Vector(2);
  c.Merge(c.In(1, 1)[0], slice.size(), "the numbers of starts and of sizes");
  c.Set(0, rules::HloDynamicSlice(c, c.input(0).shape(), slice));
}

void DynamicUpdateSlice(Context& c) {
  const Shape operand = c.In(0);
  c.Merge(c.In(2, 1)[0], operand.size(), "the numbers of starts and of axes");
  rules::HloDynamicSlice(c, operand, c.input(1).shape());
  c.Set(0, operand);
}

void Pad(Context& c) {
  c.In(1, 0);
  const Dims low = c.Vector(2);
  const Dims high = c.Vector(3);
  c.Set(0, rules::HloPad(c, c.input(0).shape(), low, high, c.Vector(4)));
}

// The operands are followed by as many initial values.
void Reduce(Context& c) {
  const int count = c.input_count() / 2;
  for (int index = count; index < c.input_count(); ++index) c.In(index, 0);
  const Shape operand = rules::HloCommonShape(c, count);
  c.SetAll(rules::SizesNotAt(c, operand, c.IntList("dimensions_to_reduce")));
}

void ReduceWindow(Context& c) {
  const Dims sizes = c.Vector(2);
  c.Set(0, rules::HloReduceWindow(c, c.input(0).shape(), sizes,
                                  {.strides = c.Vector(3),
                                   .padding = Padding(c, 6),
                                   .base_dilations = c.Vector(4),
                                   .window_dilations = c.Vector(5)}));
}

void SelectAndScatter(Context& c) {
  const Dims sizes = c.Vector(1);
  const Shape operand = c.In(0, sizes.size());
  const Shape windows = rules::HloReduceWindow(
      c, operand, sizes, {.strides = c.Vector(2), .padding = Padding(c, 3)});
  c.Merge(c.input(4).shape(), windows, "the source's shape and the windows'");
  c.Set(0, operand);
}

// Gives the operand of lower rank the other's rank, with sizes of 1.
void BroadcastHelper(Context& c) {
  const Dims axes = c.Vector(2);
  const int lower = c.In(0).size() < c.In(1).size() ? 0 : 1;
  const Shape small = c.In(lower);
  const Shape large = c.In(1 - lower);
  const int extra = large.size() - small.size();
  c.Set(1 - lower, large);
  if (axes.empty() && (small.empty() || extra == 0)) return c.Set(lower, small);
  c.Set(lower, rules::PlaceSizes(c, small, axes, Shape::Filled(extra, 1)));
}

// Each element packs four bytes.
void Dequantize(Context& c) {
  const Shape packed = c.InAtLeast(0, 1);
  Shape result = packed.Slice(0, -1).Append(packed[-1] * 4);
  if (c.Bool("transpose_output")) {
    const Shape plain = result;
    for (int axis = 0; axis < plain.size(); ++axis)
      result.Set(axis, plain[-1 - axis]);
  }
  c.Set(0, result);
}

constexpr CostTraits kConvCost = {[](Context& c, const Shape& result) {
  return rules::HloConvolutionMacs(c, result, ReadConvolution(c));
}};
constexpr CostTraits kDotCost = {[](Context& c, const Shape& result) {
  return rules::ContractionMacs(result, c.In(0),
                                XlaMessage(c, "dimension_numbers").Repeated(1));
}};

constexpr OpRow kOps[] = {
    {"XlaConv XlaConvV2", Conv, &kConvCost},
    {"XlaDot XlaDotV2", Dot, &kDotCost},
    {"XlaEinsum",
     [](Context& c) { c.Set(0, rules::Einsum(c, c.String("equation"))); },
     &kByEquation},
    {"XlaGather", Gather},
    {"XlaScatter", Scatter},
    {"XlaDynamicSlice", DynamicSlice, SizesAt(2)},
    {"XlaDynamicUpdateSlice", DynamicUpdateSlice},
    {"XlaPad", Pad},
    {"XlaReduce XlaVariadicReduce XlaVariadicReduceV2", Reduce},
    {"XlaReduceWindow", ReduceWindow},
    {"XlaSelectAndScatter", SelectAndScatter},
    {"XlaBroadcastHelper", BroadcastHelper},
    {"XlaDequantize", Dequantize},
    {"XlaKeyValueSort XlaReducePrecision XlaSort", "s* -> s*"},
    {"XlaVariadicSort",
     [](Context& c) {
       c.SetAll(rules::HloCommonShape(c, c.input_count() - 1));
     }},
    {"XlaRngBitGenerator", "[], [n], {s...} -> [n], s"},
    {"XlaSelfAdjointEig", "[...,n,n] -> [...,n], [...,n,n]", &kCostVaries},
    {"XlaSvd", "[...,m,n] -> [...,min(m, n)], [...,m,m], [...,n,n]",
     &kCostVaries},
    {"KthOrderStatistic", "[n,_] -> [n]"},
    {"MakeUnique", "[n,m] -> [n,m]"},
    {"TopKUnique TopKWithUnique", "[n,_] -> [n,$k]*"},
};

}  // namespace

void XlaOps(TableSink add) { add(kTensorFlowDialect, kOps); }

}  // namespace tshape::tf_ops
