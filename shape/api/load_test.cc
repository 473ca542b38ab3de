#include "shape/load.h"

#include <filesystem>
#include <fstream>
#include <string>
#include <vector>

#include "absl/hash/hash.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/string_view.h"
#include "absl/strings/substitute.h"
#include "gtest/gtest.h"
#include "shape/files/source_file.h"
#include "shape/formats/tensorflow/test_support.h"
#include "shape/prototext/to_wire.h"

namespace tshape {
namespace {

constexpr absl::string_view kTfLite =
    "{version: 3, subgraphs: [{tensors: [{name: 'x'}], inputs: [0]}],"
    " signature_defs: [{signature_key: 'serve'}]}";
constexpr absl::string_view kGraphDef =
    "node { name: 'x' op: 'Placeholder'"
    "       attr { key: 'dtype' value { type: DT_FLOAT } } }";

std::string SavedModel(absl::string_view key) {
  return absl::StrCat(
      "meta_graphs { graph_def {", kGraphDef, "} signature_def { key: '", key,
      "' value { inputs { key: 'in' value { name: 'x:0' } }"
      "          outputs { key: 'out' value { name: 'x:0' } } } } }");
}

class LoadTest : public testing::Test {
 protected:
  ~LoadTest() override { std::filesystem::remove_all(root_); }

  std::string Path(absl::string_view name) const {
    return absl::StrCat(root_, "/", name);
  }

  std::string Write(absl::string_view name, absl::string_view contents) const {
    const std::filesystem::path path = Path(name);
    std::filesystem::create_directories(path.parent_path());
    std::ofstream(path) << contents;
    return path;
  }

  void ExpectError(absl::string_view name, absl::string_view part) const {
    for (const absl::Status& status : {LoadModel(Path(name)).status(),
                                       LoadSignatures(Path(name)).status()}) {
      EXPECT_TRUE(absl::StartsWith(status.message(), Path(name))) << status;
      EXPECT_TRUE(absl::StrContains(status.message(), part)) << status;
    }
  }

