#include "gtest/gtest.h"
#include "shape/formats/onnx/dialect.h"
#include "shape/ops/registry.h"
#include "shape/testing/rows.h"

namespace tshape {
namespace {

TEST(OnnxNormalizationOpsTest, Normalizations) {
  ExpectRows(
      BuiltinRegistry(), kOnnxDialect,
      {
          {"BatchNormalization(f32[b,c,n], f32[3], f32[3], f32[3], f32[3], "
           "outputs=3)",
           "[b,3,n], [3], [3] if c == 3 complete"},
          {"BatchNormalization(f32[n], f32[1], f32[1], f32[1], f32[1])", "[n]"},
          {"BatchNormalization(f32[b,2,4], f32[2,4], f32[2,4], f32[2,4], "
           "f32[2,4], spatial=0, opset=7)",
           "[b,2,4]"},
          {"InstanceNormalization(f32[1,4,5], f32[4], f32[3])",
           "error: channels"},
          {"GroupNormalization(f32[b,4,n], f32[2], f32[2], num_groups=2, "
           "opset=18)",
           "[b,4,n]"},
          {"GroupNormalization(f32[1,4,5], f32[2], f32[2], num_groups=2)",
           "error: must have 4 items"},
          {"com.microsoft.GroupNorm(f32[b,h,w,c], f32[8], f32[8], groups=4)",
           "[b,h,w,8] if c == 8"},
          {"LayerNormalization(f32[b,s,8], f32[8], f32[1,8], axis=1, "
           "outputs=3)",
           "[b,s,8], [b,1,1], [b,1,1] complete"},
          {"RMSNormalization(f32[b,d], f32[8])", "[b,8] if d == 8"},
          {"LpNormalization(f32[2,3], axis=2)", "error: out of range"},
          {"LRN(f32[2,3,4], size=3)", "[2,3,4] warning: rank 4"},
          {"MeanVarianceNormalization(f32[b,3,h,w])", "[b,3,h,w]"},
          {"LRN(f32[1,0,1,1], size=1)", "[1,0,1,1] warning: empty"},
          {"GroupNormalization(f32[1,0,0], f32[], f32[], num_groups=1)",
           "[?,?,?]"},
      });
}

}  // namespace
}  // namespace tshape
