#include "gtest/gtest.h"
#include "shape/formats/onnx/dialect.h"
#include "shape/ops/registry.h"
#include "shape/testing/rows.h"

namespace tshape {
namespace {

TEST(OnnxSequenceOpsTest, Sequences) {
  ExpectRows(
      BuiltinRegistry(), kOnnxDialect,
      {
          {"SequenceAt(SequenceConstruct(f32[a,2], f32[b,3]), -1)",
           "[b,3] complete"},
          {"SequenceAt(SequenceConstruct(f32[a,2], f32[b,2]), 2)",
           "error: no position 2"},
          {"SequenceAt(SequenceInsert(SequenceConstruct(f32[a]), f32[b], 0), "
           "1)",
           "[a]"},
          {"SequenceAt(SequenceErase(SequenceConstruct(f32[a], f32[b]), 0), 0)",
           "[b]"},
          {"SequenceErase(SequenceEmpty())", "error: empty"},
          {"SequenceLength(SequenceInsert(SequenceEmpty(), f32[a]))", "[]={1}"},
          {"ConcatFromSequence(SequenceConstruct(f32[a,c], f32[b,3]), axis=0)",
           "[a + b,3] if c == 3"},
          {"ConcatFromSequence(SequenceConstruct(f32[a], f32[a]), axis=-1, "
           "new_axis=1)",
           "[a,2]"},
          {"ConcatFromSequence(SequenceEmpty(), axis=0)", "error: empty"},
          {"ConcatFromSequence(SequenceConstruct(f32[3], f32[0,1]), axis=1, "
           "new_axis=1)",
           "[3,2]"},
          {"SequenceAt(SequenceConstruct(f32[2], f32[3]), {-1,0})", "[3]"},
      });
}

TEST(OnnxSequenceOpsTest, Splits) {
  ExpectRows(
      BuiltinRegistry(), kOnnxDialect,
      {
          {"SequenceLength(SplitToSequence(f32[n,4], 3))", "[]={(n + 2)//3}"},
          {"SequenceAt(SplitToSequence(f32[n,4], 3), 0)", "[min(n, 3),4]"},
          {"SequenceAt(SplitToSequence(f32[n,4], 3, axis=1), -1)", "[n,1]"},
          {"SequenceAt(SplitToSequence(f32[n,4], keepdims=0), 2)",
           "[4] if n >= 3"},
          {"SequenceAt(SplitToSequence(f32[n,4], {1,2}), 1)",
           "[2,4] if n == 3"},
          {"SequenceAt(SplitToSequence({n,7}, keepdims=0), 0)", "[]={n}"},
          {"ConcatFromSequence(SplitToSequence(f32[n,4], 3), axis=0)",
           "[n,4] complete"},
          {"ConcatFromSequence(SequenceInsert(SplitToSequence(f32[n,4]), "
           "f32[m,4]), axis=0)",
           "[n + m,4]"},
          {"ConcatFromSequence(SplitToSequence(f32[n,4]), axis=1)", "[1,4*n]"},
          {"SplitToSequence(f32[4], 0)", "error: split"},
      });
}

TEST(OnnxSequenceOpsTest, Maps) {
  ExpectRows(BuiltinRegistry(), kOnnxDialect,
             {
                 {"def f(x, y) { Concat(x, y, axis=0) } "
                  "SequenceAt(SequenceMap(SequenceConstruct(f32[a], f32[b]), "
                  "f32[2], body=@f), 1)",
                  "[b + 2]"},
                 {"def f(x) { Concat(x, x, axis=1) } "
                  "ConcatFromSequence(SequenceMap(SplitToSequence(f32[n,3]), "
                  "body=@f), axis=0)",
                  "[n,6]"},
                 {"def f(x, y) { x } SequenceMap(SequenceConstruct(f32[2]), "
                  "SequenceEmpty(), body=@f)",
                  "error: lengths"},
             });
}

TEST(OnnxSequenceOpsTest, Optionals) {
  ExpectRows(
      BuiltinRegistry(), kOnnxDialect,
      {
          {"OptionalGetElement(Optional(f32[n,3]))", "[n,3] complete"},
          {"OptionalGetElement(f32[n])", "[n]"},
          {"OptionalGetElement(Optional())", "error: empty"},
          {"OptionalHasElement(Optional())", "[]={0}"},
          {"OptionalHasElement(Optional(f32[n]))", "[]={1}"},
          {"SequenceAt(OptionalGetElement(SequenceConstruct(f32[n])), 0)",
           "[n]"},
      });
}

}  // namespace
}  // namespace tshape
