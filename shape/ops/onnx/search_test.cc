#include "gtest/gtest.h"
#include "shape/formats/onnx/dialect.h"
#include "shape/ops/registry.h"
#include "shape/testing/rows.h"

namespace tshape {
namespace {

TEST(OnnxSearchOpsTest, Greatest) {
  ExpectRows(
      BuiltinRegistry(), kOnnxDialect,
      {
          {"ArgMax(f32[a,b])", "[1,b]"},
          {"ArgMin(f32[a,b], axis=-1, keepdims=0)", "[a]"},
          {"ArgMax(f32[0,2])", "error: is empty"},
          {"TopK(f32[n,b], {3}, axis=0, outputs=2)", "[3,b], [3,b] if n >= 3"},
          {"TopK(f32[2], k=3, opset=9, outputs=2)", "error: k is 3"},
          {"ArgMax(f32[0,2], axis=-1)", "[0,2] warning: ignores the axis -1"},
          {"TopK(f32[0,2], {1})", "[0,1] warning: empty input"},
          {"ArgMin(f32[0,0])", "[1,0]"},
      });
}

TEST(OnnxSearchOpsTest, SizesOfData) {
  ExpectRows(BuiltinRegistry(), kOnnxDialect,
             {
                 {"NonZero(f32[a,b])", "[2,_u0]"},
                 {"NonZero(Expand(1, {n}))", "[1,n]"},
                 {"NonZero(Expand(1.0, {n}))", "[1,n]"},
                 {"NonZero(Expand(0.0, {n}))", "[1,_u0]"},
                 {"NonZero({0,4,5})", "[1,2]={1,2}"},
                 {"Compress(f32[a,3], bool[a], axis=0)", "[_u0,3]"},
                 {"Compress(f32[2], bool[3]={1,0,1})", "[1]"},
                 {"Unique(f32[a,3], outputs=4)", "[_u0], [_u0], [3*a], [_u0]"},
             });
}

}  // namespace
}  // namespace tshape
