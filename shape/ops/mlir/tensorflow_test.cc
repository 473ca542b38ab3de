#include "gtest/gtest.h"
#include "shape/formats/tensorflow/dialect.h"
#include "shape/ops/registry.h"
#include "shape/testing/rows.h"

namespace tshape {
namespace {

TEST(MlirTensorFlowTest, OperatorsThatPassesAdd) {
  ExpectRows(
      BuiltinRegistry(), kTensorFlowDialect,
      {
          {"SetStaticDimensionBounds(f32[n,2], {8,2})", "[n,2]"},
          {"TPUCopyWithLayout({n,2}, TPUGetLayoutOp(string[3]))", "[2]={n,2}"},
          {"TPUGetLayoutOp(string[3])", "[_u0]"},
          {"_TPUDeviceOrdinalPlaceholder()", "[]"},
          {"v = MlirLocalVarOp(); AssignVariableOp(v, f32[n,2]); "
           "ReadVariableOp(v)",
           "[n,2]"},
          {"ReadVariableOp(MlirLocalVarOp())", "[*]"},
      });
}

}  // namespace
}  // namespace tshape
