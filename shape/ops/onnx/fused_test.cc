#include "gtest/gtest.h"
#include "shape/formats/onnx/dialect.h"
#include "shape/ops/registry.h"
#include "shape/testing/rows.h"

namespace tshape {
namespace {

TEST(OnnxFusedOpsTest, Transformers) {
  ExpectRows(
      BuiltinRegistry(), kOnnxDialect,
      {
          {"com.microsoft.BiasGelu(f32[b,h], f32[8])", "[b,8] if h == 8"},
          {"com.microsoft.SkipLayerNormalization(f32[b,s,8], f32[1,s,8], "
           "f32[8])",
           "[b,s,8] complete"},
          {"com.microsoft.SkipLayerNormalization(f32[b,3,8], f32[4,8], f32[8])",
           "error: skip"},
          {"y, m = com.microsoft.EmbedLayerNormalization(i32[b,s], none, "
           "f32[99,8], f32[64,8], none, f32[8], f32[8]); y, m",
           "[b,s,8], [b] if s <= 64"},
          {"com.microsoft.GatherBlockQuantized(u8[9,8], i64[b,s], f32[9,1], "
           "block_size=16)",
           "[b,s,16]"},
          {"com.microsoft.GreedySearch(i32[b,s], {20})", "[b,20]"},
          {"com.microsoft.BeamSearch(i32[b,s], {20}, {1}, {4}, {2})",
           "[b,2,20]"},
          {"com.microsoft.MoE(f32[n,8], f32[n,e], f32[2,16,8])",
           "[n,8] if e == 2"},
          {"com.microsoft.BiasGelu(f32[2,0], f32[0])",
           "[2,0] warning: empty bias"},
      });
}

TEST(OnnxFusedOpsTest, Quantized) {
  ExpectRows(
      BuiltinRegistry(), kOnnxDialect,
      {
          {"com.microsoft.QLinearAdd(u8[n,1], 0.5, u8[], u8[3], 0.5, u8[], "
           "0.5, u8[])",
           "[n,3]"},
          {"com.microsoft.QLinearSigmoid(u8[n], f32[2], u8[], 0.5, u8[])",
           "error: one element"},
          {"com.microsoft.QLinearConcat(0.5, u8[], u8[n,2], 0.5, u8[], "
           "u8[n,3], 0.5, u8[], axis=1)",
           "[n,5]"},
          {"com.microsoft.QLinearWhere(bool[n,1], u8[3], 0.5, u8[], u8[1], "
           "0.5, u8[], 0.5, u8[])",
           "[n,3]"},
          {"com.microsoft.QLinearSigmoid(u8[n], 0.5, u8[], 0.5)",
           "[n] warning: zero point"},
      });
}

TEST(OnnxFusedOpsTest, Others) {
  ExpectRows(
      BuiltinRegistry(), kOnnxDialect,
      {
          {"com.microsoft.UnfoldTensor(f32[b,n], size=3)",
           "[b,n - 2,3] if n >= 3"},
          {"com.microsoft.CropAndResize(f32[b,c,h,w], f32[n,4], i32[n], {2,5})",
           "[n,c,2,5]"},
          {"com.microsoft.ExpandDims(f32[n,3], -1)", "[n,3,1]"},
          {"com.microsoft.Range(2, i32[]={n})", "[max(n - 2, 0)]"},
          {"com.microsoft.Pad(f32[n], {1,2}, opset=1)", "[n + 3]"},
          {"com.microsoft.CDist(f32[m,3], f32[n,3])", "[m,n]"},
          {"com.microsoft.SampleOp(f32[n,2])", "[n,2]"},
          {"com.microsoft.WordConvEmbedding(i32[n,5], f32[4,1,2,6], f32[4], "
           "f32[9,6])",
           "[n,4]"},
          {"com.microsoft.BifurcationDetector(i64[n], i64[m], i64[], "
           "outputs=2)",
           "[m], []"},
      });
}

}  // namespace
}  // namespace tshape
