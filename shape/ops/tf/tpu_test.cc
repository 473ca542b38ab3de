#include "gtest/gtest.h"
#include "shape/graph/graph.h"
#include "shape/ops/registry.h"
#include "shape/testing/rows.h"

namespace tshape {
namespace {

TEST(TpuOpsTest, Rows) {
  ExpectRows(
      BuiltinRegistry(), Dialect::kTensorFlow,
      {
          {"ConfigureDistributedTPU()", "[]"},
          {"TPUOrdinalSelector()", "[_u0]"},
          {"TPUReplicateMetadata()", ""},
          {"InfeedDequeue(shape=<8,3>)", "[8,3]"},
          {"OutfeedDequeueTupleV2(0, shapes=[<8>,<>])", "[8], []"},
          {"OutfeedEnqueue(f32[n])", ""},
          {"Prelinearize(f32[n])", "[]"},
          {"TPUCompile(num_computations=1)", "[], [3], []"},
          {"TPUCopyWithDynamicShape(f32[n], f32[m], 1, 1)", "[n], [m]"},
          {"TPUExecute(f32[n], string[3])", "[*]"},
          {"RetrieveTPUEmbeddingAdagradParameters()", "[_u0,_u1], [_u0,_u1]"},
          {"RecvTPUEmbeddingActivations()", "[*]"},
          {"ConvertToCooTensor(i32[n], i32[n], f32[n])", "[_u0], [_u0], [_u0]"},
          {"TPUEmbeddingActivations(f32[], f32[b,4])", "[b,4]"},
          {"XlaSparseDenseMatmulWithCsrInput(0, 0, 0, 0, f32[v,d], 1, "
           "input_size=16)",
           "[16,d]"},
          {"XlaSparseDenseMatmulGradWithCsrInput(0, 0, 0, 0, 0, f32[v,d], 1)",
           "[v,d]"},
          {"XlaSparseDenseMatmulGradWithAdagradAndCsrInput(0, 0, 0, 0, 0, 0.5, "
           "f32[v,d], f32[v,d], 1)",
           "[v,d], [v,d]"},
          {"XlaSparseCoreAdagrad(0, 0, 0.5, f32[v,d], f32[v,d])",
           "[v,d], [v,d]"},
          {"XlaSparseCoreAdagradMomentum(0, 0, 0.5, 0.5, 0.5, f32[v,d], "
           "f32[v,d], f32[v,d])",
           "[v,d], [v,d], [v,d]"},
          {"XlaSparseCoreFtrl(f32[v,d])", "[v,d], [v,d], [v,d]"},
      });
}

}  // namespace
}  // namespace tshape
