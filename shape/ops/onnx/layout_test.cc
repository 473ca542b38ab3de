#include "gtest/gtest.h"
#include "shape/formats/onnx/dialect.h"
#include "shape/ops/registry.h"
#include "shape/testing/rows.h"

namespace tshape {
namespace {

TEST(OnnxLayoutOpsTest, Reorder) {
  ExpectRows(
      BuiltinRegistry(), kOnnxDialect,
      {
          {"Transpose(f32[a,b,c])", "[c,b,a]"},
          {"Transpose(f32[a,b,c], perm=[0,2,1])", "[a,c,b]"},
          {"Transpose(f32[a,b], perm=[-1,0])", "error: negative"},
          {"SpaceToDepth(f32[b,3,2*h,4], blocksize=2)", "[b,12,h,2]"},
          {"DepthToSpace(f32[b,8,h,w], blocksize=2, mode='CRD')",
           "[b,2,2*h,2*w]"},
          {"ReverseSequence(f32[t,2], {1,3})", "[t,2] if t >= 3"},
          {"ReverseSequence(f32[3,1], i64[3], batch_axis=-2, time_axis=1)",
           "[3,1]"},
          {"ConstantOfShape(Reshape(ReverseSequence({{2}}, {0}), {1}))",
           "[_u0] if _u0 >= 0"},
      });
}

TEST(OnnxLayoutOpsTest, JoinAndSplit) {
  ExpectRows(
      BuiltinRegistry(), kOnnxDialect,
      {
          {"Concat(f32[a,2], f32[b,2], axis=0)", "[a + b,2]"},
          {"Concat(f32[0,5], f32[2,3], axis=1)", "[2,8]"},
          {"Concat(f32[1,5], f32[2,3], axis=1)", "error: cannot join"},
          {"Split(f32[2*n], outputs=2, opset=13)", "[n], [n]"},
          {"Split(f32[n], {2,3}, outputs=2)", "[2], [3] if n == 5"},
          {"Split(f32[7], num_outputs=3, outputs=3)", "[3], [3], [1]"},
          {"Split(f32[4], num_outputs=3, outputs=3)", "error: would be empty"},
          {"Split(f32[4], split=[-1,2], outputs=2, opset=11)",
           "error: negative"},
          {"Concat(f32[2,3], f32[0], axis=0)", "[2,3]"},
          {"Concat(f32[*], f32[1,0], axis=0)", "[*]"},
          {"Concat(f32[*], f32[1,3], axis=0)", "[x0_0 + 1,3] if x0_1 == 3"},
      });
}

TEST(OnnxLayoutOpsTest, Pad) {
  ExpectRows(BuiltinRegistry(), kOnnxDialect,
             {
                 {"Pad(f32[a,b], {1,0,2,3})", "[a + 3,b + 3] complete"},
                 {"Pad(f32[a,b], {1,2}, none, {-1})", "[a,b + 3]"},
                 {"Pad(f32[a], paddings=[1,1], opset=1)", "[a + 2]"},
                 {"Pad({7,8}, {0,1})", "[3]={7,8,0}"},
                 {"Pad(f32[n], {0,5}, mode='reflect')", "[n + 5] if n >= 2"},
                 {"Pad(f32[a,b], {1,1})", "error: 4 elements"},
                 {"CenterCropPad(f32[a,b,3], {5,2}, axes=[0,1])", "[5,2,3]"},
                 {"CenterCropPad(f32[4], {-1})", "[0]"},
                 {"Pad(f32[2], {1,1,1,1}, none, {0,-1})", "[4] warning: twice"},
                 {"CenterCropPad(f32[1], 3)", "[3]"},
             });
}

}  // namespace
}  // namespace tshape
