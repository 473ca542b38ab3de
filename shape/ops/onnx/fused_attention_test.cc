#include "gtest/gtest.h"
#include "shape/formats/onnx/dialect.h"
#include "shape/ops/registry.h"
#include "shape/testing/rows.h"

namespace tshape {
namespace {

TEST(OnnxFusedAttentionOpsTest, SelfAttention) {
  ExpectRows(BuiltinRegistry(), kOnnxDialect,
             {
                 {"com.microsoft.Attention(f32[b,s,8], f32[8,24], f32[24], "
                  "i32[b], num_heads=2)",
                  "[b,s,8] complete"},
                 {"y, p = com.microsoft.Attention(f32[b,s,8], f32[8,24], "
                  "f32[24], i32[b,p+s], f32[2,b,2,p,4], num_heads=2); y, p",
                  "[b,s,8], [2,b,2,s + p,4]"},
                 {"com.microsoft.Attention(f32[b,s,h], f32[8,14], f32[14], "
                  "num_heads=2, qkv_hidden_sizes=[4,4,6])",
                  "[b,s,6] if h == 8"},
                 {"com.microsoft.Attention(f32[2,3,8], f32[8,24], f32[24], "
                  "i32[2,4], num_heads=2)",
                  "error: mask"},
                 {"com.microsoft.QAttention(u8[b,s,8], u8[8,24], f32[24], 0.5, "
                  "0.5, num_heads=2)",
                  "[b,s,8]"},
                 {"com.microsoft.PackedAttention(f32[t,8], f32[8,24], f32[24], "
                  "num_heads=2)",
                  "[t,8]"},
                 {"com.microsoft.Attention(f32[1,1,4], f32[4,12], f32[12], "
                  "none, f32[2,1,2,1,2], num_heads=2)",
                  "[1,1,4] warning: continues the past"},
                 {"com.microsoft.Attention(f32[1,4,1], f32[1,9], f32[9], "
                  "num_heads=1, qkv_hidden_sizes=[4,4,1], outputs=2)",
                  "[1,4,1], [2,1,1,4,1] warning: differ in width"},
             });
}

TEST(OnnxFusedAttentionOpsTest, MultiHead) {
  ExpectRows(
      BuiltinRegistry(), kOnnxDialect,
      {
          {"com.microsoft.MultiHeadAttention(f32[b,s,4], f32[b,t,4], "
           "f32[b,t,6], num_heads=2)",
           "[b,s,6] complete"},
          {"y, k, v, q = com.microsoft.MultiHeadAttention(f32[b,s,4], "
           "f32[b,t,4], f32[b,t,4], none, none, none, f32[b,2,p,2], "
           "f32[b,2,p,2], num_heads=2); k, q",
           "[b,2,t + p,2], [b,2,s,t + p]"},
          {"com.microsoft.MultiHeadAttention(f32[b,s,4], f32[b,2,t,2], "
           "f32[b,2,t,2], num_heads=2)",
           "[b,s,4]"},
          {"com.microsoft.MultiHeadAttention(f32[b,s,2,3,4], num_heads=2)",
           "[b,s,8] gaps: com.microsoft.MultiHeadAttention"},
          {"com.microsoft.MultiHeadAttention(f32[b,s,4], f32[b,t,6], "
           "f32[b,t,6], num_heads=2)",
           "error: query"},
      });
}

TEST(OnnxFusedAttentionOpsTest, Grouped) {
  ExpectRows(BuiltinRegistry(), kOnnxDialect,
             {
                 {"y, k = com.microsoft.GroupQueryAttention(f32[1,s,32], "
                  "f32[1,s,16], f32[1,s,16], f32[1,1,p,16], f32[1,1,p,16], "
                  "i32[1], i32[]={p+s}, num_heads=2, kv_num_heads=1); y, k",
                  "[1,s,32], [1,1,s + p,16]"},
                 {"y, k = com.microsoft.GroupQueryAttention(f32[b,1,64], none, "
                  "none, f32[b,1,99,16], f32[b,1,99,16], i32[b], 7, "
                  "num_heads=2, kv_num_heads=1); y, k",
                  "[b,1,32], [b,1,99,16]"},
                 {"com.microsoft.GroupQueryAttention(f32[2,3,64], none, none, "
                  "none, none, i32[2], 7, num_heads=2, kv_num_heads=1)",
                  "error: one token at a time"},
                 {"com.microsoft.RotaryEmbedding(f32[b,s,8], i64[b,s], "
                  "f32[64,2], f32[64,2])",
                  "[b,s,8] if s <= 64"},
             });
}

}  // namespace
}  // namespace tshape
