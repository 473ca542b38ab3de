#include <vector>

#include "absl/strings/string_view.h"
#include "gtest/gtest.h"
#include "shape/analysis/resize/plan_rows.h"
#include "shape/formats/onnx/format.h"

namespace tshape::resize {
namespace {

void Check(const std::vector<Row>& rows) { CheckRows(onnx::kFormat, rows); }

TEST(OnnxPlannerTest, WritesTheTargetsOfReshapes) {
  constexpr absl::string_view kHeads =
      "Reshape(f32[1,10,12], i64[4]={1,10,3,4}, allowzero=1)";
  Check({
      {kHeads, {{2, 7, 12}}, "Reshape[2,7,3,4] batch; [2,7,3,4]"},
      {kHeads, {{n, h, 12}}, "Reshape[0,0,3,4] batch; [n,h,3,4]"},
      {"Reshape(f32[1,12,5,5], i64[3]={0,4,-1})", {{3, 12, 6, 7}}, "[3,4,126]"},
      {"Reshape(f32[1,12,5,5], i64[3]={1,12,25})",
       {{n, 12, h, w}},
       "Reshape[0,12,-1] batch; [n,12,h*w]"},
      {"Reshape(Flatten(f32[1,6,5], axis=2), i64[3]={1,6,5})",
       {{2, 7, 5}},
       "Reshape[2,7,5] batch; [2,7,5]"},
      {"Gemm(Flatten(f32[1,6,5]), f32[30,2]={1.0,2.0})",
       {{1, 7, 5}},
       "refused: would have to be [35,2]"},
      // Half of the target is computed.
      {"x = f32[1,6,5]; Reshape(x, Concat(Slice(Shape(x), i64[1]={0}, "
       "i64[1]={1}), i64[1]={30}, axis=0))",
       {{2, 7, 5}},
       "Reshape[2,35] batch; [2,35]"},
      // The file has left the batch open.
      {"Reshape(f32[b,6,5,5], i64[3]={0,6,25})",
       {{n, 6, 7, 3}},
       "Reshape[0,6,21] batch; [n,6,21]"},
      {"Reshape(f32[b,6,5], i64[2]={1,30})",
       {{4, 6, 5}},
       "Reshape[4,30] batch; [4,30]"},
      {"Reshape(f32[1,s,12], i64[4]={1,-1,3,4})",
       {{2, h, 12}},
       "Reshape[2,-1,3,4] batch; [2,h,3,4]"},
  });
}

TEST(OnnxPlannerTest, FindsTheBatchBehindTheSteps) {
  constexpr absl::string_view kLstm =
      "LSTM(f32[9,1,5], f32[1,24,5]={1.0,2.0}, f32[1,24,6]={1.0,2.0}, none, "
      "none, f32[1,1,6]={0.0}, hidden_size=6)";
  Check({
      {kLstm, {{11, 4, 5}}, "LSTM[1,4,6] batch uniform; [11,1,4,6]"},
      {"GRU(Transpose(f32[1,9,5], perm=[1,0,2]), f32[2,18,5]={1.0,2.0}, "
       "f32[2,18,6]={1.0,2.0}, none, none, f32[2,1,6], hidden_size=6, "
       "direction='bidirectional')",
       {{4, 9, 5}, {2, 4, 6}},
       "[9,2,4,6]"},
      {"RNN(f32[9,1,5], f32[1,6,5]={1.0,2.0}, f32[1,6,6]={1.0,2.0}, none, {9}, "
       "hidden_size=6)",
       {{11, 1, 5}},
       "refused: its lengths are constants"},
      // Nothing runs along the first axis, so the second may be one step.
      {"Relu(f32[2,1,8])", {{2, 4, 8}}, "refused: growth?"},
  });
}

TEST(OnnxPlannerTest, KeepsAnEvenPaddingAndDoubtsAnUnevenOne) {
  constexpr absl::string_view kEven =
      "Conv(f32[1,3,33,33], f32[4,3,3,3]={1.0,2.0}, strides=[2,2], "
      "pads=[1,1,1,1])";
  constexpr absl::string_view kUneven =
      "Conv(f32[1,3,32,32], f32[4,3,3,3]={1.0,2.0}, strides=[2,2], "
      "pads=[0,0,1,1])";
  constexpr absl::string_view kGlobal =
      "Gemm(Flatten(AveragePool(f32[1,4,7,7], kernel_shape=[7,7])), "
      "f32[4,2]={1.0,2.0})";
  Check({
      {kEven, {{2, 3, 40, 21}}, "[2,4,20,11]"},
      {kEven,
       {{2, 3, 40, 21}},
       "refused: pad? same [0,1] constant [1,1]",
       {},
       "model/conv/Conv2D:0"},
      {kUneven, {{1, 3, 48, 24}}, "[1,4,24,12]"},
      {kUneven, {{1, 3, 37, 32}}, "refused: pad? same [1,1] constant [0,1]"},
      {kUneven,
       {{1, 3, 37, 32}},
       "Conv[1,0,1,1] same; [1,4,19,16]",
       {"pad=same"}},
      {kUneven, {{1, 3, h, 32}}, "refused: pad?"},
      {"MaxPool(f32[1,3,8,8], kernel_shape=[2,2], strides=[2,2], ceil_mode=1)",
       {{1, 3, 9, 12}},
       "[1,3,5,6]"},
      {kGlobal, {{1, 4, 15, 20}}, "AveragePool[15,20] full; [1,2]"},
      {kGlobal, {{1, 4, h, w}}, "AveragePool[2,3] full; [1,2]"},
      {"Pad(f32[1,3,24,24], i64[2]={0,8}, none, i64[1]={-1})",
       {{1, 3, 24, 20}},
       "Pad[0,12] target; [1,3,24,32]",
       {"pad=target"}},
  });
}

TEST(OnnxPlannerTest, ResamplesAndRepeats) {
  Check({
      {"x = f32[1,3,32,32]; Resize(MaxPool(x, kernel_shape=[2,2], "
       "strides=[2,2]), none, none, i64[4]={1,3,32,32})",
       {{2, 3, 45, 20}},
       "Resize[2,3,45,20] batch follow; [2,3,45,20]",
       {"resize=follow"}},
      {"Resize(f32[1,3,8,8], none, {1.0,1.0,2.0,2.0})",
       {{2, 3, 5, 7}},
       "[2,3,10,14]"},
      {"Resize(f32[1,3,7,7], none, {1.0,1.0,4.714286,4.714286})",
       {{1, 3, 9, 9}},
       "refused: number?"},
      {"Concat(Expand(f32[1,1,6]={1.0,2.0}, i64[3]={1,1,1}), f32[1,4,6], "
       "axis=1)",
       {{3, 5, 6}},
       "Expand[3,1,1] batch; [3,6,6]"},
      {"Expand(f32[1,1,7], i64[3]={1,2,1})", {{3, 1, 9}}, "[3,2,9]"},
      {"Add(f32[1,7], Cast(Range(0, 7, 1), to=1))",
       {{1, 9}},
       "Range[9] follow; [1,9]"},
      {"Attention(f32[1,2,8,4], f32[1,2,8,4], f32[1,2,8,4])",
       {{3, 2, 5, 4}, {3, 2, 5, 4}, {3, 2, 5, 4}},
       "[3,2,5,4]"},
      {"GridSample(f32[1,3,8,8], f32[1,8,8,2]={1.0,2.0})",
       {{1, 3, 9, 9}},
       "refused: is a constant [1,8,8,2]"},
  });
}

TEST(OnnxPlannerTest, SlicesAndLooksUp) {
  Check({
      {"Slice(f32[1,3,14,14], i64[1]={1}, i64[1]={13}, i64[1]={-1})",
       {{1, 3, 14, 20}},
       "Slice[19] margins; [1,3,14,18]",
       {"slice=margins"}},
      {"Slice(f32[1,3,14,14], starts=[1], ends=[13], axes=[3], opset=9)",
       {{1, 3, 14, 20}},
       "Slice[19] margins; [1,3,14,18]",
       {"slice=margins"}},
      // PyTorch's roll ends at the number of elements.
      {"Slice(f32[1,1,24,24], i64[1]={22}, i64[1]={576}, i64[1]={2})",
       {{1, 1, 40, 24}},
       "Slice[38] tail; Slice[40] tail; [1,1,2,24]"},
      {"GatherND(f32[1,3], i64[1,1,3,2]={0,0,0,1,0,2})",
       {{4, 3}},
       "GatherND[4,1,3] batch; [4,1,3]"},
      {"GatherND(f32[1,3], i64[1,1,3,2]={0,0,0,2,0,1})",
       {{4, 3}},
       "refused: across the rows"},
      {"GatherElements(f32[1,5,4], i64[1,5,2]={0,1}, axis=2)",
       {{1, 7, 4}},
       "refused: would have to be [1,7,2]"},
      // No size changes, so even an operator that takes no other may stay.
      {"x = f32[b,4]; ScatterElements(ConstantOfShape(Shape(x)), i64[1,1]={0}, "
       "f32[1,1])",
       {{3, 4}, {1, 1}},
       "ConstantOfShape[3,4]; [3,4]"},
      {"Add(f32[2,3], f32[2], broadcast=1, axis=0, opset=6)",
       {{2, 5}, {2}},
       "refused: is not known"},
  });
}

TEST(OnnxPlannerTest, LeavesNoOldSizeInAnOperatorThatItCannotRepair) {
  Check({
      {"GridSample(f32[1,3,12,20], AffineGrid(f32[1,2,3], i64[4]={1,3,12,20}))",
       {{1, 3, 18, 20}, {1, 2, 3}},
       "refused: holds 12"},
      {"GridSample(f32[1,3,12,20], f32[1,12,20,2])",
       {{1, 3, 18, 20}, {1, 12, 20, 2}},
       "refused: resize?"},
      {"Add(f32[1,8], RandomNormal(shape=[1,8]))",
       {{4, 8}},
       "refused: share its result"},
      {"Pad(f32[1,20], i64[4]={0,0,0,-4})", {{1, 28}}, "refused: pad?"},
      {"Relu(f32[1,12]), i64[2]={1,7}", {{3, 12}}, "refused: is a constant"},
  });
}

TEST(OnnxPlannerTest, CountsWhatASumRunsOver) {
  Check({
      {"x = f32[1,3,12,20]; Div(Einsum(x, x, equation='bchw,bdhw->bcd'), "
       "240.0)",
       {{1, 3, 18, 28}},
       "refused: number?"},
      {"x = f32[1,3,12]; Einsum(x, x, equation='...i,...j->...ij')",
       {{2, 3, 18}},
       "[2,3,18,18]"},
      {"Einsum(f32[1,23,4], f32[4,2]={1.0,2.0}, equation='btc,cd->bd')",
       {{1, 30, 4}},
       "refused: sum?"},
      {"def f(x, k) { MatMul(ReduceSum(x, i64[1]={1}), k) } Call(f32[1,23,4], "
       "f32[4,2]={1.0,2.0}, @f)",
       {{1, 30, 4}},
       "refused: sum?"},
      {"def f() { Identity(22.0) } Div(f32[1,23], Call(@f))",
       {{1, 30}},
       "refused: number?"},
      {"MatMul(ReduceL1(f32[1,23,4], i64[1]={1}), f32[4,2]={1.0,2.0})",
       {{1, 30, 4}},
       "refused: sum?"},
      {"def f(s, k) { Div(s, k) } Call(ReduceSum(f32[1,12,20]), 240.0, @f)",
       {{1, 18, 28}},
       "refused: number?"},
  });
}

TEST(OnnxPlannerTest, FindsSizesInNumbers) {
  Check({
      {"Div(ReduceSum(f32[1,23,4], i64[1]={1}), 23.0)",
       {{1, 30, 4}},
       "Div[30] mean; [1,1,4]"},
      {"Div(f32[1,23,4], Sqrt(Cast(23, to=1)))",
       {{1, 30, 4}},
       "refused: number? sized sqrt(n)"},
      {"Mul(f32[1,23,4], DequantizeLinear(i8[]={44}, 0.5))",
       {{1, 30, 4}},
       "refused: number? sized n - 1"},
      {"Mul(f32[1,23,4], DequantizeLinear(i8[]={23}, 0.5))",
       {{1, 30, 4}},
       "refused: number? sized n/2"},
      {"Trilu(f32[1,23,23], 22)", {{1, 30, 30}}, "refused: number?"},
      {"Mul(f32[1,23], Expand(22.0, i64[2]={1,23}))",
       {{1, 30}},
       "refused: number?"},
      {"Clip(f32[1,23,4], max=22.0, opset=6)",
       {{1, 30, 4}},
       "refused: number?"},
  });
}

}  // namespace
}  // namespace tshape::resize
