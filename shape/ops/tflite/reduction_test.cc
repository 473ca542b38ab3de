#include "gtest/gtest.h"
#include "shape/formats/tflite/dialect.h"
#include "shape/graph/graph.h"
#include "shape/ops/registry.h"
#include "shape/testing/rows.h"

namespace tshape {
namespace {

TEST(TfLiteReductionOpsTest, Rows) {
  ExpectRows(
      BuiltinRegistry(), kTfLiteDialect,
      {
          {"MEAN(f32[b,h,w,3], {1,2,-2})", "[b,3]"},
          {"SUM(f32[b,3], 1, keep_dims=true)", "[b,1]"},
          {"MEAN(f32[3], {n-1}, keep_dims=true)", "[?]"},
          {"MEAN(f32[b,3], 2, keep_dims=true)", "[b,3] warning: out of range"},
          {"CAST(MEAN(f32[2]={1.0,2.0}, 2, keep_dims=true), out=i32)",
           "[2]={} warning: out of range"},
          {"SUM(f32[], 5)", "[]"},
          {"SUM(f32[b,3], 2)", "error: out of range"},
          {"SUM(i8[0], 3, keep_dims=true)", "[0] warning: out of range"},
          {"SUM(i8[n-2], 3, keep_dims=true)",
           "[0] if n >= 2; n == 2 warning: out of range"},
          {"SUM(i8[2], 3, keep_dims=true)", "error: out of range"},
          {"SUM(f32[b,h,3], i32[2])", "[*]"},
          {"SUM(i8[2]={1,2}, 0)", "[]={}"},
          {"REDUCE_PROD({b,h,3}, 0)", "[]={3*b*h}"},
          {"REDUCE_MIN({h,w}, 0)", "[]={min(h, w)}"},
          {"REDUCE_MAX({h,w}, 0)", "[]={max(h, w)}"},
          {"REDUCE_ALL(LESS({n,2}, 4), 0)", "[]={n <= 3}"},
          {"REDUCE_ANY(bool[b,3], 0)", "[3]"},
          {"ARG_MAX(f32[b,n,3], {-1})", "[b,n]"},
          {"ARG_MIN(f32[b,3], {0,1})", "error: one element"},
          {"CUMSUM({1,n,2}, {0}, reverse=true)", "[3]={n + 3,n + 2,2}"},
          {"CUMSUM(f32[], 0)", "error: rank 1 or more"},
          {"SOFTMAX(f32[b,3])", "[b,3]"},
          {"SOFTMAX(f32[])", "error: rank 1 or more"},
          {"LOG_SOFTMAX(f32[b,3])", "[b,3]"},
          {"LOG_SOFTMAX(f32[])", "[] warning: may crash"},
          {"RANGE(0, i32[]={n}, 1)", "[n]"},
          {"RANGE(0.0, 1.0, 0.25)", "[4]"},
          {"RANGE({0}, 3, 1)", "error: expected rank 0"},
      });
}

}  // namespace
}  // namespace tshape
