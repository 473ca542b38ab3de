#include "gtest/gtest.h"
#include "shape/formats/onnx/dialect.h"
#include "shape/ops/registry.h"
#include "shape/testing/rows.h"

namespace tshape {
namespace {

TEST(OnnxArrayOpsTest, Shape) {
  ExpectRows(BuiltinRegistry(), kOnnxDialect,
             {
                 {"Shape(f32[a,b,c], start=1)", "[2]={b,c}"},
                 {"Shape(f32[a,b,c], start=-9, end=-1)", "[2]={a,b}"},
                 {"Shape(f32[a,b], start=5, end=1)", "[0]"},
                 {"Size(f32[a,3])", "[]={3*a}"},
             });
}

TEST(OnnxArrayOpsTest, Reshape) {
  ExpectRows(BuiltinRegistry(), kOnnxDialect,
             {
                 {"Reshape(f32[b,n,8], {0,0,2,-1})", "[b,n,2,4] complete"},
                 {"Reshape(f32[b,4], shape=[-1,2], opset=4)", "[2*b,2]"},
                 {"Reshape(f32[0,4], {4,0}, allowzero=1)", "[4,0]"},
                 {"Reshape(f32[0,4], {0,-1})", "error: another size is 0"},
                 {"Reshape(f32[4], {4,0})", "error: copies no size"},
                 {"Reshape(f32[n-1,4], {n-1,2,2})", "[n - 1,2,2]"},
                 {"Flatten(f32[a,b,3])", "[a,3*b]"},
                 {"Flatten(f32[a,b], axis=2)", "[a*b,1]"},
                 {"Flatten(f32[a,b], axis=3)", "error: out of range"},
                 {"Squeeze(f32[1,n,1], axes=[2,0], opset=9)", "[n]"},
                 {"Squeeze(f32[1,3,1])", "[3]"},
                 {"Squeeze(f32[n,3])", "[*]"},
                 {"Squeeze(f32[1,3], i64[0])", "[3] warning: empty list"},
                 {"Unsqueeze(f32[a,b], {-1,0})", "[1,a,b,1]"},
                 {"Unsqueeze(f32[a], 1)", "[a,1]"},
                 {"Unsqueeze(f32[a], {0,0})", "error: twice"},
                 {"Flatten(f32[2,3], axis=-1, opset=9)",
                  "[2,3] warning: negative axis"},
             });
}

TEST(OnnxArrayOpsTest, Fill) {
  ExpectRows(
      BuiltinRegistry(), kOnnxDialect,
      {
          {"Expand(f32[3,1], {n,1,4})", "[n,3,4] complete"},
          {"Expand(f32[3], {-1})", "error: negative"},
          {"s = Shape(f32[b,n]); Expand(f32[1,1], Where(Equal(s, "
           "i64[]={-1}), i64[2]={1,1}, s))",
           "[b,n]"},
          {"Tile(f32[a,2], {2,n})", "[2*a,2*n]"},
          {"Tile(f32[a,2], 3.0, 1.0, opset=1)", "[a,6]"},
          {"ConstantOfShape(Shape(f32[a,2]))", "[a,2]"},
          {"Range(0, i32[]={n}, 2)", "[(n + 1)//2]"},
          {"Range(3, i32[]={n}, 1)", "[max(n - 3, 0)] complete"},
          {"Range(0.0, 0.3, 0.1)", "[4]"},
          {"Range(0.1, 0.6, 0.5)", "[1]"},
          {"Range(0, 3, 0)", "error: must not be 0"},
          {"EyeLike(f32[a,b], dtype=7)", "[a,b]"},
          {"Trilu(f32[n])", "error: rank 2 or more"},
          {"Range({0}, 5, 1)", "[5] warning: input 0 has rank 1"},
          {"Expand(f32[], {{2,3}})", "[2,3] warning: input 1 has rank 2"},
      });
}

}  // namespace
}  // namespace tshape
