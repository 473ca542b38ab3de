#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "gtest/gtest.h"
#include "shape/analysis/resize/plan_rows.h"
#include "shape/formats/tflite/format.h"

namespace tshape::resize {
namespace {

void Check(const std::vector<Row>& rows) { CheckRows(tflite::kFormat, rows); }

TEST(PlannerTest, RegroupsAxes) {
  constexpr absl::string_view kWindows = "RESHAPE(f32[1,8,6], {1,2,4,6})";
  constexpr absl::string_view kBiased =
      "ADD(RESHAPE(f32[1,8,6], {1,2,4,6}), f32[4,1]={1.0,2.0})";
  Check({
      {"RESHAPE(f32[1,4,4,8], {1,32,4})",
       {{3, 5, 6, 8}},
       "RESHAPE[3,60,4] batch; [3,60,4]"},
      {"RESHAPE(f32[1,4,4,8], {1,-1,4})", {{1, 5, 6, 8}}, "[1,60,4]"},
      {"RESHAPE(f32[1,4,4,8], {1,-1,4})",
       {{2, 4, 4, 8}},
       "RESHAPE[2,-1,4] batch; [2,32,4]"},
      {"RESHAPE(f32[1,4,8], new_shape=[1,32])",
       {{2, 4, 8}},
       "RESHAPE[2,32] batch; [2,32]"},
      {"RESHAPE(TANH(RESHAPE(f32[8,8,8], {64,8})), {8,8,8})",
       {{3, 5, 8}},
       "RESHAPE[15,8]; RESHAPE[3,5,8] unmerge; [3,5,8]"},
      {"RESHAPE(f32[1,1,1,24], {1,6,4})",
       {{1, 2, 2, 24}},
       "RESHAPE[1,24,4]; [1,24,4]",
       {"growth=plain"}},
      {"RESHAPE(f32[1,1,1,9], {1,9})", {{1, 2, 2, 9}}, "refused: does not fit"},
      {kWindows,
       {{1, 16, 6}},
       "refused: reshape? outer [1,4,4,6] inner [1,2,8,6]."},
      {kWindows,
       {{1, 16, 6}},
       "RESHAPE[1,2,8,6] given; [1,2,8,6]",
       {"0:0:1=1,2,8,6"}},
      {kWindows, {{1, 9, 6}}, "refused: does not fit"},
      {kBiased, {{1, 16, 6}}, "RESHAPE[1,4,4,6] outer; [1,4,4,6]"},
      {kBiased,
       {{1, 10, 6}},
       "refused: RESHAPE its input goes from [1,8,6] to [1,10,6], which does "
       "not fit the grouping of [1,2,4,6]; choose other sizes. multiples of 4. "
       "near [1,8,6]. near [1,12,6]."},
  });
}

TEST(PlannerTest, KeepsTheRowsOfABatchApart) {
  Check({
      {"x = RESHAPE(f32[1,5,6], {1,5,6,1}); RESHAPE(SUB(x, MEAN(x, {0,2,3}, "
       "keep_dims=1)), {1,5,6})",
       {{3, 5, 6}},
       "RESHAPE[1,15,6,1] batch; RESHAPE[3,5,6] batch; [3,5,6]"},
      {"GATHER(RESHAPE(f32[1,7,4], {7,1,4}), 0)",
       {{3, 7, 4}},
       "RESHAPE[7,3,4] batch; RESHAPE[7,3,4] batch; [3,4]"},
      {"x = f32[1,5,6]; ADD(x, FULLY_CONNECTED(x, f32[6,6]={1.0,2.0}))",
       {{2, 7, 6}},
       "ADD[2,7,6] batch; [2,7,6]"},
      {"x = f32[1,4,4,6]; MUL(x, MEAN(x, {1,2}))",
       {{4, 4, 4, 6}},
       "MUL[4,1,1,6] batch; [4,4,4,6]"},
      {"x = RESHAPE(f32[1,4,4], {4,4}); RESHAPE(BATCH_MATMUL(x, x), {1,4,4})",
       {{2, 4, 4}},
       "RESHAPE[8,4] batch; BATCH_MATMUL[2,4,4] batch; BATCH_MATMUL[2,4,4] "
       "batch; RESHAPE[2,4,4] batch; [2,4,4]"},
      {"x = RESHAPE(f32[1,5,6], {5,2,3}); RESHAPE(CUMSUM(x, 0), {1,5,6})",
       {{3, 5, 6}},
       "RESHAPE[5,3,6] batch; RESHAPE[5,6,3] batch; RESHAPE[5,3,2,3] batch; "
       "RESHAPE[3,5,2,3] batch; RESHAPE[3,5,6] batch; [3,5,6]"},
      {"BATCH_MATMUL(f32[1,4,6], f32[1,4,2]={1.0,2.0,3.0,4.0,5.0,6.0,7.0,8.0}, "
       "adj_x=1)",
       {{3, 4, 6}},
       "BATCH_MATMUL[3,4,2] batch uniform; [3,6,2]"},
      {"BATCH_MATMUL(f32[1,4,6], f32[1,4,2], adj_x=1)",
       {{3, 4, 6}, {1, 4, 2}},
       "refused: its kernel would give wrong numbers"},
      {"BATCH_MATMUL(f32[1,6,4], f32[1,4,2])",
       {{3, 6, 4}, {1, 4, 2}},
       "[3,6,2]"},
      {"REDUCE_MAX(f32[1,4], {0,1})", {{2, 4}}, "warning: REDUCE_MAX; []"},
      {"SOFTMAX(RESHAPE(f32[1,4], {4}))", {{2, 4}}, "refused: mix the rows"},
      {"GATHER(f32[1,4], 0)",
       {{2, 4}},
       "refused: GATHER it would take some rows of the batch; keep a batch of "
       "1, and run the model once for each row."},
      {"CUMSUM(f32[1,4], 0)", {{2, 4}}, "refused: mix the rows"},
      {"PAD(f32[1,4], {{1,0},{0,0}})", {{2, 4}}, "refused: mix or drop rows"},
  });
}

TEST(PlannerTest, RefusesWhatDataPins) {
  Check({
      {"FULLY_CONNECTED(f32[1,4,2], f32[3,8]={1.0,2.0})",
       {{1, 8, 2}},
       "refused: FULLY_CONNECTED its input goes from [1,4,2] to [1,8,2], which "
       "makes rows of [16], but its weights take rows of [8]; --set "
       "0:0:1=@FILE.npy with [3,16]"},
      {"FULLY_CONNECTED(RESHAPE(f32[1,4,2], {-1,8}), f32[3,8]={1.0,2.0})",
       {{1, 8, 2}},
       "refused: FULLY_CONNECTED its input goes from [1,8] to [1,16], which "
       "makes rows of [16], but its weights take rows of [8]; --set "
       "0:1:1=@FILE.npy with [3,16]; else keep that size, or convert the model "
       "again from its source. cut 0:2."},
      {"CONV_2D(f32[1,4,4,3], f32[4,1,1,3]={1.0,2.0}, f32[4]={0.0}, "
       "padding='SAME', stride_h=1, stride_w=1)",
       {{1, 4, 4, 6}},
       "refused: its weights"},
      {"ADD(f32[1,4,2], f32[1,4,2]={1.0,2.0})",
       {{1, 1, 2}},
       "refused: is a constant"},
      {"ADD(f32[1,4], f32[1,4])", {{1, 4}, {1, 1}}, "refused: stays [1,4]"},
      {"MUL(SQRT(SUM(f32[1,8,2], {1})), 0.125)",
       {{1, 9, 2}},
       "refused: number? sized 1/n for n = 9, not 8 constant 0.125."},
      {"MUL(SUM(f32[1,8,2], {1}), 0.125)", {{2, 8, 2}}, "[2,2]"},
      {"MUL(SUM(f32[1,8,2], {1}), 0.3)",
       {{1, 9, 2}},
       "refused: sum? plain 9 lost."},
      {"SUM(MUL(f32[1,10,2], 0.1), {1})",
       {{1, 9, 2}},
       "refused: sum? plain 9 lost."},
      {"FLOOR_MOD(ARG_MAX(RESHAPE(f32[1,4,6], {1,24}), 1), 6)",
       {{1, 4, 7}},
       "refused: number? sized n for n = 7, not 6 constant 6."},
      {"x = f32[1,8,2]; DIV(BATCH_MATMUL(x, x, adj_x=1), 16.0)",
       {{1, 9, 2}},
       "refused: sum? plain 9 lost. number? sized n for n = 18, not 16 "
       "constant 16."},
      {"GATHER(f32[8,2], {0,3,7})", {{9, 2}}, "refused: its indices"},
      {"MYSTERY(f32[1,4])", {{2, 4}}, "refused: is not known"},
      {"ADD(ADD(f32[4], f32[4]={1.0,2.0}), f32[4]={2.0,1.0})",
       {{5}},
       "refused: from its source. ADD input 1"},
      {"TANH(f32[1,4])", {{4}}, "refused: the number of axes"},
  });
}

TEST(PlannerTest, FindsTheCountOfAMean) {
  constexpr absl::string_view kMerged =
      "FULLY_CONNECTED(SUM(f32[1,8,2], {1}), f32[3,2]={1.0,2.0})";
  constexpr absl::string_view kDividedFirst =
      "SUM(MUL(f32[1,2,4,3], 0.125), {1,2})";
  Check({
      {"MUL(SUM(f32[1,8,2], {1}), 0.125)", {{3, 9, 2}}, "MUL[9] mean; [3,2]"},
      {"MUL(SUM(f32[1,8,2], {1}), f32[1,2]={0.125,0.125})",
       {{3, 9, 2}},
       "MUL[9] mean; [3,2]"},
      {"DIV(SUM(f32[1,3,4], {1,2}), 12.0)", {{1, 5, 4}}, "DIV[20] mean; [1]"},
      {"MUL(SUM(f32[1,1025], {1}), 0.0009765625)",
       {{1, 9}},
       "refused: number? sized 1/(n - 1) for n = 9, not 1025 constant "
       "0.000976562."},
      {kDividedFirst,
       {{1, 3, 4, 3}},
       "refused: number? sized 1/n for n = 12, not 8 constant 0.125. sum? "
       "plain 12 lost."},
      {kDividedFirst, {{2, 2, 4, 5}}, "[2,5]"},
      {kMerged, {{1, 9, 2}}, "refused: sum? plain 9 lost."},
      {kMerged, {{1, 9, 2}}, "[1,3]", {"0:0:1=1"}},
      {kMerged, {{4, 8, 2}}, "[4,3]"},
      {"SUM(FULLY_CONNECTED(f32[8,2], f32[3,2]={1.0,2.0}), {0})",
       {{9, 2}},
       "refused: sum? plain 9 lost."},
      {"MUL(SUM(f32[1,8,2], {1}), f32[2]={1.0,2.0})",
       {{1, 9, 2}},
       "refused: sum? plain 9 lost."},
  });
}

TEST(PlannerTest, DoubtsWindowsThatASizeMayHaveDecided) {
  constexpr absl::string_view kPadded =
      "CONV_2D(PAD(f32[1,8,8,2], {{0,0},{0,1},{0,1},{0,0}}), "
      "f32[2,3,3,2]={1.0,2.0}, f32[2]={0.0}, padding='VALID', stride_h=2, "
      "stride_w=2)";
  constexpr absl::string_view kSame =
      "CONV_2D(f32[1,8,8,2], f32[2,3,3,2]={1.0,2.0}, f32[2]={0.0}, "
      "padding='SAME', stride_h=2, stride_w=2)";
  constexpr absl::string_view kHalves =
      "AVERAGE_POOL_2D(f32[1,8,8,2], filter_height=4, filter_width=4, "
      "stride_h=4, stride_w=4, padding='VALID')";
  Check({
      {kPadded, {{2, 12, 10, 2}}, "[2,6,5,2]"},
      {kPadded,
       {{1, 9, 8, 2}},
       "refused: pad? constant [0,1] same [1,1] ceil [0,0]. multiples of 2. "
       "near [1,8,8,2]. near [1,10,8,2]."},
      {kPadded, {{1, 9, 8, 2}}, "[1,4,4,2]", {"0:0:1=0,0,0,1,0,1,0,0"}},
      {kPadded,
       {{1, 9, 8, 2}},
       "PAD[0,0,1,1,0,1,0,0] given; [1,5,4,2]",
       {"0:0:1=0,0,1,1,0,1,0,0"}},
      {"MAX_POOL_2D(PAD(f32[1,8,8,2], {{0,0},{1,1},{1,1},{0,0}}), "
       "filter_height=3, filter_width=3, stride_h=2, stride_w=2, "
       "padding='VALID')",
       {{1, 9, 9, 2}},
       "[1,5,5,2]"},
      {"MAX_POOL_2D(PAD(f32[1,32,1,2], {{0,0},{0,3},{0,0},{0,0}}), "
       "filter_height=5, filter_width=1, stride_h=5, stride_w=1, "
       "padding='VALID')",
       {{1, 48, 1, 2}},
       "refused: pad? multiple [0,2], of 5 constant [0,3] target [0,-13]. "
       "pool? constant [5,5] bins [8,7] bins2 [7,7]."},
      {kSame, {{1, 10, 12, 2}}, "[1,5,6,2]"},
      {kSame,
       {{1, 9, 8, 2}},
       "refused: same? same [1,1] constant [0,1]. multiples of 2. near "
       "[1,8,8,2]. near [1,10,8,2]."},
      {kSame,
       {{1, 9, 8, 2}},
       "refused: same? same [1,1] constant [0,1]. multiples of 2. near "
       "[1,8,8,2]. near [1,10,8,2].",
       {},
       "a/Relu;a/Pad_1"},
      {kSame, {{1, 10, 8, 2}}, "[1,5,4,2]", {}, "a/Relu;a/Pad_1"},
      {kSame,
       {{1, 9, 8, 2}},
       "CONV_2D[1,1,0,1] same; [1,5,4,2]",
       {},
       "Pad/Conv2D"},
      {kSame,
       {{1, 9, 8, 2}},
       "CONV_2D[0,1,0,1] given; [1,4,4,2]",
       {"0:0:padding=0,1,0,1"},
       "Pad"},
      {kSame,
       {{1, 9, 8, 2}},
       "CONV_2D[1,1,0,1] given; [1,5,4,2]",
       {"0:0:padding=1,1,0,1"},
       "Pad"},
      {kSame,
       {{1, 9, 8, 2}},
       "INVALID_ARGUMENT: setting '0:0:padding=1': it takes a top, bottom, "
       "left and right, none negative",
       {"0:0:padding=1"}},
      {kHalves, {{3, 8, 8, 2}}, "[3,2,2,2]"},
      {kHalves, {{1, 12, 8, 2}}, "refused: pool? constant [4,4] bins [6,6]."},
      {kHalves, {{1, 12, 8, 2}}, "[1,3,2,2]", {"0:0:filter_height=4"}},
  });
}

TEST(PlannerTest, FollowsNeighbours) {
  Check({
      {"RESIZE_BILINEAR(f32[1,4,4,2], {8,8})",
       {{1, 5, 3, 2}},
       "refused: resize? constant 8 scale 10."},
      {"RESIZE_BILINEAR(f32[1,4,4,2], {8,8})",
       {{1, 5, 3, 2}},
       "RESIZE_BILINEAR[10,6] scale; [1,10,6,2]",
       {},
       "up_sampling2d/resize"},
      {"RESIZE_BILINEAR(MEAN(f32[1,9,9,2], {1,2}, keep_dims=1), {9,9})",
       {{1, 5, 7, 2}},
       "RESIZE_BILINEAR[5,7] follow; [1,5,7,2]"},
      {"RESIZE_BILINEAR(f32[1,9,9,2], {6,6})",
       {{1, 12, 9, 2}},
       "refused: resize? constant 6 share 8. few, such as 10. near "
       "[1,10,9,2]."},
      {"ADD(RESIZE_BILINEAR(f32[1,9,9,2], {6,6}), f32[6,6,2]={1.0,2.0})",
       {{1, 12, 15, 2}},
       "refused: resize? constant 6 share 8."},
      {"t = TILE(f32[1,1], {1,6}); ADD(t, CONCATENATION(f32[1,4], "
       "f32[1,2]={1.0,2.0}, axis=1))",
       {{1, 1}, {1, 7}},
       "TILE[1,9] follow; [1,9]"},
      {"x = f32[1,4,2]; CONCATENATION(x, FILL({1,4,1}, 1.0), axis=2)",
       {{3, 5, 2}},
       "FILL[3,5,1] batch follow; [3,5,3]"},
      {"CONCATENATION(DEQUANTIZE(f32[1,1,2]={1.0,2.0}), f32[1,4,2], axis=1)",
       {{3, 4, 2}},
       "CONCATENATION[3,1,2] batch uniform; [3,5,2]"},
      {"TRANSPOSE_CONV({1,9,9,2}, f32[2,3,3,2]={1.0,2.0}, f32[1,4,4,2], "
       "padding='VALID', stride_h=2, stride_w=2)",
       {{2, 5, 4, 2}},
       "TRANSPOSE_CONV[2,11,9,2] batch scale; [2,11,9,2]"},
  });
}

TEST(PlannerTest, MovesWindowsAndBounds) {
  Check({
      {"AVERAGE_POOL_2D(f32[1,7,7,2], filter_height=7, filter_width=7, "
       "stride_h=1, stride_w=1, padding='VALID')",
       {{1, 9, 7, 2}},
       "refused: pool? full [9,1] constant [7,1]."},
      {"MAX_POOL_2D(f32[1,2,2,2], filter_height=2, filter_width=2, stride_h=2, "
       "stride_w=2, padding='VALID')",
       {{1, 4, 4, 2}},
       "refused: pool? constant [2,2] full [4,4]. growth? plain 2 lost."},
      {"SLICE(f32[1,8,4], {0,1,0}, {1,7,2})",
       {{2, 11, 4}},
       "SLICE[2,10,2] full; [2,10,2]"},
      {"SLICE(f32[8], {0}, {6})",
       {{11}},
       "refused: slice? multiple [0,9], of 3 constant [0,6] share [0,8]."},
      {"x = f32[8]; ADD(SLICE(x, {0}, {6}), SLICE(x, {2}, {6}))",
       {{11}},
       "refused: slice? multiple [0,9], of 3 constant [0,6] share [0,8]."},
      {"x = f32[32]; CONCATENATION(SLICE(x, {30}, {2}), SLICE(x, {0}, {30}), "
       "axis=0)",
       {{41}},
       "SLICE[39] tail; SLICE[39] margins; [41]"},
      {"a, b = SPLIT_V(CONCATENATION(f32[4], f32[4], axis=0), {4,4}, 0, "
       "num_splits=2); a, b",
       {{3}, {7}},
       "SPLIT_V[3,7] unmerge; [3][7]"},
      {"STRIDED_SLICE(f32[8,2], {7}, {8}, {1}, shrink_axis_mask=1)",
       {{9, 2}},
       "STRIDED_SLICE[8] tail; STRIDED_SLICE[9] tail; [2]"},
      {"STRIDED_SLICE(f32[8,2], {-1}, {0}, {1}, shrink_axis_mask=1)",
       {{9, 2}},
       "[2]"},
      {"a, b = SPLIT_V(f32[6], {2,4}, 0, num_splits=2); FULLY_CONNECTED(a, "
       "f32[2,2]={1.0,2.0}), b",
       {{9}},
       "SPLIT_V[2,7] mixed; [1,2][7]"},
      {"BATCH_TO_SPACE_ND(SPACE_TO_BATCH_ND(f32[1,5,2], {3}, {{0,1}}), {3}, "
       "{{0,1}})",
       {{2, 7, 2}},
       "SPACE_TO_BATCH_ND[0,2] blocks; BATCH_TO_SPACE_ND[0,2] blocks; [2,7,2]"},
  });
}

TEST(PlannerTest, RepairsControlFlow) {
  Check({
      {"def test(i, h, x) { LESS(i, 7) } def body(i, h, x) { ADD(i, 1), ADD(h, "
       "GATHER(x, i, axis=1)), x } "
       "n, last, y = While(0, f32[1,4]={0.0}, f32[1,7,4], @test, @body); last",
       {{3, 9, 4}},
       "While[3,4] batch follow uniform; LESS[9] trips; [3,4]"},
      {"def test(i, h, x) { LESS(i, 6) } def body(i, h, x) { ADD(i, 1), ADD(h, "
       "GATHER(x, i, axis=1)), x } "
       "n, last, y = While(0, f32[1,4]={0.0}, f32[1,7,4], @test, @body); last",
       {{1, 9, 4}},
       "refused: no such bound"},
      {"def a(x) { RESHAPE(x, {1,6}) } def b(x) { RESHAPE(NEG(x), {1,6}) } "
       "If(bool[], f32[1,2,3], @a, @b)",
       {{}, {2, 2, 3}},
       "RESHAPE[2,6] batch; RESHAPE[2,6] batch; [2,6]"},
      {"def flat(x) { RESHAPE(x, {1,6}) } Call(f32[1,2,3], @flat), "
       "Call(f32[1,2,3], @flat)",
       {{2, 2, 3}, {1, 2, 3}},
       "refused: several places"},
  });
}

TEST(PlannerTest, FoldsWhatIsComputedFromShapes) {
  Check(
      {{"x = f32[?,?]; RESHAPE(x, REVERSE_V2(SHAPE(x, out=i32), {0}, out=i32))",
        {{2, 5}},
        "RESHAPE[5,2]; [5,2]"},
       {"RESHAPE(f32[2,3], SHAPE(f32[3,2], out=i32))",
        {{2, 3}, {3, 2}},
        "[3,2]"}});
}

TEST(PlannerTest, ContinuesDataOnRequest) {
  constexpr absl::string_view kGrid = "ADD(f32[1,4], f32[4]={0.5,1.5,2.5,3.5})";
  constexpr absl::string_view kFrames =
      "GATHER(f32[5,2], i32[2,3]={0,1,2,2,3,4})";
  Check({
      {kGrid,
       {{1, 6}},
       "refused: ADD input 1 is a constant [4] with data for each place, and "
       "would have to be [6]; --set data=continue (data goes on with the same "
       "step), or --set data=spread (data keeps its ends, and the step "
       "changes), or --set 0:0:1=@FILE.npy with [6]"},
      {kGrid,
       {{1, 6}},
       "refused: ADD input 1 is a constant [4] with data for each place, and "
       "would have to be [6]; --set data=continue (data goes on with the same "
       "step), or --set data=spread (data keeps its ends, and the step "
       "changes), or --set 0:0:1=@FILE.npy with [6]",
       {"guess"}},
      {kGrid, {{1, 6}}, "ADD[6] continue; [1,6]", {"data=continue"}},
      {kGrid,
       {{1, 6}},
       "refused: ADD input 1 is a constant [4] with data for each place, and "
       "would have to be [6]; --set data=continue (data goes on with the same "
       "step), or --set data=spread (data keeps its ends, and the step "
       "changes), or --set 0:0:1=@FILE.npy with [6]",
       {"data=cut"}},
      {kGrid, {{1, 3}}, "ADD[3] cut; [1,3]", {"data=cut"}},
      {kGrid,
       {{1, n}},
       "refused: ADD input 1 is a constant [4] with data for each place, and "
       "would have to be [n]; with integers for the sizes, --set data=continue "
       "(data goes on with the same step), or --set data=spread (data keeps "
       "its ends, and the step changes), or --set 0:0:1=@FILE.npy with [n]",
       {"data=continue"}},
      {"ADD(f32[1,4], f32[4]={0.5,1.5,2.5,9.0})",
       {{1, 6}},
       "refused: ADD input 1 is a constant [4] with data for each place, and "
       "would have to be [6]; --set 0:0:1=@FILE.npy with [6]",
       {"data=continue"}},
      {kFrames,
       {{10, 2}},
       "refused: GATHER its input goes from [5,2] to [10,2], but its indices "
       "were made for the old size; --set data=continue (data goes on with the "
       "same step), or --set 0:0:1=@FILE.npy with [4,3]"},
      {kFrames, {{10, 2}}, "GATHER[4,3] continue; [4,3,2]", {"data=continue"}},
      {"TANH(ADD(NEG(ABS(EXP(f32[1,4]))), f32[4]={0.5,1.5,2.5,9.0}))",
       {{1, 6}},
       "refused: ADD input 1 is a constant [4] with data for each place, and "
       "would have to be [6]; --set 0:3:1=@FILE.npy with [6]; else keep that "
       "size, or convert the model again from its source. cut 0:3."},
  });
}

TEST(PlannerTest, LeavesSizesOpen) {
  Check({
      {"RESHAPE(f32[1,4,4,8], {1,32,4})",
       {{1, h, w, 8}},
       "RESHAPE[1,-1,4]; [1,2*h*w,4]"},
      {"RESHAPE(f32[1,4,4,8], {1,32,4})",
       {{n, h, w, 8}},
       "RESHAPE[-1,2*h*w,4] batch; [n,2*h*w,4]"},
      {"RESHAPE(f32[1,4,8], new_shape=[1,4,2,4])",
       {{n, h, 8}},
       "RESHAPE[-1,h,2,4] batch; [n,h,2,4]"},
      {"SLICE(f32[1,8,4], {0,1,0}, {1,7,2})",
       {{n, h, 4}},
       "SLICE[-1,-1,2] full; [n,h - 1,2] if h >= 2"},
      {"STRIDED_SLICE(f32[16], {1}, {15}, {1})",
       {{h}},
       "STRIDED_SLICE[-1] margins; [h - 2] if h >= 3",
       {"slice=margins"}},
      {"MUL(SUM(f32[1,8,2], {1}), 0.125)", {{1, h, 2}}, "MUL[h] mean; [1,2]"},
      {"CONCATENATION(f32[1,1,2]={1.0,2.0}, f32[1,4,2], axis=1)",
       {{n, h, 2}},
       "CONCATENATION[n,1,2] batch uniform; [n,h + 1,2]"},
      {"RESHAPE(AVERAGE_POOL_2D(f32[1,7,7,2], filter_height=7, filter_width=7, "
       "stride_h=1, stride_w=1, padding='VALID'), {1,2})",
       {{1, h, w, 2}},
       "AVERAGE_POOL_2D[1,2] full; [1,2]"},
      {"x = f32[1,8,8,2]; ADD(x, RESIZE_BILINEAR(MAX_POOL_2D(x, "
       "filter_height=2, filter_width=2, stride_h=2, stride_w=2, "
       "padding='VALID'), {8,8}))",
       {{n, h, 8, 2}},
       "RESIZE_BILINEAR[2*(h//2),8] scale; [n,h,8,2] if h % 2 == 0"},
      {"ADD(f32[1,4], f32[1,4])", {{1, h}, {1, w}}, "[1,h] if h == w"},
      {"x = f32[4,4]; ADD(x, TRANSPOSE(x, {1,0}))",
       {{h, w}},
       "refused: ADD input 0 goes from [4,4] to [h,w], but input 1 goes from "
       "[4,4] to [w,h]; choose sizes at which they agree, and give axes that "
       "go together the same size. cut 0:3."},
      {"x = f32[4,4]; ADD(x, TRANSPOSE(x, {1,0}))", {{h, h}}, "[h,h]"},
      {"FULLY_CONNECTED(f32[1,4,2], f32[3,8]={1.0,2.0})",
       {{1, h, 2}},
       "refused: FULLY_CONNECTED its input goes from [1,4,2] to [1,h,2], which "
       "makes rows of [2*h], but its weights take rows of [8]; --set "
       "0:0:1=@FILE.npy with [3,2*h]"},
      {"RESHAPE(f32[?,4,2], {-1,8})",
       {{n, 6, 2}},
       "RESHAPE[-1,12] batch; [n,12]"},
      {"RESHAPE(f32[4,?,2], {-1,8})",
       {{6, n, 2}},
       "refused: RESHAPE its input goes from [4,n,2] to [6,n,2], and it "
       "regroups a size that changes with one that is open; give the open "
       "sizes integers."},
  });
}

TEST(PlannerTest, TakesInputsThatGoTogether) {
  std::string many = "CONCATENATION(";
  for (int i = 0; i < 450; ++i) absl::StrAppend(&many, "TANH(f32[1,3]), ");
  absl::StrAppend(&many, "axis=1)");
  Check({
      {"ADD(f32[1,4], SLICE(f32[1,16], {0,0}, {1,4}))",
       {{1, 4}, {1, 20}},
       "[1,4]"},
      {"ADD(f32[1,7], PAD(f32[1,5], {{0,0},{1,1}}))",
       {{1, 11}, {1, 9}},
       "[1,11]",
       {"pad=constant"}},
      {many, std::vector<Sizes>(450, {1, 5}), "[1,2250]"},
      {"x = UNPACK(f32[1,1,4], axis=0, num=1); PACK(TANH(x), axis=0, "
       "values_count=1)",
       {{3, 1, 4}},
       "UNPACK[1,3,4] batch; PACK[1] batch; [3,1,4]"},
      {"x = i32[1,1]; SELECT(LESS(x, 0), NEG(x), x, stored=<1,1>)",
       {{3, 1}},
       "[3,1]"},
  });
}

}  // namespace
}  // namespace tshape::resize
