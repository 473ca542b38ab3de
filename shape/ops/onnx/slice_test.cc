#include "gtest/gtest.h"
#include "shape/formats/onnx/dialect.h"
#include "shape/ops/registry.h"
#include "shape/testing/rows.h"

namespace tshape {
namespace {

TEST(OnnxSliceOpsTest, Slice) {
  ExpectRows(
      BuiltinRegistry(), kOnnxDialect,
      {
          {"Slice(f32[a,b], {1}, i64[1]={9223372036854775807}, {1})",
           "[a,b - 1] complete"},
          {"Slice(f32[a,b], starts=[0], ends=[4], opset=9)", "[min(a, 4),b]"},
          {"Slice(f32[n], {-1}, i64[1]={-9223372036854775807}, {0}, {-1})",
           "[n]"},
          {"Slice(Shape(f32[a,b,c]), {-2}, {9})", "[2]={b,c}"},
          {"Slice(f32[4], {-9}, {-20}, {0}, {-1})", "[1]"},
          {"Slice(f32[4], {3}, {2147483647}, {0}, {-1})",
           "[4] warning: the whole way"},
          {"Slice(f32[4,4], {0,0}, {1,1}, {0,-2})", "error: twice"},
          {"Slice(f32[4], {0}, {1}, {0}, {0})", "error: must not be 0"},
          {"DynamicSlice(f32[8], {2}, {5})", "[3]"},
      });
}

TEST(OnnxSliceOpsTest, Crop) {
  ExpectRows(
      BuiltinRegistry(), kOnnxDialect,
      {
          {"Crop(f32[b,3,8,8], border=[1,2,3,4])", "[b,3,2,4]"},
          {"Crop(f32[b,3,8,8], border=[1,2,3,4], scale=[6,7])", "[b,3,6,7]"},
          {"Crop(f32[b,3,8,8], border=[1,2,9,4])", "error: larger"},
          {"Crop(f32[1,1,3,1], border=[0,2,-3,1])", "[1,1,0,4]"},
      });
}

}  // namespace
}  // namespace tshape
