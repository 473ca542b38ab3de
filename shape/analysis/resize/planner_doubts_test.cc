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

constexpr absl::string_view kConvolve =
    ", f32[2,3,3,2]={1.0,2.0}, f32[2]={0.0}, ";

TEST(PlannerTest, AsksOnceAboutLikeNodesAndNamesClearSizes) {
  const std::string once =
      absl::StrCat("CONV_2D(f32[1,16,16,2]", kConvolve,
                   "padding='SAME', stride_h=2, stride_w=2)");
  const std::string twice = absl::StrCat(
      "CONV_2D(", once, kConvolve, "padding='SAME', stride_h=2, stride_w=2)");
  const std::string upsampled =
      absl::StrCat("RESIZE_BILINEAR(", twice, ", {16,16})");
  Check({
      {twice, {{3, 32, 20, 2}}, "[3,8,5,2]"},
      {twice,
       {{1, 21, 16, 2}},
       "refused: 2 same? same [1,1] constant [0,1]. multiples of 4. near "
       "[1,20,16,2]. near [1,24,16,2]."},
      {twice,
       {{1, 21, 16, 2}},
       "2 same? same [1,1] constant [0,1]. CONV_2D[1,1,0,1] same; "
       "CONV_2D[1,1,0,1] same; [1,6,4,2]",
       {"guess"}},
      {twice,
       {{1, 21, 16, 2}},
       "CONV_2D[0,1,0,1] constant; [1,5,4,2]",
       {"same=constant"}},
      {twice,
       {{1, 21, 16, 2}},
       "CONV_2D[0,1,0,1] constant; [1,5,4,2]",
       {"0:0=constant"}},
      {twice,
       {{1, 21, 16, 2}},
       "CONV_2D[1,1,0,1] same; CONV_2D[1,1,0,1] same; [1,6,4,2]",
       {"0:0,0:1=same"}},
      {twice, {{1, 20, 16, 2}}, "warning: ; [1,5,4,2]", {"resize=scale"}},
      {twice,
       {{1, 20, 16, 2}},
       "INVALID_ARGUMENT: setting 'same=sane': 'sane' is the name of no "
       "reading",
       {"same=sane"}},
      {upsampled,
       {{1, 18, 16, 2}},
       "refused: resize? follow 18 scale 20. multiples of 4. near [1,16,16,2]. "
       "near [1,20,16,2].",
       {"same=same"}},
      {upsampled,
       {{1, 18, 16, 2}},
       "CONV_2D[1,1,0,1] same; RESIZE_BILINEAR[18,16] follow; [1,18,16,2]",
       {"same=same", "resize=follow"}},
      // A guess does not bend a pool to suit the weights.
      {"FULLY_CONNECTED(AVERAGE_POOL_2D(f32[1,8,8,1], filter_height=4, "
       "filter_width=4, stride_h=4, stride_w=4, padding='VALID'), "
       "f32[3,4]={1.0,2.0})",
       {{1, 16, 16, 1}},
       "refused: FULLY_CONNECTED its input goes from [1,2,2,1] to [1,4,4,1], "
       "which makes rows of [16], but its weights take rows of [4]; --set "
       "0:1:1=@FILE.npy with [3,16]; else keep that size, or convert the model "
       "again from its source. pool? constant [4,4] bins [8,8]. cut 0:1.",
       {"guess"}},
  });
}

