#include "gtest/gtest.h"
#include "shape/formats/onnx/dialect.h"
#include "shape/ops/registry.h"
#include "shape/testing/rows.h"

namespace tshape {
namespace {

TEST(OnnxConvolutionOpsTest, Convolutions) {
  ExpectRows(
      BuiltinRegistry(), kOnnxDialect,
      {
          {"Conv(f32[b,3,h,w], f32[8,3,3,3], f32[8], pads=[1,1,1,1], "
           "strides=[2,1])",
           "[b,8,(h + 1)//2,w] complete"},
          {"Conv(f32[b,c,n], f32[8,3,3], group=2, dilations=[2])",
           "[b,8,n - 4] if c == 6; n >= 5"},
          {"Conv(f32[b,3,n], f32[8,3,3], auto_pad='SAME_LOWER', strides=[3])",
           "[b,8,(n + 2)//3]"},
          {"Conv(f32[1,3,9], f32[8,3,3], auto_pad='SAME_UPPER', dilations=[2])",
           "[1,8,9] warning: refuses dilations"},
          {"Conv(f32[1,3,2], f32[8,3,3], strides=[2])", "error: does not fit"},
          {"Conv(f32[1,4,9], f32[8,3,3])", "error: takes 3 channels"},
          {"Conv(f32[1,6,9], f32[7,3,3], group=2)",
           "error: 2 groups cannot share"},
          {"Conv(f32[1,3,9], f32[8,3,3], kernel_shape=[2])",
           "error: kernel_shape"},
          {"Conv(f32[1,3,9], f32[8,3,3], f32[4])",
           "[1,8,7] warning: the bias has 4"},
          {"Conv(f32[1,3,9], f32[8,3,3], strides=[1,1])",
           "error: strides must have 1"},
          {"com.microsoft.FusedConv(f32[1,3,n], f32[8,3,1], none, f32[1,8,5])",
           "[1,8,5] if n == 5"},
          {"com.microsoft.NhwcConv(f32[b,9,9,3], f32[8,3,5,3])", "[b,7,5,8]"},
          {"ConvInteger(u8[b,3,9], u8[8,3,3], u8[], u8[])", "[b,8,7]"},
          {"QLinearConv(u8[b,3,9], f32[], u8[], u8[8,3,3], f32[8], u8[8], "
           "f32[], u8[])",
           "[b,8,7]"},
          {"QLinearConv(u8[b,3,9], f32[], u8[], u8[8,3,3], f32[4], u8[8], "
           "f32[], u8[])",
           "error: one item or 8"},
          {"com.microsoft.QLinearConv(u8[b,9,3], f32[], u8[], u8[8,3,3], "
           "f32[], u8[], f32[], u8[], channels_last=1)",
           "[b,7,8]"},
          {"DeformConv(f32[b,4,5,5], f32[8,4,2,2], f32[b,16,4,4], none, "
           "f32[b,8,4,4], offset_group=2)",
           "[b,8,4,4]"},
          {"Conv(f32[1,0,3], f32[2,0,1])", "[1,2,3] warning: without channels"},
          {"Conv(f32[1,1,3], f32[1,1,0], auto_pad='SAME_LOWER')",
           "[1,1,?] warning: is empty"},
          {"com.microsoft.FusedConv(f32[0,1,3], f32[1,1,1], none, f32[])",
           "[0,1,3]"},
      });
}

TEST(OnnxConvolutionOpsTest, Transposed) {
  ExpectRows(BuiltinRegistry(), kOnnxDialect,
             {
                 {"ConvTranspose(f32[b,4,n], f32[4,3,3], strides=[2], "
                  "pads=[1,1], output_padding=[1], group=2)",
                  "[b,6,2*n]"},
                 {"ConvTranspose(f32[b,4,n], f32[4,3,3], strides=[2], "
                  "auto_pad='SAME_UPPER')",
                  "[b,3,2*n]"},
                 {"ConvTranspose(f32[1,4,4], f32[4,3,2], strides=[3], "
                  "auto_pad='SAME_UPPER')",
                  "[1,3,11] warning: the specification has 12"},
                 {"ConvTranspose(f32[b,4,n], f32[4,3,3], output_shape=[10])",
                  "[b,3,10]"},
                 {"ConvTranspose(f32[1,5,4], f32[4,3,3])", "error: channels"},
                 {"com.microsoft.ConvTransposeWithDynamicPads(f32[1,2,4,4], "
                  "f32[2,3,3,3], {1,0,1,2})",
                  "[1,3,4,4]"},
                 {"Col2Im(f32[b,12,4], {3,3}, {2,2})", "[b,3,3,3]"},
                 {"Col2Im(f32[1,12,5], {3,3}, {2,2})",
                  "[1,3,3,3] warning: takes 4 blocks"},
             });
}

}  // namespace
}  // namespace tshape
