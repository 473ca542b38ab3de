#include "gtest/gtest.h"
#include "shape/formats/onnx/dialect.h"
#include "shape/ops/registry.h"
#include "shape/testing/rows.h"

namespace tshape {
namespace {

TEST(OnnxIndexOpsTest, Gather) {
  ExpectRows(
      BuiltinRegistry(), kOnnxDialect,
      {
          {"Gather(f32[v,8], i64[b,s])", "[b,s,8] complete"},
          {"Gather(Shape(f32[a,b]), -1)", "[]={b}"},
          {"Gather(f32[3,0], {5})", "error: index 5 is out of range"},
          {"Gather(f32[3], {-4})", "error: index -4 is out of range"},
          {"Gather(f32[4,8], Range(0, i32[]={n}, 1))", "[n,8] if n <= 4"},
          {"Gather(f32[4], CumSum(Cast(Expand(1.0, {n}), to=7), 0))",
           "[n] if n <= 3"},
          {"GatherElements(f32[3,4], i64[n,9], axis=1)", "[n,9] if n <= 3"},
          {"GatherElements({5,6,7}, {-1,0})", "[2]={7,5}"},
          {"GatherND(f32[a,b,c], i64[n,2])", "[n,c]"},
          {"GatherND(f32[0,3], i64[5,1])", "[5,3]"},
          {"GatherND({{1,2},{3,4}}, {{-1,0}})", "[1]={3}"},
          {"GatherND(f32[a,b,c], i64[a,n,1], batch_dims=1)", "[a,n,c]"},
          {"OneHot(i64[a,b], 3.5, f32[2], axis=-2)", "[a,3,b]"},
          {"OneHot(i64[a], 0, f32[2])", "error: positive"},
          {"GatherND(f32[0], {{1}})", "[1] gaps: GatherND"},
          {"GatherND(f32[n,n], Expand(Unsqueeze(Range(0, i32[]={n}, 1), {1}), "
           "{1,2}))",
           "[n] complete"},
          {"OneHot(i64[0], 3, f32[2])", "[0,3] warning: empty indices"},
          {"GatherND(f32[2], i64[1], batch_dims=-1)", "[*] warning: negative"},
      });
}

TEST(OnnxIndexOpsTest, Scatter) {
  ExpectRows(
      BuiltinRegistry(), kOnnxDialect,
      {
          {"ScatterElements(f32[2,3], i64[n,2], f32[n,2])", "[2,3] complete"},
          {"ScatterElements(f32[2,3], i64[5,2], f32[5,3])", "error: differ"},
          {"ScatterND(f32[a,3], i64[n,1], f32[n,3])", "[a,3]"},
          {"ScatterND({1,2}, {1}, 9)", "[2]={1,9}"},
          {"ScatterND(f32[2,3], {{-3}}, f32[1,3])", "error: out of range"},
          {"TensorScatter(f32[b,8,4], f32[b,n,4], i64[b])",
           "[b,8,4] if n <= 8"},
      });
}

}  // namespace
}  // namespace tshape