TEST(PlannerTest, DoubtsWhatAConverterDrops) {
  const std::string global =
      absl::StrCat("CONV_2D(f32[1,3,3,2]", kConvolve,
                   "padding='VALID', stride_h=2, stride_w=2)");
  constexpr absl::string_view kPool =
      "MAX_POOL_2D(f32[1,8,8,2], filter_height=2, filter_width=2, stride_h=2, "
      "stride_w=2, padding='VALID')";
  Check({
      {"SOFTMAX(f32[1,1,8])", {{1, 4, 8}}, "refused: growth? plain 4 lost."},
      {"SOFTMAX(f32[1,1,8])", {{1, 4, 8}}, "[1,4,8]", {"growth=plain"}},
      {"SOFTMAX(f32[1,1,8])", {{4, 1, 8}}, "[4,1,8]"},
      {global, {{1, 4, 3, 2}}, "refused: growth? plain 4 lost."},
      {kPool,
       {{1, 9, 8, 2}},
       "refused: remainder? plain 1 lost. multiples of 2. near [1,8,8,2]. near "
       "[1,10,8,2]."},
      {kPool, {{1, 9, 8, 2}}, "[1,4,4,2]", {}, "model/max_pooling2d/MaxPool"},
      {"DEPTH_TO_SPACE(STRIDED_SLICE(f32[1,8,8,4], {0,0,0,0}, {0,0,0,0}, "
       "{1,2,2,1}, begin_mask=15, end_mask=15), block_size=2)",
       {{1, 9, 8, 4}},
       "refused: remainder? plain 1 lost. multiples of 2. near [1,8,8,4]. near "
       "[1,10,8,4]."},
      {"x = f32[1,8,4]; v = FULLY_CONNECTED(x, f32[4,4]={1.0,2.0}, "
       "keep_num_dims=1); BATCH_MATMUL(BATCH_MATMUL(x, x, adj_y=1), v)",
       {{1, 9, 4}},
       "refused: sum? plain 9 lost."},
      {"x = f32[1,8,4]; v = FULLY_CONNECTED(x, f32[4,4]={1.0,2.0}, "
       "keep_num_dims=1); BATCH_MATMUL(SOFTMAX(BATCH_MATMUL(x, x, adj_y=1)), "
       "v)",
       {{1, 9, 4}},
       "[1,9,4]"},
      {"SUM(i8[1,8,2], {1})", {{1, 9, 2}}, "refused: sum? plain 9 lost."},
      {"SUM(f32[1,8,2], {1})", {{1, 9, 2}}, "[1,2]"},
      {"a, b, c = SPLIT(1, f32[1,12], num_splits=3); a",
       {{1, 24}},
       "refused: unrolled? plain 24 lost."},
      {"TANH(f32[1,8,4]), f32[8,4]={1.0,2.0}",
       {{1, 9, 4}},
       "refused:  the output '' is a constant that was made for the old sizes; "
       "leave it out with --output, or convert the model again from its "
       "source."},
  });
}

TEST(PlannerTest, FindsSizesInNumbers) {
  Check({
      {"MINIMUM(f32[1,16,4], 15.0)",
       {{1, 32, 4}},
       "refused: number? sized n - 1 for n = 32, not 16 constant 15."},
      {"MINIMUM(f32[1,16,4], 15.0)",
       {{1, 32, 4}},
       "MINIMUM[32] sized; [1,32,4]",
       {"number=sized"}},
      {"MINIMUM(f32[1,16,4], 15.0)",
       {{1, 32, 4}},
       "MINIMUM[] given; [1,32,4]",
       {"0:0:1=31.5"}},
      {"MINIMUM(f32[1,16,4], 15.0)", {{5, 16, 4}}, "[5,16,4]"},
      {"SUB(f32[1,16,4], 2.7725887)",
       {{1, 32, 4}},
       "refused: number? sized log(n) for n = 32, not 16 constant 2.77259."},
      {"MUL(MEAN(f32[1,16,4], {1}), 1.0666667)",
       {{1, 32, 4}},
       "refused: number? sized n/(n - 1) for n = 32, not 16 constant 1.06667."},
      {"MUL(f32[1,416,2], 0.024038462)",
       {{1, 32, 2}},
       "refused: number? sized 10/n for n = 32, not 416 constant 0.0240385."},
      {"MUL(f32[1,20,30,2], f32[2]={0.05,0.033333333})",
       {{1, 40, 30, 2}},
       "refused: number? constant a list lost 1/n for n = 40, not 20."},
      // Neither pixels, nor hard swish, nor attention's scale come from a size.
      {"MUL(f32[1,256,256,3], 0.003921569)", {{1, 64, 64, 3}}, "[1,64,64,3]"},
      {"DIV(f32[8,128], 1024.0)", {{4, 128}}, "[4,128]"},
      {"MUL(f32[1,6,6,8], 0.16666667)", {{1, 9, 9, 8}}, "[1,9,9,8]"},
      {"SOFTMAX(MUL(f32[1,64,64], 0.125))", {{1, 80, 64}}, "[1,80,64]"},
      {"MUL(SUM(f32[1,8,2], {2}), 0.3)", {{1, 9, 2}}, "[1,9]"},
  });
}

