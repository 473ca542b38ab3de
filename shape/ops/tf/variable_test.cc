#include "gtest/gtest.h"
#include "shape/formats/tensorflow/dialect.h"
#include "shape/graph/graph.h"
#include "shape/ops/registry.h"
#include "shape/testing/rows.h"

namespace tshape {
namespace {

TEST(VariableOpsTest, Resources) {
  ExpectRows(
      BuiltinRegistry(), kTensorFlowDialect,
      {
          {"ReadVariableOp(VarHandleOp(shape=<5,3>))", "[5,3]"},
          {"VariableShape(VarHandleOp(shape=<5,?>), out=i32)", "[2]={5,?}"},
          {"VariableShape(resource[], out=i32)", "[?]"},
          {"AssignAddVariableOp(VarHandleOp(shape=<5,3>), f32[n,3])",
           "if n == 5"},
          {"AssignSubVariableOp(VarHandleOp(shape=<5,3>), f32[3])",
           "error: differ in rank"},
          {"AssignVariableOp(VarHandleOp(shape=<5,3>), f32[5,3], "
           "validate_shape=true)",
           " complete"},
          {"ResourceCountUpTo(VarHandleOp(shape=<>))", "[]"},
          {"VarIsInitializedOp(VarHandleOp(shape=<2>))", "[]"},
          {"a, b = _VarHandlesOp(containers=['',''], shared_names=['a','b'], "
           "shapes=[<2>,<3>]); _ReadVariablesOp(b, a)",
           "[3], [2]"},
      });
}

TEST(VariableOpsTest, AnAssignmentMayChangeTheShape) {
  ExpectRows(
      BuiltinRegistry(), kTensorFlowDialect,
      {
          {"v = VarHandleOp(shape=<5,3>); r = ReadVariableOp(v); "
           "AssignVariableOp(v, f32[7,3]); r",
           "[?,3]"},
          {"v = VarHandleOp(shape=<5,3>); AssignVariableOp(v, f32[5,3]); "
           "ReadVariableOp(v)",
           "[5,3]"},
          {"AssignVariableOp(VarHandleOp(shape=<2>, shared_name='v'), f32[]); "
           "ReadVariableOp(VarHandleOp(shape=<2>, shared_name='v'))",
           "[*]"},
          {"v = VariableV2(shape=<2>); Assign(v, f32[4], "
           "validate_shape=false), v",
           "[4], [?]"},
          {"v = VarHandleOp(shape=<2>); Mystery(v); ReadVariableOp(v)",
           "[*] warning: no shape rule"},
      });
}

TEST(VariableOpsTest, ElementsAreNeverConstants) {
  ExpectRows(BuiltinRegistry(), kTensorFlowDialect,
             {
                 {"v = VarHandleOp(shape=<>); AssignVariableOp(v, 3); "
                  "ReadVariableOp(v, out=i32)",
                  "[]={_u0}"},
             });
}

TEST(VariableOpsTest, References) {
  ExpectRows(
      BuiltinRegistry(), kTensorFlowDialect,
      {
          {"Assign(VariableV2(shape=<4>), f32[n])", "[4] if n == 4"},
          {"AssignAdd(Variable(shape=<4>), f32[3])", "error: [4] and [3]"},
          {"DestroyTemporaryVariable(TemporaryVariable(shape=<2,3>))", "[2,3]"},
          {"RefSelect(i32[], VariableV2(shape=<2,3>), VariableV2(shape=<2,4>))",
           "[2,?]"},
          {"CountUpTo(VariableV2(shape=<2>))", "error: rank 0"},
      });
}

TEST(VariableOpsTest, AReferenceSeesLaterAssignments) {
  ExpectRows(BuiltinRegistry(), kTensorFlowDialect,
             {
                 {"v = VariableV2(shape=<*>); a = Assign(v, f32[2,3], "
                  "validate_shape=false); a, Assign(v, f32[4,3], ^a, "
                  "validate_shape=false)",
                  "[?,3], [?,3]"},
             });
}

}  // namespace
}  // namespace tshape
