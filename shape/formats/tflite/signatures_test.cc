#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/string_view.h"
#include "gtest/gtest.h"
#include "shape/formats/tflite/reader.h"
#include "shape/formats/tflite/testing.h"
#include "shape/testing/seed.h"

namespace tshape::tflite {
namespace {

constexpr absl::string_view kSubgraphs = R"({
  version: 3,
  subgraphs: [
    {tensors: [{name: "x"}, {name: "y"}], inputs: [0], outputs: [1]},
    {tensors: [{name: "a:0", shape: [1, 3], shape_signature: [-1, 3]},
               {name: "b:0", type: INT32}, {name: "sum"}, {name: "inner"}],
     inputs: [1, 0], outputs: [2, 2]}],
  signature_defs: [)";

std::string Model(absl::string_view key) {
  return absl::StrCat(kSubgraphs, R"(
    {signature_key: "first", inputs: [{name: "in"}]},
    {signature_key: ")",
                      key, R"(", subgraph_index: 1,
     inputs: [{name: "a", tensor_index: 0}, {name: "b", tensor_index: 1}],
     outputs: [{name: "p", tensor_index: 2}, {name: "q", tensor_index: 2}]}]})");
}

std::string Show(absl::string_view model, const ReadOptions& options = {}) {
  const auto graph = Read(AsSeed("tflite", model), options);
  if (!graph.ok()) return std::string(graph.status().message());
  const auto port = [](std::string* out, const Port& port) {
    absl::StrAppend(out, port.name, port.alias.empty() ? "" : "=", port.alias);
  };
  return absl::StrCat(graph->signature, "@", graph->entry().number, "(",
                      absl::StrJoin(graph->inputs, " ", port), ") ",
                      absl::StrJoin(graph->outputs, " ", port), " ",
                      absl::StrJoin(graph->entry().results, ","));
}

TEST(SignaturesTest, ChoosesTheEntry) {
  EXPECT_EQ(Show(Model("serving_default")),
            "serving_default@1(b=b:0 a=a:0) p=sum q=sum 2,2");
  EXPECT_EQ(Show(Model("add"), {.signature = "add"}),
            "add@1(b=b:0 a=a:0) p=sum q=sum 2,2");
  EXPECT_EQ(Show(Model("add")), "first@0(in=x) y 1");
  EXPECT_EQ(Show(absl::StrCat(kSubgraphs, "]}")), "@0(x) y 1");
}

TEST(SignaturesTest, AWrongKeyListsTheRealOnes) {
  EXPECT_EQ(Show(Model("add"), {.signature = "ad"}),
            "there is no signature 'ad'; the model has 'first', 'add'");
  EXPECT_EQ(Show(JsonModel(""), {.signature = "ad"}),
            "there is no signature 'ad'; the model has none");
}

TEST(SignaturesTest, ReplacesTheOutputs) {
  const std::string model = Model("serving_default");
  EXPECT_EQ(Show(model, {.outputs = {"inner", "1:0", "q"}}),
            "serving_default@1(b=b:0 a=a:0) inner=inner 1:0=a:0 q=sum 3,0,2");
  for (const std::string name : {"x", "0:0", "1:4", "1:-1", "1"}) {
    EXPECT_EQ(Show(model, {.outputs = {name}}),
              "subgraph 1 has no tensor '" + name +
                  "'; give a tensor's name, or 1:N for N below 4");
  }
}

TEST(SignaturesTest, IndicesAreChecked) {
  for (const char* fields : {"subgraph_index: 2", "inputs: [{tensor_index: 2}]",
                             "outputs: [{tensor_index: 4294967295}]"}) {
    const std::string model = absl::StrCat(
        kSubgraphs, "{signature_key: 'serving_default', ", fields, "}]}");
    EXPECT_FALSE(Read(model).ok()) << fields;
    EXPECT_FALSE(ListSignatures(model).ok()) << fields;
  }
}

TEST(SignaturesTest, ListsThemAll) {
  const SignatureListing listing = ListSignatures(Model("add")).value();
  EXPECT_EQ(listing.format, "tflite");
  ASSERT_EQ(listing.tag_sets.size(), 1);
  ASSERT_EQ(listing.tag_sets[0].signatures.size(), 2);
  const ListedSignature& add = listing.tag_sets[0].signatures[1];
  EXPECT_EQ(add.key, "add");
  ASSERT_EQ(add.inputs.size(), 2);
  EXPECT_EQ(add.inputs[0].key, "a");
  EXPECT_EQ(add.inputs[0].name, "a:0");
  EXPECT_EQ(add.inputs[0].shape, (std::vector<int64_t>{-1, 3}));
  EXPECT_EQ(add.inputs[1].dtype, DataType::kInt32);
  EXPECT_EQ(add.outputs.size(), 2);
}

}  // namespace
}  // namespace tshape::tflite
