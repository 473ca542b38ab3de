#include "gtest/gtest.h"
#include "shape/formats/onnx/dialect.h"
#include "shape/ops/registry.h"
#include "shape/testing/rows.h"

namespace tshape {
namespace {

TEST(OnnxReductionOpsTest, Reduce) {
  ExpectRows(BuiltinRegistry(), kOnnxDialect,
             {
                 {"ReduceSum(f32[a,b])", "[1,1]"},
                 {"ReduceSum(f32[a,b], noop_with_empty_axes=1)", "[a,b]"},
                 {"ReduceMean(f32[a,b], axes=[-1], keepdims=0, opset=13)",
                  "[a] complete"},
                 {"ReduceL2(f32[a,b], {0,0})", "[1,b]"},
                 {"ReduceMax(f32[*], keepdims=0)", "[]"},
                 {"ReduceProd(Shape(f32[a,3]), keepdims=0)", "[]={3*a}"},
                 {"ReduceMin(f32[2], {1})", "error: out of range"},
                 {"ReduceSum(f32[0,2], {-1}, keepdims=0)",
                  "[0,2] warning: the input is empty"},
                 {"ReduceMax(f32[0], {1})", "[0] warning: the input is empty"},
                 {"ReduceMax(f32[0,2], i64[1], keepdims=0)", "[*]"},
                 {"ReduceMax(f32[], {0})", "[] warning: no axis"},
                 {"ReduceSum(NonZero(f32[n]), {-1})", "[1,1] gaps: ReduceSum"},
             });
}

TEST(OnnxReductionOpsTest, Scan) {
  ExpectRows(BuiltinRegistry(), kOnnxDialect,
             {
                 {"CumSum({1,2,3}, 0, reverse=1)", "[3]={6,5,3}"},
                 {"CumProd(f32[a,b], -1)", "[a,b]"},
                 {"CumSum(f32[a], 1)", "error: out of range"},
                 {"CumSum(f32[0], 3)", "[0]"},
             });
}

}  // namespace
}  // namespace tshape
