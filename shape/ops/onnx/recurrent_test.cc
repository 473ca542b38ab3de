#include "gtest/gtest.h"
#include "shape/formats/onnx/dialect.h"
#include "shape/ops/registry.h"
#include "shape/testing/rows.h"

namespace tshape {
namespace {

TEST(OnnxRecurrentOpsTest, Layers) {
  ExpectRows(
      BuiltinRegistry(), kOnnxDialect,
      {
          {"RNN(f32[t,b,n], f32[1,4,3], f32[1,4,4], hidden_size=4, outputs=2)",
           "[t,1,b,4], [1,b,4] if n == 3 complete"},
          {"GRU(f32[t,b,3], f32[2,12,3], f32[2,12,4], f32[2,24], none, "
           "f32[2,1,4], hidden_size=4, direction='bidirectional')",
           "[t,2,1,4] if b == 1"},
          {"LSTM(f32[t,b,3], f32[1,16,3], f32[1,16,4], hidden_size=4, "
           "outputs=3)",
           "[t,1,b,4], [1,b,4], [1,b,4] complete"},
          {"LSTM(f32[5,2,2], f32[1,16,3], f32[1,16,4], hidden_size=4)",
           "[5,1,2,4] warning: the layer needs"},
          {"LSTM(f32[2,5,3], f32[1,16,3], f32[1,16,4], hidden_size=4, "
           "layout=1, outputs=2)",
           "[2,5,1,4], [2,1,4] warning: layout"},
          {"LSTM(f32[t,2,3], f32[1,16,3], f32[1,16,4], none, {5,2}, "
           "hidden_size=4)",
           "[t,1,2,4] if t >= 5"},
          {"com.microsoft.AttnLSTM(f32[t,b,7], f32[1,16,12], f32[1,16,4], "
           "hidden_size=4)",
           "[t,1,b,4]"},
          {"RNN(f32[3,1,2], f32[1,4,2], f32[1,4,4], none, {0}, hidden_size=4, "
           "outputs=2)",
           "[3,1,1,4], [1,1,4] warning: a length of 0"},
      });
}

}  // namespace
}  // namespace tshape
