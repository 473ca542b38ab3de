#include "gtest/gtest.h"
#include "shape/formats/mlir/dialect.h"
#include "shape/graph/graph.h"
#include "shape/ops/registry.h"
#include "shape/testing/rows.h"

namespace tshape {
namespace {

TEST(MlirQuantTest, KeepsShapes) {
  ExpectRows(BuiltinRegistry(), kMlirDialect,
             {
                 {"quant.scast({n,2}, out=i32)", "[2]"},
                 {"quantfork.dcast(i8[n,2], out=f32)", "[n,2]"},
                 {"quantization.qcast(f32[n,2], out=i8)", "[n,2]"},
                 {"quantfork.stats({n,2})", "[2]={n,2}"},
             });
}

}  // namespace
}  // namespace tshape
