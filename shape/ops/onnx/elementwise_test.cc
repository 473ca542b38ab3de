#include "gtest/gtest.h"
#include "shape/formats/onnx/dialect.h"
#include "shape/ops/registry.h"
#include "shape/testing/rows.h"

namespace tshape {
namespace {

TEST(OnnxElementwiseOpsTest, Unary) {
  ExpectRows(BuiltinRegistry(), kOnnxDialect,
             {
                 {"Erf(f32[b,3])", "[b,3] complete"},
                 {"Neg(i64[2]={n,3})", "[2]={-n,-3}"},
                 {"Dropout(f32[n], f32[], bool[], outputs=2)", "[n], [n]"},
                 {"Dropout(f32[n], f32[2])", "error: one element"},
                 {"Softmax(f32[n])", "[n] complete"},
                 {"Softmax(f32[n], opset=11)", "error: axis 1 is out of range"},
                 {"ImageScaler(f32[b,c,h,w], bias=[0.5,0.5,0.5])",
                  "[b,3,h,w] if c == 3"},
                 {"Clip(i64[2]={1,9}, i64[]={3}, i64[1]={5})", "[2]={3,5}"},
                 {"Clip(i64[1]={n}, none, i64[]={5})", "[1]={min(n, 5)}"},
                 {"Clip(f32[3], f32[3])", "error: one element"},
                 {"Softmax(f32[0], axis=1)", "[0] warning: out of range"},
                 {"Dropout(f32[n], f32[1])", "[n] warning: input 1 has rank 1"},
             });
}

TEST(OnnxElementwiseOpsTest, Binary) {
  ExpectRows(
      BuiltinRegistry(), kOnnxDialect,
      {
          {"Add(f32[b,1,4], f32[n,1])", "[b,n,4] complete"},
          {"Mul(f32[3], f32[4])", "error: do not broadcast"},
          {"Div(i64[2]={-7,n}, i64[]={2})", "[2]={-3,n//2}"},
          {"Mod(i64[1]={-7}, i64[]={2})", "[1]={1}"},
          {"Mod(i64[1]={-7}, i64[]={2}, fmod=1)", "[1]={-1}"},
          {"Pow(i64[1]={n}, 2)", "[1]={n*n}"},
          {"Pow(i64[1]={2}, -1)", "[1] complete"},
          {"BitShift(u8[1]={3}, u8[1]={2}, direction='LEFT')", "[1]={12}"},
          {"PRelu(f32[1,3], f32[4,3])", "[4,3] warning: only the slope"},
          {"Max(f32[n,1], f32[3], f32[])", "[n,3]"},
          {"Sum(f32[2,1], f32[2,3], opset=7)", "error: shapes differ"},
          {"Mod(i32[2], {1,0}, fmod=1)", "[2]"},
          {"Mod(f32[2], f32[2])", "[2] warning: fmod=1"},
      });
}

TEST(OnnxElementwiseOpsTest, BroadcastByAttribute) {
  ExpectRows(BuiltinRegistry(), kOnnxDialect,
             {
                 {"Add(f32[b,3,h,w], f32[3], broadcast=1, axis=1, opset=6)",
                  "[b,3,h,w]"},
                 {"Add(f32[b,3], f32[1,1,1], broadcast=1, opset=6)", "[b,3]"},
                 {"Add(f32[2,1], f32[3], broadcast=1, opset=6)",
                  "error: does not broadcast"},
                 {"Add(f32[2,3], f32[3], opset=6)", "error: differ in rank"},
             });
}

TEST(OnnxElementwiseOpsTest, Casts) {
  ExpectRows(
      BuiltinRegistry(), kOnnxDialect,
      {
          {"Cast(Floor(Mul(Cast(Shape(f32[h]), to=1), 0.5)), to=7)",
           "[1]={h//2}"},
          {"Cast(Clip(Cast(i64[1]={9}, to=1), max=6.0, opset=6), to=7)",
           "[1]={6}"},
          {"Cast(Mul(Reciprocal(8.0), 64.0), to=7)", "[]={8}"},
          {"Cast(Pow(Cast(Shape(f32[5]), to=1), 2.0), to=7)", "[1]={25}"},
          {"Cast(Pow(196.0, 0.5), to=7)", "[]={14}"},
          {"Cast(2.5, to='INT64', opset=5)", "[]={2}"},
          {"CastLike(2.5, i64[n])", "[]={2}"},
          {"BitCast(f32[n], to=6)", "[n]"},
          {"BitCast(f32[n], to=7)", "error: differ in width"},
      });
}

}  // namespace
}  // namespace tshape