TEST(PlannerTest, ReadsSlicesAndPaddings) {
  Check({
      {"SLICE(f32[1,16,2], {0,12,0}, {1,4,2})",
       {{1, 24, 2}},
       "refused: slice? full [12,24] tail [20,24] share [18,24]."},
      {"SLICE(f32[1,16,2], {0,2,0}, {1,12,2})",
       {{1, 32, 2}},
       "refused: slice? margins [2,30] centre [10,22] share [4,28]."},
      {"GATHER(f32[1,16,2], 15, axis=1)",
       {{1, 24, 2}},
       "GATHER[23] tail; [1,2]"},
      {"GATHER(f32[1,16,2], 8, axis=1)",
       {{1, 24, 2}},
       "refused: slice? centre [12,13] tail [16,17] constant [8,9]."},
      {"GATHER(f32[1,16,2], 0, axis=1)", {{1, 24, 2}}, "[1,2]"},
      {"x = CONCATENATION(f32[1,5,2]={1.0,2.0}, f32[1,8,2], axis=1); "
       "SLICE(TANH(x), {0,5,0}, {1,8,2})",
       {{1, 20, 2}},
       "SLICE[1,20,2] unmerge; [1,20,2]"},
      {"x = f32[3,2]; ADD_N(GATHER(x, 0), GATHER(x, 1), GATHER(x, 2))",
       {{4, 2}},
       "refused: GATHER its input goes from [3,2] to [4,2], but the model has "
       "nodes for each of the old 3 steps",
       {"guess"}},
      {"RESHAPE(PAD(f32[1,500], {{0,0},{0,12}}), {1,8,64})",
       {{1, 1000}},
       "refused: pad? multiple [0,24], of 64 constant [0,12] target [0,-488].",
       {"reshape=outer"}},
      {"PAD(f32[1,12,2], {{0,0},{0,4},{0,0}})",
       {{1, 14, 2}},
       "PAD[0,0,0,2,0,0] target; [1,16,2]",
       {"pad=target"}},
      {"PAD(f32[1,12,2], {{0,0},{0,4},{0,0}})",
       {{1, 18, 2}},
       "refused: PAD its input goes from [1,12,2] to [1,18,2], past what it is "
       "padded to; choose other sizes. few, such as 16. near [1,16,2].",
       {"pad=target"}},
      {"RESHAPE(f32[1,4,8], {1,8,4})",
       {{1, 6, 8}},
       "refused: reshape? in-place [1,12,4] swap [1,8,6]."},
      {"v, i = TOPK_V2(f32[1,16], 16); v",
       {{1, 20}},
       "refused: extent? full 20 constant 16."},
      {"v, i = TOPK_V2(f32[1,100], 3); v", {{1, 20}}, "[1,3]"},
  });
}

TEST(PlannerTest, DoubtsBoundsThatAnotherTensorMayHaveGiven) {
  Check({
      {"STRIDED_SLICE(CONCATENATION(f32[1,12], f32[1,6], axis=1), {0,-12}, "
       "{0,0}, {1,1}, begin_mask=1, end_mask=3)",
       {{1, 9}, {1, 5}},
       "refused: slice? tail [2,14] follow [5,14]."},
      {"STRIDED_SLICE(CONCATENATION(f32[1,12], f32[1,6], axis=1), {0,-12}, "
       "{0,0}, {1,1}, begin_mask=1, end_mask=3)",
       {{1, 12}, {1, 5}},
       "[1,12]"},
      {"y = TANH(f32[1,6,2]); SLICE(f32[1,32,2], {0,0,0}, {1,6,2}), y",
       {{1, 9, 2}, {1, 32, 2}},
       "refused: slice? constant [0,6] follow [0,9]."},
      {"x = f32[1,8,1,2]; ADD(x, STRIDED_SLICE(RESIZE_BILINEAR(f32[1,4,1,2], "
       "{8,1}), {0,0}, {0,8}, {1,1}, begin_mask=3, end_mask=1))",
       {{1, 9, 1, 2}, {1, 5, 1, 2}},
       "refused: resize? scale 10 follow 9. slice? follow [0,9] full [0,10].",
       {},
       "up_sampling"},
      // The constant may have been computed from the size, as a count of
      // neighbours is.
      {"DIV(RESIZE_BILINEAR(f32[1,16,16,1], {4,4}), f32[4,4,1]={0.3,0.7})",
       {{1, 32, 16, 1}},
       "refused: resize? constant 4 scale 8. few, such as 19. near "
       "[1,19,16,1]."},
  });
}

