#include "shape/formats/tensorflow/likely_outputs.h"

#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "gtest/gtest.h"
#include "shape/formats/tensorflow/test_support.h"

namespace tshape::tensorflow {
namespace {

std::string Ports(absl::string_view nodes) {
  return PortsText(ReadText(Nodes(absl::StrCat(
      "x = Placeholder(); w = VariableV2(); c = Const() value{tensor {}};",
      nodes))));
}

constexpr char kSave[] =
    "save/Const = PlaceholderWithDefault(c) dtype{type: DT_STRING};"
    "save/SaveV2 = SaveV2(save/Const, c, c, w);"
    "save/done = Identity(save/Const, ^save/SaveV2);"
    "save/RestoreV2 = RestoreV2(save/Const, c, c) dtypes{list {type: "
    "DT_FLOAT}};"
    "save/Assign = Assign(w, save/RestoreV2); save/all = NoOp(^save/Assign)";

TEST(LikelyOutputs, SetChoresAside) {
  for (const char* chores : {
           "",
           kSave,
           "r = RandomUniform(c); a = Assign(w, r); init = NoOp(^a)",
           "read = Identity(w); h = VarHandleOp(); v = ReadVariableOp(h)",
           "ok = IsVariableInitialized(w); report = LogicalNot(ok)",
           "positive = Greater(x, c); check = Assert(positive, x)",
           "step = Neg(x); average = AssignSub(w, step)",
           "s = Switch(x, c); taken = Identity(s:1)",
       }) {
    EXPECT_EQ(Ports(absl::StrCat("y = MatMul(x, w);", chores)), "x -> y")
        << chores;
  }
}

TEST(LikelyOutputs, UncoverWhatOnlyChoresConsume) {
  EXPECT_EQ(Ports(R"(
      logits = MatMul(x, w)
      top = ArgMax(logits, c)
      probabilities = Softmax(logits)
      picture = HistogramSummary(c, probabilities)
      loss = L2Loss(logits)
      leftover = Shape(logits)
      gradients/Shape = Shape(loss)
      gradients/w = Fill(gradients/Shape, c)
      gradients/unused = Neg(logits)
      update = ApplyGradientDescent(w, c, gradients/w)
      train = NoOp(^update))"),
            "x -> top probabilities loss");
}

TEST(LikelyOutputs, KeepOtherUnconsumedNodes) {
  EXPECT_EQ(Ports("y = Identity(x); noise = RandomUniform(c)"), "x -> y noise");
  EXPECT_EQ(Ports("y = Neg(x); gradients/x = Neg(x)"), "x -> y gradients/x");
  EXPECT_EQ(Ports("s = Switch(x, c); m = Merge(s, s:1)"), "x -> m");
}

TEST(LikelyOutputs, SetAsideOnlyTheSpareExitsOfALoop) {
  const std::string loop = R"(
      e = Enter(x); m = Merge(e, n); go = LoopCond(m); s = Switch(m, go)
      n = NextIteration(s:1); inner = Neg(s:1); one = Exit(s); two = Exit(s);)";
  EXPECT_EQ(Ports(loop), "x -> one two");
  EXPECT_EQ(Ports(loop + "y = Neg(two)"), "x -> y");
}

TEST(LikelyOutputs, RunChoresThatAreTheGraphsPurpose) {
  EXPECT_EQ(Ports("a = Assign(w, x)"), "x -> a ^a");
  EXPECT_EQ(Ports("y = Mul(x, w); s = ScalarSummary(c, y)"), "x -> y ^s");
  EXPECT_EQ(Ports("y = Less(x, w); t = Assert(y, x)"), "x -> y ^t");
}

TEST(LikelyOutputs, ShowTheEngineACycle) {
  EXPECT_EQ(PortsText(ReadText(Nodes("a = Neg(b); b = Neg(a)"))), "-> a b");
}

}  // namespace
}  // namespace tshape::tensorflow
