#include "gtest/gtest.h"
#include "shape/formats/onnx/dialect.h"
#include "shape/ops/registry.h"
#include "shape/testing/rows.h"

namespace tshape {
namespace {

TEST(OnnxMatmulOpsTest, Products) {
  ExpectRows(
      BuiltinRegistry(), kOnnxDialect,
      {
          {"MatMul(f32[b,n,k], f32[4,5])", "[b,n,5] if k == 4 complete"},
          {"MatMul(f32[3], f32[b,3,5])", "[b,5]"},
          {"MatMul(f32[b,2,3], f32[3])", "[b,2]"},
          {"MatMul(f32[3], f32[4])", "[] warning: 3 and 4 items"},
          {"MatMul(f32[2,4,3], f32[5,3,4])", "error: do not broadcast"},
          {"com.microsoft.FusedMatMul(f32[m,b,3], f32[b,n,3], transBatchA=1, "
           "transB=1)",
           "[b,m,n]"},
          {"Gemm(f32[3,m], f32[5,3], f32[5], transA=1, transB=1)",
           "[m,5] complete"},
          {"Gemm(f32[2,3], f32[3,5], f32[2])", "error: does not broadcast"},
          {"Gemm(f32[2,3,1,1], f32[3,5], f32[5], opset=6)", "[*]"},
          {"Det(f32[b,3,n])", "[b] if n == 3"},
          {"MatMul(f32[1,1,0], f32[2,0,1])",
           "[1,1,1] warning: ignores the batch"},
          {"Gemm(f32[3], f32[3,5])", "[1,5] warning: input 0 has rank 1"},
          {"com.microsoft.SparseToDenseMatMul(f32[m,3], f32[n,3], transB=1)",
           "[m,n]"},
      });
}

TEST(OnnxMatmulOpsTest, Quantized) {
  ExpectRows(
      BuiltinRegistry(), kOnnxDialect,
      {
          {"MatMulInteger(u8[b,3], u8[3,4], u8[], u8[4])", "[b,4]"},
          {"MatMulInteger(u8[b,3], u8[2,3,4], u8[], u8[4])", "error: one item"},
          {"QLinearMatMul(u8[m,3], f32[], u8[], u8[2,3,4], f32[2,1,4], "
           "u8[2,1,4], f32[], u8[])",
           "[2,m,4]"},
          {"com.microsoft.MatMulNBits(f32[b,s,k], u8[7,3,8], f32[21], u8[7,2], "
           "K=48, N=7, block_size=16)",
           "[b,s,7] if k == 48 complete"},
          {"com.microsoft.MatMulBnb4(f32[b,16], u8[32], f32[4], K=16, N=4)",
           "[b,4]"},
          {"com.microsoft.QGemm(u8[b,3], f32[], u8[], u8[3,4], f32[4], u8[4])",
           "[b,4]"},
      });
}

TEST(OnnxMatmulOpsTest, Einsum) {
  ExpectRows(
      BuiltinRegistry(), kOnnxDialect,
      {
          {"Einsum(f32[b,m,3], f32[3,4], f32[4,n], equation='...ij, jk, kl -> "
           "...il')",
           "[b,m,n]"},
          {"Einsum(f32[m,n], equation='ji')", "[n,m]"},
          {"Einsum(f32[b,n,3], equation='...ii')", "[b] if n == 3"},
          {"Einsum(f32[1,3], f32[n,3], equation='ij,ij->i')", "[n]"},
          {"Einsum(f32[2,3], f32[4,3], equation='ij,ij->i')",
           "error: do not broadcast"},
          {"Einsum(f32[2,3], equation='ij->ii')", "error: repeats a label"},
          {"Einsum(f32[2,3], equation='ij->k')",
           "error: no input has the label k"},
          {"Einsum(f32[2,3], equation='...j->j')", "error: no ellipsis"},
          {"Einsum(f32[c,a,b], equation='c...ab->ba')", "[b,a] gaps: Einsum"},
          {"Einsum(f32[c,a,b], equation='cab->ab')", "[a,b] complete"},
      });
}

}  // namespace
}  // namespace tshape