TEST(PlannerTest, DoubtsSizesInUnusualPlaces) {
  const std::string features =
      absl::StrCat("CONV_2D(f32[1,256,12,2]", kConvolve,
                   "padding='SAME', stride_h=1, stride_w=1)");
  const std::string padded =
      absl::StrCat("PAD(", features, ", {{0,0},{0,0},{2,2},{0,0}})");
  const std::string scaled =
      absl::StrCat("MUL(MEAN(", features, ", {3}, keep_dims=1), 256.0)");
  constexpr absl::string_view kCrop =
      "SLICE(f32[1,32,32,1], {0,0,4,0}, {1,20,24,1})";
  Check({
      {scaled,
       {{1, 320, 12, 2}},
       "refused: number? sized n for n = 320, not 256 constant 256."},
      {"MUL(TANH(f32[1,16,16,256]), 0.0625)",
       {{1, 24, 24, 256}},
       "refused: number? sized 1/n for n = 24, not 16 constant 0.0625."},
      {"MUL(f32[1,250,4], 75.0)",
       {{1, 300, 4}},
       "refused: number? sized 0.3*n for n = 300, not 250 constant 75."},
      {"MUL(CUMSUM(f32[1,40], 1), 0.15707964)",
       {{1, 60}},
       "refused: number? sized 2*pi/n for n = 60, not 40 constant 0.15708."},
      {"CONCATENATION(MEAN(f32[1,40,4], {1}), f32[1,1]={40.0}, axis=1)",
       {{1, 60, 4}},
       "refused: number? sized n for n = 60, not 40 constant 40."},
      {"TANH(f32[1,40]), i32[1]={40}",
       {{1, 60}},
       "refused:  the output '' is a constant that was made for the old sizes; "
       "leave it out with --output, or convert the model again from its "
       "source."},
      {padded,
       {{1, 256, 18, 2}},
       "refused: pad? constant [2,2] multiple [3,3], of 8 multiple2 [7,7], of "
       "16 target [-1,-1]."},
      {"PAD(f32[1,24,32,3], {{0,0},{0,8},{0,0},{0,0}})",
       {{1, 24, 48, 3}},
       "refused: pad? follow [0,24] constant [0,8]."},
      {"CONCATENATION(f32[1,40], f32[1,24]={0.0}, axis=1)",
       {{1, 60}},
       "refused: pad? multiple [0,4], of 32 constant [0,24]. multiples of 64, "
       "plus 40. near [1,40]."},
      {"CONCATENATION(f32[1,40], f32[1,24]={0.0}, axis=1)",
       {{3, 60}},
       "CONCATENATION[3,4] batch uniform; [3,64]",
       {"pad=target"}},
      {"ADD(SUM(f32[1,12], {1}), -1.46)", {{1, 24}}, "refused: sum?"},
      {"ADD(SUM(f32[1,12], {1}), 0.00001)", {{1, 24}}, "[1]"},
      {"x = f32[1,4]; SQUARED_DIFFERENCE(x, x)",
       {{3, 4}},
       "refused: a mean over a batch of 1"},
      {"TILE(f32[1,8,2], {1,8,1})",
       {{1, 5, 2}},
       "refused: extent? follow 5 constant 8 target 13."},
      {"v, i = TOPK_V2(f32[1,320], 20); v",
       {{1, 640}},
       "refused: extent? constant 20 share 40. few, such as 335. near "
       "[1,335]."},
      {"STRIDED_SLICE(f32[32], {0}, {0}, {8}, begin_mask=1, end_mask=1)",
       {{48}},
       "refused: unrolled? plain 48 lost."},
      {kCrop,
       {{1, 48, 64, 1}},
       "refused: slice? margins [4,60] centre [20,44] share [8,56].",
       {"0:0.1=constant"}},
      {kCrop,
       {{1, 48, 64, 1}},
       "SLICE[1,20,56,1] margins; [1,20,56,1]",
       {"0:0.1=constant", "0:0.2=margins"}},
      // The answer is not for the axis whose thin border raises no doubt.
      {"SLICE(f32[1,32,32,1], {0,0,1,0}, {1,20,31,1})",
       {{1, 48, 64, 1}},
       "SLICE[1,20,63,1] full; [1,20,63,1]",
       {"0:0=constant"}},
  });
}

}  // namespace
}  // namespace tshape::resize
