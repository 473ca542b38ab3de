#include "gtest/gtest.h"
#include "shape/formats/onnx/dialect.h"
#include "shape/ops/registry.h"
#include "shape/testing/rows.h"

namespace tshape {
namespace {

TEST(OnnxLossOpsTest, Losses) {
  ExpectRows(
      BuiltinRegistry(), kOnnxDialect,
      {
          {"SoftmaxCrossEntropyLoss(f32[b,c], i64[b], outputs=2)", "[], [b,c]"},
          {"NegativeLogLikelihoodLoss(f32[b,c,n], i64[b,n], reduction='none')",
           "[b,n]"},
          {"NegativeLogLikelihoodLoss(f32[3,4], i64[5])", "error: do not fit"},
          {"NegativeLogLikelihoodLoss(f32[1,1], i64[1], f32[1,1], "
           "reduction='none')",
           "[*]"},
      });
}

}  // namespace
}  // namespace tshape
