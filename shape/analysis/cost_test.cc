#include "shape/analysis/cost.h"

#include <initializer_list>
#include <string>
#include <utility>

#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "shape/formats/mlir/dialect.h"
#include "shape/formats/onnx/dialect.h"
#include "shape/formats/tensorflow/dialect.h"
#include "shape/formats/tflite/dialect.h"
#include "shape/graph/dialect.h"
#include "shape/infer/context.h"
#include "shape/infer/engine.h"
#include "shape/infer/registry.h"
#include "shape/ops/registry.h"
#include "shape/symbolic/print.h"
#include "shape/testing/sketch.h"

namespace tshape {
namespace {

using ::testing::HasSubstr;
using Rows = std::initializer_list<std::pair<std::string, const char*>>;

// The multiply-adds, and then each operator that they leave out.
std::string Macs(const Cost& cost) {
  std::string summary = absl::StrCat(cost.is_worst_case ? "at most " : "",
                                     ToString(cost.total.macs));
  for (const Cost::Operator& op : cost.operators) {
    if (op.unknown.empty()) continue;
    absl::StrAppend(&summary, "; ", cost.places.OpOf(op.step), ": ",
                    op.unknown);
  }
  return summary;
}

// The parameters, and then the share of each type of operator.
std::string Parameters(const Cost& cost) {
  std::string summary = ToString(cost.total.parameters);
  for (const Cost::Type& type : cost.types) {
    if (type.parameters != 0)
      absl::StrAppend(&summary, "; ", type.op, " ", ToString(type.parameters));
  }
  return summary;
}

std::string Count(const std::string& text,
                  std::string (*summarise)(const Cost&),
                  Dialect dialect = kTensorFlowDialect,
                  const Registry& registry = BuiltinRegistry()) {
  Sketch sketch = ParseSketch(text, {.dialect = dialect}).value();
  const Inference inference =
      Infer(sketch.graph, registry, std::move(sketch.question)).value();
  const absl::StatusOr<Cost> cost = CountCost(inference, registry);
  return cost.ok() ? summarise(*cost) : std::string(cost.status().message());
}

void ExpectMacs(Dialect dialect, Rows rows) {
  for (const auto& [text, expected] : rows)
    EXPECT_EQ(Count(text, Macs, dialect), expected) << text;
}

void ExpectParameters(Dialect dialect, Rows rows) {
  for (const auto& [text, expected] : rows)
    EXPECT_EQ(Count(text, Parameters, dialect), expected) << text;
}

// The convolutions have 5 by 7 positions, windows of 2 by 3, and 4 and 6
// channels, unless they say otherwise: 5040 for each image.
TEST(CostTest, TensorFlowOperators) {
  const std::string same = ", strides=[1,1,1,1], padding='SAME')";
  ExpectMacs(
      kTensorFlowDialect,
      {
          {"Conv2D(f32[b,5,7,4], f32[2,3,4,6]" + same, "5040*b"},
          {"Conv2D(f32[1,5,7,4], f32[2,3,2,6]" + same, "2520"},
          {"DepthwiseConv2dNative(f32[1,5,7,4], f32[2,3,4,2]" + same, "1680"},
          {"Conv2DBackpropInput({1,10,14,6}, f32[2,3,6,4], f32[1,5,7,4], "
           "strides=[1,2,2,1], padding='SAME')",
           "5040"},
          {"Conv2DBackpropFilter(f32[1,5,7,4], {2,3,4,6}, f32[1,5,7,6]" + same,
           "5040"},
          {"MatMul(f32[k,2], f32[k,3], transpose_a=true)", "6*k"},
          {"BatchMatMulV2(f32[b,1,2,3], f32[7,5,3], adj_y=true)", "210*b"},
          {"Einsum(f32[b,n,4], f32[b,n,4], equation='bid,bjd->bij')",
           "4*b*n*n"},
          {"Einsum(f32[2,3,11], f32[3,5], equation='ijx,jk->ik')", "30"},
          {"Einsum(f32[2], f32[3], equation='i,j->ij')", "0"},
          {"GRUBlockCell(f32[b,2], f32[b,3], f32[5,6], f32[5,3], f32[6], "
           "f32[3])",
           "45*b"},
          {"BlockLSTM(i64[]={2}, f32[9,b,2], f32[b,3], f32[b,3], f32[5,12], "
           "f32[3], f32[3], f32[3], f32[12])",
           "120*b"},
          {"Relu(BiasAdd(f32[b,3], f32[3]))", "0"},
      });
}

TEST(CostTest, TfLiteOperators) {
  const std::string same = ", stride_h=1, stride_w=1, padding='SAME')";
  ExpectMacs(
      kTfLiteDialect,
      {
          {"CONV_2D(f32[b,5,7,4], f32[6,2,3,4], f32[6]" + same, "5040*b"},
          {"DEPTHWISE_CONV_2D(f32[1,5,7,4], f32[1,2,3,8]" + same, "1680"},
          {"TRANSPOSE_CONV({1,10,14,6}, f32[6,2,3,4], f32[1,5,7,4], "
           "stride_h=2, stride_w=2, padding='SAME')",
           "5040"},
          {"FULLY_CONNECTED(f32[b,2,3], f32[5,6])", "30*b"},
          {"BATCH_MATMUL(f32[b,3,2], f32[3,5], adj_x=true)", "30*b"},
          {"UNIDIRECTIONAL_SEQUENCE_RNN(f32[1,t,2], f32[3,2], f32[3,3], "
           "f32[3], f32[1,3])",
           "15*t"},
      });
}

TEST(CostTest, StableHloOperators) {
  const std::string layout =
      ", input_batch_dimension=0, input_feature_dimension=2, "
      "input_spatial_dimensions=[1], kernel_spatial_dimensions=[0], "
      "kernel_input_feature_dimension=1, kernel_output_feature_dimension=2, "
      "output_batch_dimension=0, output_feature_dimension=2, "
      "output_spatial_dimensions=[1])";
  ExpectMacs(
      kHloDialect,
      {
          {"convolution(f32[b,7,4], f32[3,4,6]" + layout, "360*b"},
          {"convolution(f32[b,7,4], f32[3,4,6], lhs_dilation=[2], "
           "padding=[2,2]" +
               layout,
           "504*b"},
          {"dot_general(f32[b,2,3], f32[b,3,5], lhs_batching_dimensions=[0], "
           "rhs_batching_dimensions=[0], lhs_contracting_dimensions=[2], "
           "rhs_contracting_dimensions=[1])",
           "30*b"},
          // Transposed at a stride of 1, and the gradient of a transposed one.
          {"convolution(f32[1,1,4], f32[3,4,6], padding=[2,2]" + layout, "72"},
          {"convolution(f32[4,50,1], f32[100,1,6], lhs_dilation=[2], "
           "padding=[1,2]" +
               layout,
           "3600"},
          {"dot_general(f32[2], f32[3])", "0"},
          {"dot(f32[n], f32[n])", "n"},
      });
}

TEST(CostTest, OnnxOperators) {
  ExpectMacs(
      kOnnxDialect,
      {
          {"Conv(f32[b,4,6,9], f32[6,4,2,3])", "5040*b"},
          {"ConvTranspose(f32[1,4,5,7], f32[4,3,2,3], group=2, strides=[2,2])",
           "2520"},
          {"MatMul(f32[3], f32[b,3,5])", "15*b"},
          {"AffineGrid(f32[1,2,3], i64[4]={1,1,4,4})", "96"},
          {"Gemm(f32[k,2], f32[k,3], transA=1)", "6*k"},
          {"Einsum(f32[2,1], f32[7,3], equation='ij, jk')", "42"},
          {"Einsum(f32[2], f32[2], f32[2], equation='i,i,i')",
           "0; Einsum: its shapes do not decide its count"},
          {"LSTM(f32[t,b,2], f32[2,12,2], f32[2,12,3], hidden_size=3, "
           "direction='bidirectional')",
           "120*t*b"},
          {"y, k, v = Attention(f32[1,4,n,8], f32[1,2,n,8], f32[1,2,n,2], "
           "none, f32[1,2,p,8], f32[1,2,p,2]); y, k, v",
           "40*n*(n + p)"},
      });
}

TEST(CostTest, WhatIsUnknownIsListedAndNotCountedAsZero) {
  ExpectMacs(
      kTensorFlowDialect,
      {
          {"Mystery(MatMul(f32[2,3], f32[3,5]))",
           "30; Mystery: it has no rule"},
          {"MatMul(Mystery(), f32[3,5])",
           "0; Mystery: it has no rule; MatMul: a size that it uses is "
           "unknown"},
          {"Cholesky(f32[3,3])",
           "0; Cholesky: its count depends on the kernel's algorithm, or on "
           "data"},
          {"PyFunc(f32[3])", "0; PyFunc: it runs code that is not followed"},
          {"def f(x) { Call(MatMul(x, x), @f) } Call(f32[1,1], @f)",
           "16; Call: what it runs was not followed"},
          {"MatMul(f32[2,3], f32[4,5])",
           "the model cannot run with these inputs"},
      });
  Registry registry = BuiltinRegistry();
  registry.Add(kTensorFlowDialect, "Mine",
               [](Context& c) { c.Set(0, c.In(0)); });
  EXPECT_EQ(Count("Mine(f32[2])", Macs, kTensorFlowDialect, registry),
            "0; Mine: its rule gives only shapes");
}

TEST(CostTest, ASizeThatDataDecidesIsTakenAtItsBound) {
  ExpectMacs(
      kTensorFlowDialect,
      {{"MatMul(Cast(Where(bool[n]), out=f32), f32[1,5])", "at most 5*n"}});
}

TEST(CostTest, ALoopCountsItsTrips) {
  const auto loop = [](const char* limit, const char* step) {
    return absl::StrCat("def test(i, n, x) { Less(i, n) } ",
                        "def body(i, n, x) { AddV2(i, 1), n, ", step, " } ",
                        "i, n, x = While(0, ", limit,
                        ", f32[2,2], @test, @body, out=[i32,i32,f32]); x");
  };
  const char* square = "MatMul(x, x)";
  // The product's first operand has 2, 4, 6, ... rows.
  const char* growing = "ConcatV2(x, MatMul(x, x, transpose_a=true), 0)";
  ExpectMacs(
      kTensorFlowDialect,
      {
          {loop("10", square), "80"},
          {loop("0", square), "0"},
          {loop("i32[]={n}", square), "8*n"},
          {loop("i32[]", square),
           "0; MatMul: the number of its trips is unknown"},
          {loop("3", growing), "48"},
          {loop("i32[]={n}", growing), "4*n*n + 4*n"},
          {"def test(i, x) { Less(i, 100) } def body(i, x) { Mul(i, 2), "
           "MatMul(x, x) } i, x = While(1, f32[2,2], @test, @body, "
           "out=[i32,f32]); x",
           "56"},
          // The inner loop makes 0, 1, 2 and 3 trips.
          {"def test(i, n, x) { Less(i, n) } "
           "def inner(i, n, x) { AddV2(i, 1), n, MatMul(x, x) } "
           "def outer(i, n, x) { j, m, y = While(0, i, x, @test, @inner, "
           "out=[i32,i32,f32]); AddV2(i, 1), n, y } "
           "i, n, x = While(0, 4, f32[2,2], @test, @outer, out=[i32,i32,f32]); "
           "x",
           "48"},
          {"i = Merge(Enter(0), next_i); x = Merge(Enter(f32[2,2]), next_x); "
           "go = LoopCond(Less(i, Enter(i32[]={n}))); i_out, i_in = Switch(i, "
           "go); x_out, x_in = Switch(x, go); next_i = "
           "NextIteration(AddV2(i_in, "
           "Enter(1))); next_x = NextIteration(MatMul(x_in, x_in)); "
           "Exit(x_out)",
           "8*n"},
      });
}

TEST(CostTest, ARunMayTakeTheCostlierBranchOnEachTrip) {
  const auto loop = [](const char* otherwise) {
    return absl::StrCat(
        "def square(i) { x = Fill(Pack(AddV2(i, 1), 1), 0.5); "
        "y = MatMul(x, x, transpose_a=true); y } "
        "def other(i) { ",
        otherwise,
        " } def test(i, y) { Less(i, 4) } "
        "def body(i, y) { AddV2(i, 1), If(Less(i, 2), i, @other, @square, "
        "out=f32) } i, y = While(0, f32[1,1], @test, @body, out=[i32,f32]); y");
  };
  // The run makes 3 + 3 + 3 + 4, more than either branch's 12 or 10.
  ExpectMacs(kTensorFlowDialect,
             {{loop("x = Fill({3,1}, 0.5); MatMul(x, x, transpose_a=true)"),
               "at most 22"}});
}

TEST(CostTest, CallsAndBranches) {
  const std::string functions =
      "def one(x) { MatMul(x, x) } def two(x) { MatMul(MatMul(x, x), x) } ";
  ExpectMacs(
      kTensorFlowDialect,
      {
          {functions + "Call(Call(f32[2,2], @one), @one)", "16"},
          {functions + "If(bool[], f32[n,n], @one, @two)", "at most 2*n*n*n"},
          {functions + "If(bool[], f32[2,2], @one, @one)", "8"},
          {functions + "If(true, f32[2,2], @one, @two)", "8"},
          {"def f(x) { Relu(x), MatMul(x, x) } a, unused = Call(f32[2,2], @f); "
           "a",
           "0"},
          {"a, b = Switch(f32[2,2], bool[]); Merge(MatMul(a, a), b)",
           "at most 8"},
          {"a, b = Switch(f32[2,2], bool[]); x = Merge(a, b); MatMul(x, x)",
           "8"},
          {"a, b = Switch(f32[2,2], true); Merge(MatMul(a, a), b)", "0"},
      });
}

TEST(CostTest, AWeightCountsOnceWhereItMeetsAnActivation) {
  const std::string w = "w = f32[2,2]={1,2,3,4}; ";
  ExpectParameters(
      kTensorFlowDialect,
      {
          {w + "AddV2(MatMul(f32[b,2], Transpose(Identity(w), {1,0})), "
               "f32[2]={1,2})",
           "6; MatMul 4; AddV2 2"},
          {w + "MatMul(GatherV2(w, i32[n], 0), w)", "4; GatherV2 4"},
          {"def f(x, w) { MatMul(x, w) } " + w +
               "Call(Call(f32[b,2], w, @f), w, @f)",
           "4; MatMul 4"},
          {"v = VarHandleOp(dtype=f32, shape=<2,5>); unused = "
           "VarHandleOp(dtype=f32, shape=<9>, shared_name='u'); "
           "MatMul(f32[b,2], ReadVariableOp(v, dtype=f32))",
           "10; MatMul 10"},
          {w + "Relu(w)", "4; Relu 4"},
      });
}

TEST(CostTest, SizesScalarsAndScalesAreNoParameters) {
  ExpectParameters(
      kOnnxDialect,
      {
          {"Mul(Reshape(f32[4], i64[2]={2,2}), 0.5)", "0"},
          {"Mul(f32[4], f32[1]={2})", "0"},
          {"Add(f32[b,1], f32[1]={2})", "1; Add 1"},
          {"Gather(f32[4], i64[2]={0,1})", "0"},
          {"CastLike(f16[4], f32[2]={1,2})", "0"},
          {"Add(i64[1], Shape(f32[2]={1,2}))", "0"},
          {"Resize(f32[1,4], none, f32[2]={1,2})", "0"},
          {"Add(f32[2], DequantizeLinear(i32[2]={1,2}, f32[2]={1,2}, "
           "i32[2]={0,0}, axis=0))",
           "2; Add 2"},
      });
}

TEST(CostTest, RefusesARunThatIsTooLongToList) {
  std::string text = "def f0(x) { MatMul(x, x) }";
  for (int i = 1; i <= 40; ++i) {
    absl::StrAppend(&text, " def f", i, "(x) { Call(Call(x, @f", i - 1, "), @f",
                    i - 1, ") }");
  }
  EXPECT_THAT(Count(text + " Call(f32[1,1], @f40)", Macs),
              HasSubstr("too many calls"));
}

}  // namespace
}  // namespace tshape
