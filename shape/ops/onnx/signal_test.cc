#include "gtest/gtest.h"
#include "shape/formats/onnx/dialect.h"
#include "shape/ops/registry.h"
#include "shape/testing/rows.h"

namespace tshape {
namespace {

TEST(OnnxSignalOpsTest, Transforms) {
  ExpectRows(BuiltinRegistry(), kOnnxDialect,
             {
                 {"DFT(f32[b,m,n,1], onesided=1)", "[b,m,n//2 + 1,2]"},
                 {"DFT(f32[b,m,n,2], 8, opset=17)", "[b,8,n,2]"},
                 {"DFT(f32[2,5,2], inverse=1, onesided=1)",
                  "[2,8,1] warning: onesided inverse"},
                 {"DFT(f32[8,1])", "[8,8,2] warning: adds an axis"},
                 {"DFT(f32[2,5,3])", "error: 1 or 2"},
                 {"STFT(f32[b,n,1], 4, f32[8])", "[b,n//4 - 1,5,2] if n >= 8"},
                 {"STFT(f32[2,16], 4, none, 8, onesided=0)", "[2,3,8,2]"},
                 {"HannWindow(i64[]={n})", "[n]"},
                 {"MelWeightMatrix(4, 16, 8000, 0.0, 4000.0)", "[9,4]"},
                 {"MelWeightMatrix(4, -1, 8000, 0.0, 4000.0)", "[1,4]"},
                 {"DFT(f32[1,1,1], none, 2)", "[1,1,1] warning: the last axis"},
             });
}

}  // namespace
}  // namespace tshape
