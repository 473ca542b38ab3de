#include "shape/formats/tensorflow/entry_ports.h"

#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "gtest/gtest.h"
#include "shape/formats/tensorflow/test_support.h"

namespace tshape::tensorflow {
namespace {

std::string Entry(absl::string_view side, absl::string_view key,
                  absl::string_view info) {
  return absl::StrCat(side, " { key: '", key, "' value { ", info, " } } ");
}

std::string MetaGraphText(absl::string_view signature) {
  return absl::StrCat("graph_def {", Nodes(R"(
      a = Placeholder() dtype{type: DT_FLOAT} shape{shape {dim {size: -1} dim {size: 3}}}
      b = Placeholder(); spare = Placeholder()
      c = Const() value{tensor {dtype: DT_FLOAT}}
      broken = Neg(gone); hidden = Neg(a); logits = AddV2(hidden, b)
      top = TopKV2(logits, c); after = Neg(broken); done = NoOp(^hidden))"),
                      "} signature_def { key: 'predict' value {", signature,
                      "} }");
}

std::string Usual() {
  return MetaGraphText(Entry("inputs", "second", "name: 'a:0'") +
                       Entry("inputs", "first", "name: 'b:0'") +
                       Entry("outputs", "scores", "name: 'top:0'") +
                       Entry("outputs", "classes", "name: 'top:1'"));
}

TEST(Ports, ComeFromTheSignatureSortedByKey) {
  const auto graph = ReadText(Usual());
  ASSERT_EQ(PortsText(graph), "first second -> classes scores");
  EXPECT_EQ(graph->signature, "predict");
  EXPECT_EQ(graph->inputs[0].alias, "b:0");
  EXPECT_EQ(graph->entry().results[0],
            NodeNamed(graph->entry(), "top").outputs[1]);
  EXPECT_FALSE(graph->infers_idle_nodes);
}

TEST(Ports, FlattenSparseAndCompositeTensors) {
  EXPECT_EQ(
      PortsText(ReadText(MetaGraphText(
          Entry("inputs", "s",
                "coo_sparse { values_tensor_name: 'a:0' indices_tensor_name: "
                "'b:0' dense_shape_tensor_name: 'spare:0' }") +
          Entry("outputs", "r",
                "composite_tensor { components { name: 'top:0' } "
                "components { name: 'top:1' } }") +
          Entry("outputs", "op", "name: 'done'")))),
      "s.indices s.values s.dense_shape -> r.0 r.1 ^done");
}

TEST(Ports, TakeAnInputsShapeFromTheSignature) {
  const char* const kRows[][2] = {
      {"name: 'a:0'", "[-1,3]"},
      {"name: 'a:0' tensor_shape { unknown_rank: true }", "[-1,3]"},
      {"name: 'a:0' tensor_shape {}", "[-1,3]"},
      {"name: 'a:0' tensor_shape { dim { size: 8 } dim { size: -1 } }",
       "[8,3]"},
      {"name: 'b:0' tensor_shape {}", "[]"},
      {"name: 'c:0' tensor_shape { dim { size: 2 } }", "[2]"},
      {"name: 'hidden:0' tensor_shape { dim { size: 5 } }", "[5]"},
  };
  for (const auto& [info, shape] : kRows) {
    const auto graph = ReadText(MetaGraphText(Entry("inputs", "x", info)));
    ASSERT_TRUE(graph.ok()) << graph.status();
    const Tensor& input = graph->entry().tensors[graph->entry().parameters[0]];
    EXPECT_EQ(ShapeText(input.declared), shape) << info;
    EXPECT_EQ(input.constant, nullptr);
  }
}

TEST(Ports, CutTheGraphAtAFedTensor) {
  EXPECT_EQ(PortsText(ReadText(
                MetaGraphText(Entry("inputs", "x", "name: 'broken:0'") +
                              Entry("outputs", "y", "name: 'after:0'")))),
            "x -> y");
  EXPECT_EQ(
      PortsText(ReadText(MetaGraphText(Entry("outputs", "y", "name: 'z:0'")))),
      "signature key 'y': there is no node 'z'");
}

TEST(Ports, FollowTheRequestedOutputs) {
  const struct {
    std::vector<std::string> outputs;
    const char* ports;
  } kRows[] = {
      {{"scores"}, "first second -> scores"},
      {{"top", "top:1", "hidden:0"}, "first second -> top:0 top:1 hidden:0"},
      {{"done", "spare"}, "first second spare -> spare ^done"},
      {{"top:2"}, "output 'top:2': 'top' has 2 outputs"},
      {{"Logit"},
       "output 'Logit': there is no node 'Logit'; near names are 'logits'; the "
       "signature's outputs are 'classes', 'scores'"},
  };
  for (const auto& [outputs, ports] : kRows) {
    EXPECT_EQ(PortsText(ReadText(Usual(), {.outputs = outputs})), ports);
  }
}

TEST(Ports, OfABareGraphAreThePlaceholdersThatAreNeeded) {
  const std::string text = Nodes(
      "b = Placeholder(); a = Placeholder(); y = Neg(a); z = AddV2(y, b)");
  EXPECT_EQ(PortsText(ReadText(text)), "b a -> z");
  EXPECT_EQ(PortsText(ReadText(text, {.outputs = {"y"}})), "a -> y");
}

}  // namespace
}  // namespace tshape::tensorflow