 private:
  std::string root_ = testing::TempDir() + "/load";
};

TEST(OpenForEachSignatureTest, ReadsLaterSignaturesWithoutTheOthersNodes) {
  std::string nodes, signatures;
  for (const char* key : {"a", "b", "c"}) {
    absl::SubstituteAndAppend(
        &nodes,
        "node { name: 'x$0' op: 'Placeholder' } node { name: 'w$0' op: 'NoOp' }"
        "node { name: 'y$0' op: 'Neg' input: ['x$0:0', '^w$0'] }",
        key);
    absl::SubstituteAndAppend(
        &signatures,
        "signature_def { key: '$0' value { outputs { key: 'y' value { name: "
        "'y$0:0' } } } }",
        key);
  }
  const std::string text = absl::StrCat("graph_def {", nodes, "}", signatures);
  const GraphReader read = OpenForEachSignature(text).value();
  EXPECT_EQ(read({"a"}).value().entry().nodes.size(), 9);
  const Graph later = read({"c"}).value();
  ASSERT_EQ(later.entry().nodes.size(), 3);
  EXPECT_EQ(later.entry().nodes[2].name, "yc");
  EXPECT_EQ(later.entry().nodes[2].control_inputs.size(), 1);
  EXPECT_FALSE(read({"d"}).ok());
}

TEST(OpenForEachSignatureTest, ReadsEachPartOfAnMlirFile) {
  const GraphReader read = OpenForEachSignature(
                               "func.func @f() { return }\n// -----\n"
                               "func.func @f(%a: tensor<2xf32>) { return }")
                               .value();
  EXPECT_EQ(read({"2:f"}).value().inputs.size(), 1);
  EXPECT_EQ(read({"1"}).value().inputs.size(), 0);
}

TEST_F(LoadTest, TheContentDecidesTheFormat) {
  EXPECT_EQ(LoadModel(Write("a.pb", kTfLite)).value().format, "tflite");
  EXPECT_EQ(LoadModel(Write("a.tflite", kGraphDef)).value().format, "graphdef");
  EXPECT_EQ(ReadModel(kTfLite).value().format, "tflite");
  EXPECT_EQ(ReadModel(kGraphDef).value().format, "graphdef");
}

TEST_F(LoadTest, TheGraphKeepsItsFile) {
  // node { name: "x" op: "Placeholder" attr { key: "dtype" value { type: 1 } }
  // }
  const std::string path =
      Write("a",
            "\x0a\x1d\x0a\x01x\x12\x0bPlaceholder\x2a\x0b\x0a\x05"
            "dtype\x12\x02\x30\x01");
  const Graph graph = LoadModel(path).value();
  std::filesystem::remove(path);
  EXPECT_EQ(graph.entry().nodes.at(0).name, "x");
}

TEST_F(LoadTest, ListsSignatures) {
  for (const auto& listing :
       {LoadSignatures(Write("a", kTfLite)), ReadSignatures(kTfLite),
        ReadSignatures(SavedModel("serve"))}) {
    EXPECT_EQ(listing.value().tag_sets.at(0).signatures.at(0).key, "serve");
  }
}

TEST_F(LoadTest, AFolderIsASavedModel) {
  Write("m/saved_model.pbtxt", SavedModel("text"));
  EXPECT_EQ(LoadModel(Path("m")).value().signature, "text");
  Write("m/saved_model.pb", SavedModel("preferred"));
  EXPECT_EQ(LoadModel(Path("m/")).value().signature, "preferred");
}

TEST_F(LoadTest, OtherFoldersAreExplained) {
  Write("versions/9/saved_model.pb", "");
  Write("versions/10/saved_model.pb", "");
  ExpectError("versions", "such as " + Path("versions/10"));
  Write("chunked/saved_model.cpb", "");
  ExpectError("chunked", "chunked SavedModel");
  Write("loose/a.tflite", "");
  ExpectError("loose/", "such as " + Path("loose/a.tflite"));
  Write("other/notes.txt", "");
  ExpectError("other", "no saved_model.pb");
}

TEST_F(LoadTest, ErrorsNameTheFile) {
  ExpectError("missing", "missing: cannot open: No such file");
  Write("m/saved_model.pb", "version https://git-lfs.github.com/spec/v1\n");
  ExpectError("m", "m/saved_model.pb: the file is a Git LFS pointer");
  Write("ck/model.meta", "");
  ExpectError("ck/model", "give its graph, " + Path("ck/model.meta"));
  Write("latin1", R"(node { name: "caf\351" op: "NoOp" })");
  EXPECT_TRUE(absl::StrContains(LoadModel(Path("latin1")).status().message(),
                                "not UTF-8"));
  Write("cut", "....TFL3....");
  ExpectError("cut", "truncated");
}

// Each constant of each function, as "name[shape] hash of its data".
std::string ConstantsText(const absl::StatusOr<Graph>& graph) {
  if (!graph.ok()) return std::string(graph.status().message());
  std::string text;
  for (const Function& function : graph->functions) {
    for (const Tensor& tensor : function.tensors) {
      if (tensor.constant == nullptr) continue;
      absl::StrAppend(&text, function.nodes[tensor.producer].name,
                      tensorflow::ShapeText({true, tensor.constant->shape}),
                      static_cast<int>(tensor.constant->encoding), " ",
                      absl::HashOf(tensor.constant->data), "\n");
    }
  }
  return text;
}

std::string ConstantLine(absl::string_view name, int count,
                         absl::string_view elements) {
  return absl::Substitute(
      "$0 = Const() dtype{type: DT_INT8} value{tensor {dtype: DT_INT8 "
      "tensor_shape {dim {size: $1}} $2}};",
      name, count, elements);
}

std::string ContentLine(absl::string_view name, int count, char filler) {
  return ConstantLine(
      name, count,
      absl::StrCat("tensor_content: '", std::string(count, filler), "'"));
}

// Has constants on both sides of each size at which the skeleton of a file is
// made in another way, and in each form and place.
std::string LargeGraphDef() {
  std::string lines;
  int index = 0;
  for (int size = 500; size < 100'000; size += size < 2100 ? 11 : size, ++index)
    lines += ContentLine(absl::StrCat("c", index), size, 'a' + index % 26);
  // The bytes of the first weight's stub.
  lines += ConstantLine("like_a_stub", 4, R"(tensor_content: '\0\0\0\0')");
  lines += ConstantLine(
      "list", 900,
      absl::StrCat("int_val: [", absl::StrJoin(std::vector(900, 7), ","), "]"));
  // In a smaller file, only weights of 32 KiB or more get stubs.
  lines += ContentLine("filler", 4 << 20, 'f');
  lines += "call = f() T{type: DT_INT8}";
  const std::string library = tensorflow::FunctionText(
      "f", "", ContentLine("inner", 40'000, 'z'), "inner:output:0");
  return TextToWire(absl::StrCat(tensorflow::Nodes(lines), "library {", library,
                                 "} versions {producer: 99}"),
                    "tf.GraphDef")
      .value();
}

TEST_F(LoadTest, ALargeGraphDefIsReadAsItsBytesWouldBe) {
  const std::string bytes = LargeGraphDef();
  const absl::StatusOr<Graph> graph = LoadModel(Write("large.pb", bytes));
  ASSERT_TRUE(graph.ok()) << graph.status();
  EXPECT_FALSE(graph->file->is_settled());
  EXPECT_EQ(graph->functions.size(), 2);
  EXPECT_EQ(ConstantsText(graph), ConstantsText(ReadModel(bytes)));
  ASSERT_TRUE(graph->file->Settle().ok());
  EXPECT_EQ(graph->source, bytes);
  EXPECT_EQ(ConstantsText(graph), ConstantsText(ReadModel(bytes)));
}

TEST_F(LoadTest, AGraphDefWithoutLargeWeightsDoesNotDependOnItsFile) {
  std::string lines;
  for (int i = 0; i < 20; ++i)
    lines += ContentLine(absl::StrCat("c", i), 20'000, 'a');
  const std::string bytes =
      TextToWire(tensorflow::Nodes(lines), "tf.GraphDef").value();
  const absl::StatusOr<Graph> graph = LoadModel(Write("light.pb", bytes));
  Write("light.pb", "");
  ASSERT_TRUE(graph.ok()) << graph.status();
  EXPECT_EQ(graph->file, nullptr);
  EXPECT_EQ(graph->source, bytes);
  EXPECT_EQ(ConstantsText(graph), ConstantsText(ReadModel(bytes)));
}

TEST_F(LoadTest, ADamagedLargeGraphDefIsReadAsItsBytesWouldBe) {
  const std::string whole = LargeGraphDef();
  const auto expect_same = [&](const std::string& bytes) {
    EXPECT_TRUE(absl::EndsWith(ConstantsText(LoadModel(Write("bad.pb", bytes))),
                               ConstantsText(ReadModel(bytes))));
  };
  expect_same(whole.substr(0, whole.size() - 20'000));
  // The tags and lengths that lead to one weight.
  const size_t start = whole.find("c20") - 5;
  for (size_t i = start; i < start + 50; ++i) {
    for (const char change : {'\x01', '\x80'}) {
      std::string bytes = whole;
      bytes[i] ^= change;
      expect_same(bytes);
    }
  }
}

}  // namespace
}  // namespace tshape
