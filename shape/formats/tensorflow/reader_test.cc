#include "shape/formats/tensorflow/reader.h"

#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "gtest/gtest.h"
#include "shape/formats/tensorflow/test_support.h"
#include "shape/graph/graph.h"
#include "shape/prototext/to_wire.h"

namespace tshape::tensorflow {
namespace {

TEST(Read, ConnectsNodesInAnyOrder) {
  const absl::StatusOr<Graph> graph = ReadText(Nodes(R"(
      sum = AddV2(parts:1, parts, ^x)
      parts = Unpack(x:0) T{type: DT_FLOAT_REF} num{i: 2}
      x = Placeholder()
      types = IdentityN(x, sum) T{list {type: [DT_BOOL, DT_INT8]}}
      top = TopKV2(x, x))"));
  ASSERT_EQ(PortsText(graph), "x -> types:0 types:1 top:0 top:1");
  const Function& entry = graph->entry();
  EXPECT_EQ(NodeText(entry, "sum"), "sum(parts:1, parts:0, ^x) -> float32");
  EXPECT_EQ(NodeText(entry, "parts"), "parts(x:0) -> float32 float32");
  EXPECT_EQ(NodeText(entry, "types"), "types(x:0, sum:0) -> bool int8");
  EXPECT_EQ(NodeText(entry, "top"), "top(x:0, x:0) -> float32 int32");
  EXPECT_EQ(graph->format, "graphdef");
  EXPECT_EQ(graph->inputs[0].alias, "x:0");
  EXPECT_TRUE(graph->infers_idle_nodes);
  EXPECT_TRUE(graph->warnings.empty());
}

TEST(Read, ANodeLikeAnEarlierOneKeepsItsOwnNameInputsAndFaults) {
  std::string lines = "x = Placeholder();";
  for (int i = 0; i < 40; ++i)
    absl::StrAppend(&lines, "top", i, " = TopKV2(x, x);");
  const absl::StatusOr<Graph> graph = ReadText(Nodes(
      lines + "late = TopKV2(top39:1, last, ^x); last = AddV2(x, top20)"));
  ASSERT_TRUE(graph.ok()) << graph.status();
  EXPECT_EQ(NodeText(graph->entry(), "late"),
            "late(top39:1, last:0, ^x) -> float32 int32");
  EXPECT_EQ(NodeText(graph->entry(), "last"), "last(x:0, top20:0) -> float32");
  for (const auto& [line, error] :
       {std::pair{"bad = TopKV2(x)", "takes 2 inputs, but has 1"},
        {"bad = TopKV2(x, top3:2)", "has 2 outputs"},
        {"top30 = TopKV2(x, x)", "two nodes are named"}}) {
    EXPECT_TRUE(
        absl::StrContains(PortsText(ReadText(Nodes(lines + line))), error))
        << line;
  }
}

TEST(Read, AnInputMayFollowTheAttributes) {
  std::string text = Nodes("x = Placeholder()");
  for (int i = 0; i < 40; ++i) {
    absl::StrAppend(&text, "node {name: 'n", i,
                    "' op: 'Neg' attr {key: 'T' value {type: DT_FLOAT}} "
                    "input: 'x'}");
  }
  EXPECT_EQ(NodeText(ReadText(text).value().entry(), "n39"),
            "n39(x:0) -> float32");
}

TEST(Read, DecodesAttributes) {
  const char* const kRows[][2] = {
      {"a{i: -3}", "-3"},
      {"a{b: true}", "1"},
      {"a{f: 0.5}", "0.5"},
      {"a{s: 'SAME'}", "'SAME'"},
      {"a{type: DT_HALF}", "float16"},
      {"a{shape {dim {size: -1} dim {}}}", "[-1,0]"},
      {"a{tensor {dtype: DT_INT32}}", "int32[]"},
      {"a{}", ""},
      {"a{list {}}", ""},
      {"a{list {i: [1, 2]}}", "1,2"},
      {"a{list {b: [true, false]}}", "1,0"},
      {"a{list {f: [1.5]}}", "1.5"},
      {"a{list {s: ['x', '']}}", "'x',''"},
      {"a{list {shape {} shape {unknown_rank: true}}}", "[],*"},
      {"a{list {tensor {dtype: DT_BOOL}}}", "bool[]"},
      {"a{func {name: 'never_opened'}}", ""},
      {"a{i: 1} a{i: 2}", "2"},
  };
  for (const auto& [attribute, values] : kRows) {
    const auto graph = ReadText(Nodes(absl::StrCat("n = Mine() ", attribute)));
    ASSERT_TRUE(graph.ok()) << graph.status();
    EXPECT_EQ(
        ValuesText(FindAttribute(graph->entry().nodes[0].attributes, "a")),
        values);
  }
}

TEST(Read, NeverDecodesTheRuntimesNotes) {
  const auto graph = ReadText(
      Nodes("n = Mine() _output_shapes{list {shape {dim {size: -7}}}}"));
  ASSERT_TRUE(graph.ok());
  EXPECT_TRUE(graph->entry().nodes[0].attributes.empty());
}

TEST(Read, DeclaresPlaceholdersByProducer) {
  const struct {
    const char* node;
    int producer;
    const char* shape;
  } kRows[] = {
      {"Placeholder() shape{shape {}}", 21, "*"},
      {"Placeholder() shape{shape {}}", 22, "[]"},
      {"Placeholder()", 22, "*"},
      {"Placeholder() shape{shape {dim {size: -1}}}", 0, "[-1]"},
      {"PlaceholderV2() shape{shape {}}", 21, "[]"},
      {"_Arg() _output_shapes{list {shape {dim {size: 2}}}}", 22, "[2]"},
  };
  for (const auto& [node, producer, shape] : kRows) {
    const auto graph =
        ReadText(absl::StrCat(Nodes(absl::StrCat("x = ", node)),
                              "versions { producer: ", producer, "}"));
    ASSERT_EQ(PortsText(graph), "x -> x");
    EXPECT_EQ(graph->entry().nodes[0].kind, NodeKind::kSource);
    EXPECT_EQ(ShapeText(graph->entry().tensors[0].declared), shape) << node;
  }
}

TEST(Read, TakesTheOldVariablesEmptyShapeAsUnknown) {
  const auto graph = ReadText(Nodes(
      "old = Variable() shape{shape {}}; new = VariableV2() shape{shape {}}"));
  const std::vector<Node>& nodes = graph->entry().nodes;
  EXPECT_EQ(ValuesText(FindAttribute(nodes[0].attributes, "shape")), "*");
  EXPECT_EQ(ValuesText(FindAttribute(nodes[1].attributes, "shape")), "[]");
}

TEST(Read, LeavesWeightsInTheFile) {
  const std::string bytes = *TextToWire(
      Nodes("w = Const() dtype{type: DT_INT8} value{tensor {dtype: DT_INT8 "
            "tensor_shape {dim {size: 3}} tensor_content: 'xyz'}}"),
      "tf.GraphDef");
  const absl::StatusOr<Graph> graph = Read(bytes, {});
  ASSERT_TRUE(graph.ok());
  EXPECT_EQ(graph->entry().tensors[0].constant->data.data(),
            bytes.data() + bytes.find("xyz"));
}

TEST(Read, GivesAnUnknownOperatorTheOutputsThatAreUsed) {
  const auto graph = ReadText(
      Nodes("a = Mine(); b = Relu(a:1); c = AddV2(a:4, b); d = Mine(c, a)"));
  EXPECT_EQ(NodeText(graph->entry(), "a"),
            "a() -> unknown unknown unknown unknown unknown");
  EXPECT_EQ(NodeText(graph->entry(), "c"), "c(a:4, b:0) -> float32");
  EXPECT_EQ(NodeText(graph->entry(), "d"), "d(c:0, a:0) -> unknown");
  EXPECT_EQ(graph->operators.size(), 3);
}

TEST(Read, MarksDataflowControl) {
  const struct {
    const char* node;
    NodeKind kind;
  } kRows[] = {
      {"RefSwitch(x, x)", NodeKind::kSwitch},
      {"_SwitchN(x, x) num_outs{i: 3}", NodeKind::kSwitch},
      {"Merge(x, x)", NodeKind::kMerge},
      {"Enter(x)", NodeKind::kEnter},
      {"LoopCond(x)", NodeKind::kLoopCondition},
      {"NextIteration(x)", NodeKind::kNextIteration},
      {"RefExit(x)", NodeKind::kExit},
      {"PlaceholderWithDefault(x)", NodeKind::kOperator},
  };
  for (const auto& [node, kind] : kRows) {
    const auto graph =
        ReadText(Nodes(absl::StrCat("x = Placeholder(); n = ", node)));
    ASSERT_TRUE(graph.ok()) << graph.status();
    EXPECT_EQ(graph->entry().nodes[1].kind, kind) << node;
  }
}

TEST(Read, NamesWhatIsWrong) {
  const char* const kRows[][2] = {
      {"x = Relu(x)", "two nodes are named 'x'"},
      {"y = Relu(z)", "node 'y' (Relu): input 'z': there is no node 'z'"},
      {"y = Relu(x, ^z)", "node 'y' (Relu): input '^z': there is no such node"},
      {"y = Relu(x:1)", "node 'y' (Relu): input 'x:1': 'x' has 1 output"},
      {"y = Relu(x:99999999999)",
       "node 'y' (Relu): input 'x:99999999999': there is no node "
       "'x:99999999999'"},
      {"y = AddV2(x)", "node 'y' (AddV2): takes 2 inputs, but has 1"},
      {"y = AddN(x, x) N{i: 1}", "node 'y' (AddN): takes 1 input, but has 2"},
      {"y = Unpack(x)", "node 'y' (Unpack): attribute 'num' is missing"},
      {"y = Unpack(x) num{i: 2000000}",
       "node 'y' (Unpack): attribute 'num' must give a list of 0 to 1000000 "
       "tensors"},
      {"y = Mine(); z = Relu(y:2000000000)",
       "node 'z' (Relu): input 'y:2000000000': the model is past the limit of "
       "32000000 tensors"},
      {"y = Const(); z = Neg(y)",
       "node 'y' (Const): attribute 'value' is missing"},
      {"y = Const() dtype{type: DT_BOOL} value{tensor {dtype: DT_INT8}}; z = "
       "Neg(y)",
       "node 'y' (Const): its dtype is bool, but that of its value is int8"},
      {"y = Placeholder() shape{shape {dim {size: -2}}}; z = Neg(y)",
       "node 'y' (Placeholder): attribute 'shape': invalid size -2"},
      {"y = Relu(x) T{placeholder: 'T'}",
       "node 'y' (Relu): attribute 'T': no caller gives a value for 'T'"},
      {"y = Relu(\\033)",
       "node 'y' (Relu): input '\\x1b': there is no node '\\x1b'"},
  };
  for (const auto& [nodes, error] : kRows) {
    EXPECT_EQ(
        PortsText(ReadText(Nodes(absl::StrCat("x = Placeholder();", nodes)))),
        error);
  }
  EXPECT_EQ(PortsText(ReadText("node { name: 'a' }")), "node 'a' has no op");
  EXPECT_EQ(PortsText(ReadText("node { op: 'A' }")), "node 1 has no name");
}

TEST(Read, ToleratesFaultsInNodesThatDoNotRun) {
  const std::string text =
      Nodes("x = Placeholder(); y = Relu(x); check = Assert(gone)");
  const auto graph = ReadText(text);
  ASSERT_EQ(PortsText(graph), "x -> y");
  EXPECT_EQ(NodeNamed(graph->entry(), "check").kind, NodeKind::kSource);
  ASSERT_EQ(graph->warnings.size(), 1);
  EXPECT_TRUE(absl::StrContains(graph->warnings[0], "no node 'gone'"));
  EXPECT_TRUE(ReadText(text, {.outputs = {"y"}})->warnings.empty());
}

TEST(Read, WarnsOnceOfMissingTypes) {
  const auto graph = ReadText(Nodes("x = Placeholder() a{}; y = Relu(x) a{}"));
  const std::vector<std::string> warnings = {
      "node 'x' (Placeholder): attribute 'dtype' is missing, so TensorFlow "
      "cannot load the model"};
  EXPECT_EQ(graph->warnings, warnings);
}

TEST(Read, RefusesAFileCutInsideANode) {
  const std::string bytes =
      *TextToWire(Nodes("x = Placeholder(); y = Relu(x)"), "tf.GraphDef");
  EXPECT_EQ(PortsText(Read(bytes.substr(0, bytes.size() - 1), {})),
            "malformed GraphDef: the file is truncated or corrupt");
}

}  // namespace
}  // namespace tshape::tensorflow
