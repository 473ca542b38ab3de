#include "gtest/gtest.h"
#include "shape/formats/onnx/dialect.h"
#include "shape/ops/registry.h"
#include "shape/testing/rows.h"

namespace tshape {
namespace {

TEST(OnnxResamplingOpsTest, Scales) {
  ExpectRows(
      BuiltinRegistry(), kOnnxDialect,
      {
          {"Resize(f32[b,3,h,w], none, {1.0,1.0,2.0,0.5})",
           "[b,3,2*h,w//2] complete"},
          {"Resize(f32[10,10], none, {0.7,0.9})", "[7,9]"},
          {"Resize(f32[h,w], none, {0.7,1.1})", "[7*h//10,11*w//10]"},
          {"Resize(f32[n], none, {0.123456})", "[?]"},
          {"Resize(f32[b,n], none, {3.0}, axes=[1])", "[b,3*n]"},
          {"Resize(f32[2,3], none, f32[2])", "[_u0,_u1]"},
          {"Resize(f32[2,3], none, {2.0})", "error: 1 scales for 2 axes"},
          {"Resize(f32[2,3], none, {1.0,0.0})", "error: must be positive"},
          {"Resize(f32[n], {2.0}, opset=10)", "[2*n]"},
          {"Upsample(f32[h,w], scales=[1.0,1.5], opset=7)", "[h,3*w//2]"},
          {"Upsample(f32[1,3,h,w], height_scale=2.0, width_scale=3.0, opset=1)",
           "[1,3,2*h,3*w]"},
          {"Upsample(f32[4], {0.5}, opset=9)", "error: at least 1"},
          {"com.microsoft.nchwc.Upsample(f32[b,16,h,w], scales=[1,1,2,3])",
           "[b,16,2*h,3*w]"},
      });
}

TEST(OnnxResamplingOpsTest, Sizes) {
  ExpectRows(
      BuiltinRegistry(), kOnnxDialect,
      {
          {"Resize(f32[b,3,h,w], none, none, {b,3,8,n}, mode='linear')",
           "[b,3,8,n] complete"},
          {"Resize(f32[2,3], f32[0], f32[0], {4,5}, opset=11)", "[4,5]"},
          {"Resize(f32[2,3], none, {1.0,1.0}, {4,5})", "error: both"},
          {"Resize(f32[2,3], none, none, {4,0})", "error: cannot be resized"},
          {"Resize(f32[2,3,4,4], none, none, {1,3,8,8}, mode='linear')",
           "[1,3,8,8] warning: does not resize"},
          {"Resize(f32[2,9], none, none, {3,20}, "
           "keep_aspect_ratio_policy='not_larger')",
           "[3,14]"},
          {"Resize(f32[2,9], none, none, {3,18}, "
           "keep_aspect_ratio_policy='not_smaller')",
           "[4,18]"},
          {"Resize(f32[2,2], none, none, {4}, axes=[-1], "
           "keep_aspect_ratio_policy='not_larger')",
           "[2,?] warning: negative axis"},
          {"Resize(f32[1,0], none, none, {3}, axes=[-2])", "[?,?]"},
      });
}

TEST(OnnxResamplingOpsTest, Grids) {
  ExpectRows(BuiltinRegistry(), kOnnxDialect,
             {
                 {"GridSample(f32[b,c,h,w], f32[2,5,6,k])",
                  "[2,c,5,6] if k == 2; b == 2"},
                 {"AffineGrid(f32[b,2,3], {b,3,h,w})", "[b,h,w,2]"},
                 {"AffineGrid(f32[1,2,3], {2,3,4,5})",
                  "[2,4,5,2] warning: the size needs"},
                 {"GridSample(f32[1,1,2,2,2], f32[1,3,3,3,3], opset=16)",
                  "[1,1,3,3,3] warning: 3 axes"},
             });
}

}  // namespace
}  // namespace tshape
