#include "absl/strings/str_cat.h"
#include "gtest/gtest.h"
#include "shape/formats/tensorflow/dialect.h"
#include "shape/formats/tflite/dialect.h"
#include "shape/graph/graph.h"
#include "shape/ops/registry.h"
#include "shape/testing/rows.h"

namespace tshape {
namespace {

TEST(ControlFlowTest, OnlyNodesThatRunCount) {
  ExpectRows(
      BuiltinRegistry(), kTensorFlowDialect,
      {
          {"unused = AddV2(f32[2], f32[3]); Identity(f32[n])", "[n]"},
          {"used = AddV2(f32[2], f32[3]); Identity(f32[n], ^used)",
           "error: do not broadcast"},
          // TensorFlow prunes through calls, branches and loops.
          {"def f(x, y) { x } Call(f32[n], AddV2(f32[2], f32[3]), @f)", "[n]"},
          {"def f(x) { x, EnsureShape(x, shape=<9>) } a, b = Call(f32[n], @f); "
           "a",
           "[n]"},
          {"def f(x) { x, EnsureShape(x, shape=<9>) } x = f32[n]; a, b = "
           "Call(x, @f); c, d = Call(x, @f, ^a); d",
           "[9] if n == 9"},
          {"def f(x) { x, EnsureShape(x, shape=<9>) } a, b = If(true, f32[2], "
           "@f, @f); a",
           "[2]"},
          {"def c(i, x) { Less(i, 3) } def b(i, x) { AddV2(i, 1), "
           "EnsureShape(x, shape=<9>) } i, x = While(0, f32[2], @c, @b); i",
           "[]={3}"},
          {"def c(i, x) { Less(i, 3) } def b(i, x) { AddV2(i, Size(x, "
           "out=i32)), EnsureShape(x, shape=<9>) } i, x = While(0, f32[2], @c, "
           "@b); i",
           "error: the expected shape"},
          {"def f(n) { n, Fill(Sub(n, 3), 0.0) } a, b = Call({n}, @f); a",
           "[1]={n}"},
          {"def c(i, n, x) { Less(i, n) } def b(i, n, x) { AddV2(i, 1), n, "
           "Fill(Sub({5}, i), 0.0) } i, n, x = While(0, i32[]={n}, f32[6], @c, "
           "@b); i",
           "[]={n}"},
          {"def c(i, x) { Less(i, 900) } def b(i, x) { AddV2(i, 1), "
           "Fill(Sub({5}, i), 0.0) } i, x = While(0, f32[6], @c, @b); i",
           "[]={900}"},
          {"def f(x) { unused = EnsureShape(x, shape=<9>); x } "
           "Call(f32[n], @f)",
           "[n]"},
          {"def f(x) { EnsureShape(x, shape=<9>); x } Call(f32[n], @f)",
           "[9] if n == 9"},
      });
}

TEST(ControlFlowTest, CallsAreSpecialised) {
  ExpectRows(
      BuiltinRegistry(), kTensorFlowDialect,
      {
          {"def f(x) { ConcatV2(x, x, 0) } Call(f32[n], @f), Call(f32[2,m], "
           "@f)",
           "[2*n], [4,m]"},
          {"def f(s) { Fill(s, 0.0) } Call({2}, @f), Call({3}, @f), Call({2}, "
           "@f)",
           "[2], [3], [2]"},
          // Each call's data is its own.
          {"def f(x) { Where(x) } Call(bool[n], @f), Call(bool[n], @f)",
           "[_u0,1], [_u1,1]"},
          {"def f(x) { x } Call(f32[], f32[], @f)",
           "error: takes 1 arguments, not 2"},
          // What a call required in a branch must be required again outside it.
          {"def f(x) { EnsureShape(x, shape=<4>) } def g(x) { x } x = f32[n]; "
           "a = If(Greater(Size(f32[m], out=i32), 2), x, @f, @g); Call(x, @f, "
           "^a)",
           "[4] if n == 4 or m <= 2; n == 4"},
          {"def more(n) { AddV2(Call(Sub(n, 1), @count), 2) } def done(n) { 0 "
           "} def count(n) { If(Greater(n, 0), n, @more, @done) } "
           "Call(3, @count)",
           "[]={6}"},
          {"def f(x) { Call(x, @f) } Call(f32[2], @f)",
           "[*] warning: calls itself too deeply"},
      });
}

TEST(ControlFlowTest, Branches) {
  ExpectRows(BuiltinRegistry(), kTensorFlowDialect,
             {
                 {"def a(x) { ConcatV2(x, x, 0) } def b(x) { x } If(true, "
                  "f32[n], @a, @b), If(false, f32[n], @a, @b)",
                  "[2*n], [n]"},
                 {"def a(x) { ConcatV2(x, x, 0) } def b(x) { x } If(bool[], "
                  "f32[n,3], @a, @b)",
                  "[_u0,3]"},
                 {"def a(x) { ExpandDims(x, 0) } def b(x) { x } If(bool[], "
                  "f32[n], @a, @b)",
                  "[*]"},
                 {"def a(x) { Slice(x, {0}, {8}) } def b(x) { x } x = f32[n]; "
                  "If(Greater(Size(x, out=i32), 8), x, @a, @b)",
                  "[min(n, 8)]"},
                 {"def a(x) { Reshape(x, {-1,2}) } def b(x) { Reshape(x, "
                  "{-1,1}) } x = f32[n]; "
                  "Size(If(Greater(Size(x, out=i32), 8), x, @a, @b), out=i32)",
                  "[] if n <= 8 or n % 2 == 0"},
                 {"def a(x) { ConcatV2(x, x, 0) } def b(x) { x } If(bool[0], "
                  "f32[n], @a, @b), If({false}, f32[n], @a, @b)",
                  "[n], [2*n]"},
                 {"def a(x) { x } def b(x) { ConcatV2(x, x, 0) } Case(0, "
                  "f32[n], @a, @a, @b), Case(-1, f32[n], @a, @a, @b)",
                  "[n], [2*n]"},
             });
}

TEST(ControlFlowTest, ARefutedBranchIsAnErrorOnlyIfItIsTaken) {
  ExpectRows(
      BuiltinRegistry(), kTensorFlowDialect,
      {
          {"def bad(x) { AddV2(x, {1.0,2.0}) } def fine(x) { x } If(false, "
           "f32[3], @bad, @fine)",
           "[3]"},
          {"def bad(x) { AddV2(x, {1.0,2.0}) } def fine(x) { x } If(true, "
           "f32[3], @bad, @fine)",
           "error: do not broadcast"},
          {"def bad(x) { AddV2(x, {1.0,2.0}) } def fine(x) { x } If(bool[], "
           "f32[3], @bad, @fine)",
           "[3] warning: fails if it runs"},
          {"def bad(x) { AddV2(x, {1.0,2.0}) } If(bool[], f32[3], @bad, @bad)",
           "error: do not broadcast"},
          {"def bad(x) { AddV2(x, {1.0,2.0}) } def fine(x) { x } "
           "If(Less(Size(f32[n], out=i32), 5), f32[3], @bad, @fine)",
           "[3] if n >= 5 warning: as it does when n <= 4"},
      });
}

TEST(ControlFlowTest, ATfLiteConditionIsItsOneElement) {
  ExpectRows(
      BuiltinRegistry(), kTfLiteDialect,
      {
          {"def a(x) { x } def b(x) { {1,2} } If({false}, i32[n], @a, @b)",
           "[2]"},
          {"def a(x) { x } If(bool[2], i32[n], @a, @a)", "error: one element"},
      });
}

TEST(ControlFlowTest, TfLiteMayOverlookThatALoopGrowsFromEmpty) {
  const auto loop = [](const char* start) {
    return absl::StrCat(
        "def test(i, x) { LESS(i, 3, out=bool) } def body(i, x) { ADD(i, 1), "
        "PAD(x, {{0,1},{0,0}}) } i, y = While(0, ",
        start, ", @test, @body); y");
  };
  ExpectRows(
      BuiltinRegistry(), kTfLiteDialect,
      {{loop("f32[0,2]").c_str(), "[_u0,2] warning: the runtime overlooks"},
       {loop("f32[n-1,2]").c_str(), "[_u0,2]"},
       {loop("f32[1,2]").c_str(), "[4,2]"}});
}

TEST(ControlFlowTest, SwitchesAndMerges) {
  ExpectRows(
      BuiltinRegistry(), kTensorFlowDialect,
      {
          {"Switch(f32[n], bool[1])", "error: expected rank 0"},
          {"no, yes = Switch(f32[n], true); m, i = Merge(ExpandDims(no, 0), "
           "yes); m, i",
           "[n], []={1}"},
          {"x = f32[n]; no, yes = Switch(x, Greater(Size(x, out=i32), 8)); "
           "Merge(no, Slice(yes, {0}, {8}))",
           "[min(n, 8)]"},
          {"no, yes = Switch(f32[3], bool[]); Merge(no, AddV2(yes, {1.0,2.0}))",
           "[3] warning: fails if it runs"},
          {"no, yes = Switch(f32[3], bool[]); Merge(AddV2(no, {1.0,2.0}), "
           "AddV2(yes, {1.0,2.0}))",
           "error: do not broadcast"},
          // A node dies with its control input, and after the merge all is
          // certain again.
          {"no, yes = Switch(f32[], false); pivot = Identity(yes); Merge(no, "
           "AddV2(f32[2], f32[3], ^pivot))",
           "[]"},
          {"no, yes = Switch(f32[n], bool[]); EnsureShape(Merge(no, yes), "
           "shape=<2>)",
           "[2] if n == 2"},
          {"Merge(f32[2,n], f32[3,n])", "[?,n]"},
      });
}

TEST(ControlFlowTest, CountedLoops) {
  ExpectRows(
      BuiltinRegistry(), kTensorFlowDialect,
      {
          {"def c(i, n, x) { Less(i, n) } def b(i, n, x) { AddV2(i, 1), n, "
           "ConcatV2(x, {1.0,2.0}, 0) } "
           "While(0, i32[]={n}, f32[m], @c, @b)",
           "[]={n}, [], [2*n + m]"},
          {"def c(i, n) { Less(i, n) } def b(i, n) { AddV2(i, 3), n } While(2, "
           "i32[]={n}, @c, @b)",
           "[]={3*(n//3) + 2}, []"},
          {"def c(i, n) { Greater(i, 0) } def b(i, n) { Sub(i, 1), AddV2(n, 2) "
           "} While(i32[]={k}, 0, @c, @b)",
           "[]={0}, []={2*k}"},
          {"def c(i, n) { NotEqual(i, n) } def b(i, n) { AddV2(i, 1), n } "
           "While(0, i32[]={n}, @c, @b)",
           "[]={n}, []"},
          {"def c(i) { Less(i, 1) } def b(i) { AddV2(i, 5) } While(0, @c, @b)",
           "[]={5}"},
          {"def c(i, n, l, x) { Less(i, n) } def b(i, n, l, x) { AddV2(i, 1), "
           "n, TensorListPushBack(l, x), x } "
           "i, n, l, x = While(0, i32[]={seq}, EmptyTensorList(-1, -1), "
           "f32[b,8], @c, @b); TensorListStack(l, -1)",
           "[seq,b,8]"},
          {"def ci(j, x) { Less(j, 3) } def bi(j, x) { AddV2(j, 1), "
           "ConcatV2(x, {1.0}, 0) } "
           "def c(i, n, x) { Less(i, n) } def b(i, n, x) { j, y = While(0, x, "
           "@ci, @bi); AddV2(i, 1), n, y } "
           "While(0, i32[]={n}, f32[m], @c, @b)",
           "[], [], [3*n + m]"},
      });
}

TEST(ControlFlowTest, OtherLoops) {
  ExpectRows(
      BuiltinRegistry(), kTensorFlowDialect,
      {
          {"def c(i, x) { Less(i, 4) } def b(i, x) { AddV2(i, 1), ConcatV2(x, "
           "x, 0) } While(0, f32[n,3], @c, @b)",
           "[], [16*n,3]"},
          {"def c(i, n, x) { Less(i, n) } def b(i, n, x) { AddV2(i, 1), n, "
           "ConcatV2(x, x, 0) } While(0, i32[]={n}, f32[1,3], @c, @b)",
           "[], [], [?,3]"},
          {"def c(i, n, x) { Less(i, n) } def b(i, n, x) { AddV2(i, 1), n, "
           "{1.0,2.0} } While(0, i32[]={n}, f32[], @c, @b)",
           "[], [], [2]"},
          {"def c(i, n, x) { Less(i, n) } def b(i, n, x) { AddV2(i, 1), n, "
           "ExpandDims(x, 0) } While(0, i32[]={n}, f32[], @c, @b)",
           "[], [], [*]"},
          {"def c(i, x) { Less(i, 2) } def b(i, x) { AddV2(i, 1), "
           "ExpandDims(x, 0) } While(0, f32[n], @c, @b)",
           "[], [1,1,n]"},
          // The data decides the trips, but the counter and the tensor agree on
          // them.
          {"def c(i, x) { Less(Sum(x, 0), 9.0, out=bool) } def b(i, x) { "
           "AddV2(i, 1), ConcatV2(x, {1.0}, 0) } "
           "While(0, f32[n], @c, @b)",
           "[]={_u0}, [n + _u0]"},
          // A symbol born in the body is of one trip.
          {"def c(i, x, y) { Less(i, 1000) } def b(i, x, y) { AddV2(i, 1), x, "
           "ConcatV2(y, Where(x), 0) } "
           "While(0, bool[n], i64[0,1], @c, @b)",
           "[], [n], [?,1]"},
      });
}

TEST(ControlFlowTest, AnInnerLoopIsRecalledOnlyIfItDoesTheSameAgain) {
  const auto nest = [](const char* inner_test, const char* inner_value,
                       const char* start) {
    return absl::StrCat(
        "def ci(j, x) { ", inner_test, " } def bi(j, x) { AddV2(j, 1), ",
        inner_value,
        " } def c(i, x, all) { Less(i, 1000) } def b(i, x, all) { j, y = "
        "While(0, ",
        start,
        ", @ci, @bi); AddV2(i, 1), x, ConcatV2(all, y, 0) } "
        "i, x, all = While(0, f32[n], f32[0], @c, @b); all");
  };
  constexpr char kGrow[] = "ConcatV2(x, {1.0}, 0)";
  ExpectRows(
      BuiltinRegistry(), kTensorFlowDialect,
      {
          {nest("Less(j, 3)", kGrow, "x").c_str(), "[1000*n + 3000]"},
          // The data decides its trips anew each time.
          {nest("Less(Sum(x, 0), 9.0, out=bool)", kGrow, "x").c_str(), "[?]"},
          // It starts from another value each time.
          {nest("Less(j, 3)", kGrow, "all").c_str(), "[?]"},
      });
}

TEST(ControlFlowTest, ABodysFactsNeedOneTrip) {
  ExpectRows(BuiltinRegistry(), kTensorFlowDialect,
             {
                 {"def c(i, x) { Less(i, 0) } def b(i, x) { i, AddV2(x, "
                  "{1.0,2.0}) } While(0, f32[3], @c, @b)",
                  "[], [3]"},
                 {"def c(i, x) { Less(i, 1) } def b(i, x) { AddV2(i, 1), "
                  "AddV2(x, {1.0,2.0}) } While(0, f32[3], @c, @b)",
                  "error: do not broadcast"},
                 {"def c(i, n, x) { Less(i, n) } def b(i, n, x) { AddV2(i, 1), "
                  "n, EnsureShape(x, shape=<4>) } "
                  "While(3, i32[]={n}, f32[m], @c, @b)",
                  "[], [], [m] if n <= 3 or m == 4; n <= 4 or m == 4"},
                 {"def c(i, n, l) { Less(i, n) } def b(i, n, l) { "
                  "TensorListGetItem(l, i, -1); AddV2(i, 1), n, l } "
                  "While(0, i32[]={n}, TensorListReserve({}, 10), @c, @b)",
                  "[], [], [] if n <= 10"},
             });
}

TEST(ControlFlowTest, LoopsAsDataflow) {
  ExpectRows(
      BuiltinRegistry(), kTensorFlowDialect,
      {
          {"i = Merge(Enter(0), next_i); x = Merge(Enter(f32[m,3]), next_x); "
           "go = LoopCond(Less(i, Enter(i32[]={n}))); "
           "i_out, i_in = Switch(i, go); x_out, x_in = Switch(x, go); next_i = "
           "NextIteration(AddV2(i_in, 1)); "
           "next_x = NextIteration(ConcatV2(x_in, Enter(f32[2,3]), 0)); "
           "Exit(i_out), Exit(x_out)",
           "[]={n}, [m + 2*n,3]"},
          {"a, f0 = TensorArrayV3(0, dynamic_size=true); i = Merge(Enter(0), "
           "next_i); f = Merge(Enter(f0), next_f); "
           "go = LoopCond(Less(i, Enter(i32[]={n}))); i_out, i_in = Switch(i, "
           "go); f_out, f_in = Switch(f, go); "
           "next_i = NextIteration(AddV2(i_in, 1)); next_f = "
           "NextIteration(TensorArrayWriteV3(Enter(a), i_in, Enter(f32[b]), "
           "f_in)); "
           "done = Exit(f_out); TensorArrayGatherV3(a, Range(0, "
           "TensorArraySizeV3(a, done), 1), done)",
           "[n,b]"},
          {"i = Merge(Enter(0, frame_name='a'), next_i); x = "
           "Merge(Enter(f32[m], frame_name='a'), next_x); "
           "go = LoopCond(Less(i, Enter(i32[]={n}, frame_name='a'))); i_out, "
           "i_in = Switch(i, go); x_out, x_in = Switch(x, go); "
           "j = Merge(Enter(Mul(i_in, 0), frame_name='b'), next_j); y = "
           "Merge(Enter(x_in, frame_name='b'), next_y); more = "
           "LoopCond(Less(j, 2)); "
           "j_out, j_in = Switch(j, more); y_out, y_in = Switch(y, more); "
           "next_j = NextIteration(AddV2(j_in, 1)); "
           "next_y = NextIteration(ConcatV2(y_in, {1.0}, 0)); next_i = "
           "NextIteration(AddV2(i_in, 1)); "
           "next_x = NextIteration(Exit(y_out)); Exit(x_out)",
           "[m + 2*n]"},
          {"no, yes = Switch(f32[3], false); x = Merge(Enter(yes), next); go = "
           "LoopCond(Less(Size(x, out=i32), 9)); "
           "x_out, x_in = Switch(x, go); next = NextIteration(AddV2(x_in, "
           "{1.0,2.0})); Merge(no, Exit(x_out))",
           "[3]"},
      });
}

TEST(ControlFlowTest, SoundnessTraps) {
  ExpectRows(
      BuiltinRegistry(), kTensorFlowDialect,
      {
          {"AddV2(f32[a], f32[b])",
           "[max(a, b)] if a == 1 or a == b or b == 1"},
          {"x = f32[3]; Slice(x, {0}, Sub(Shape(x, out=i32), 4))", "[3]"},
          {"Conv2D(f32[1,2,2,1], f32[5,5,1,1], strides=[1,2,2,1], "
           "padding='VALID')",
           "[1,0,0,1] warning: leaves nothing"},
          {"Cast(Ceil(Mul(Cast(25, out=f32), 0.6)), out=i32)", "[]={16}"},
          {"Cast(Ceil(Mul(Cast(i32[]={h}, out=f32), 0.6)), out=i32)",
           "[]={_u0}"},
          {"Squeeze(f32[n,3])", "[*]"},
          {"Div(-7, 2)", "[]={-3}"},
      });
}

}  // namespace
}  // namespace tshape
