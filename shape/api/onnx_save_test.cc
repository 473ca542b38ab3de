#include <cstdint>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/string_view.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "shape/core/data_type.h"
#include "shape/core/limits.h"
#include "shape/core/wire.h"
#include "shape/formats/onnx/dialect.h"
#include "shape/graph/edits.h"
#include "shape/graph/graph.h"
#include "shape/prototext/to_wire.h"
#include "shape/save.h"
#include "shape/testing/onnx_text.h"
#include "shape/tshape.h"

namespace tshape::onnx {
namespace {

namespace fs = std::filesystem;
using namespace onnx_text;  // NOLINT(google-build-using-namespace)
using ::testing::HasSubstr;

std::string Contents(const fs::path& path) {
  std::stringstream file;
  file << std::ifstream(path).rdbuf();
  return file.str();
}

// A message with its fields in the order of their numbers, and lists of small
// integers packed. A payload that parses is taken for a message.
std::string Sorted(absl::string_view message) {
  std::vector<std::string> by_number(32);
  bool fits = true;
  const bool parses = ForEachField(message, [&](const WireField& field) {
    fits &= field.number < by_number.size();
    if (fits) by_number[field.number] += Sorted(field.payload) + ";";
  });
  std::string text;
  if (!parses || !fits) {
    for (const char byte : message)
      text += byte >= ' ' ? std::string(1, byte) : absl::StrCat(+byte, ";");
    return text.ends_with(';') ? text.substr(0, text.size() - 1) : text;
  }
  for (int number = 0; number < std::ssize(by_number); ++number) {
    if (!by_number[number].empty())
      absl::StrAppend(&text, " ", number, "{", by_number[number], "}");
  }
  return text;
}

// Edits to a model, which go by the names of its tensors.
class Editor {
 public:
  explicit Editor(const std::string& text, const ReadOptions& options = {})
      : bytes_(Binary(text)), model_(Model::Read(bytes_, options).value()) {}

  // The first node that has the name and operator. Later calls are about its
  // function.
  NodeId NodeAt(absl::string_view name, absl::string_view op = "") {
    const Graph& graph = model_.graph();
    for (int id = 0; id < graph.functions.size(); ++id) {
      function = FunctionId{id};
      for (NodeId node = 0; node < graph.functions[id].nodes.size(); ++node) {
        const Node& one = graph.functions[id].nodes[node];
        if (one.name == name &&
            (op.empty() || graph.operators[one.op].name == op))
          return node;
      }
    }
    ADD_FAILURE() << name;
    return 0;
  }

  TensorId Id(absl::string_view name) const {
    const auto& tensors = model_.graph().function(function).tensors;
    TensorId id = 0;
    while (tensors.at(id).name != name) ++id;
    return id;
  }

  TensorId Add(Edits::NewTensor tensor = {}) {
    tensor.function = function;
    auto id =
        static_cast<TensorId>(model_.graph().function(function).tensors.size());
    for (const auto& other : edits.tensors) id += other.function == function;
    edits.tensors.push_back(tensor);
    return id;
  }

  // Gives an input of a node the constant [5].
  void Feed(absl::string_view name, int input, absl::string_view op = "") {
    const NodeId node = NodeAt(name, op);
    edits.inputs.push_back(
        {function, node, input,
         Add({.dtype = DataType::kInt8, .shape = {1}, .data = "\5"})});
  }

  void Remove(absl::string_view name) {
    const NodeId node = NodeAt(name);
    edits.removals.push_back({function, node});
  }

  // The file that is written, or why there is none.
  std::string Save() const {
    const std::string path = testing::TempDir() + "/edited.onnx";
    std::vector<std::string> notes;
    const absl::Status status = SaveModel(
        model_.graph(), edits, path,
        [](absl::string_view bytes) { return Model::Read(bytes).status(); },
        notes);
    return status.ok() ? Sorted(Contents(path)) : status.ToString();
  }

  Edits edits;
  FunctionId function = {};

 private:
  std::string bytes_;
  Model model_;
};

std::string Saved(const std::string& text) { return Sorted(Binary(text)); }

std::string FiveAs(absl::string_view name) {
  return absl::StrCat("name: '", name,
                      R"(' data_type: 3 dims: 1 raw_data: '\5')");
}

std::string Five(absl::string_view name) {
  return absl::StrCat("initializer { ", FiveAs(name), " }");
}

TEST(OnnxSaveTest, ReplacesInputsAndDropsTheConstantsThatFallOutOfUse) {
  const std::string rest = Five("shared") + Five("idle") + Five("tshape_0") +
                           In("x", "n") + Out("y");
  Editor editor(Text(Int("k", 1) + Op("a", "Op", "x,k,w,shared,x") +
                     Op("y", "Op", "a,shared") + Five("w") + In("w", "1") +
                     Info("w", "1") + Info("k", "") + rest));
  for (const int input : {1, 2, 3}) editor.Feed("a", input);
  editor.edits.inputs.push_back({{}, editor.NodeAt("a"), 4, kOmittedTensor});
  editor.edits.inputs.push_back({{}, editor.NodeAt("y"), 4, editor.Id("x")});
  editor.Add({.dtype = DataType::kInt8, .data = "\1"});
  EXPECT_EQ(
      editor.Save(),
      Saved(Text(Op("a", "Op", "x,tshape_1,tshape_2,tshape_3,-") +
                 Op("y", "Op", "a,shared,-,-,x") + rest + Five("tshape_1") +
                 Five("tshape_2") + Five("tshape_3"))));
}

TEST(OnnxSaveTest, ListsInitializersAmongTheInputsOfAnOldModel) {
  const auto old = [](const std::string& graph) {
    return absl::StrReplaceAll(Text(graph),
                               {{"ir_version: 8", "ir_version: 3"}});
  };
  Editor editor(old(Op("y", "Op", "x") + In("x", "n") + Out("y")));
  editor.Feed("y", 1);
  EXPECT_EQ(editor.Save(),
            Saved(old(Op("y", "Op", "x,tshape_0") + In("x", "n") + Out("y") +
                      Five("tshape_0") + In("tshape_0", "1", 3))));
}

TEST(OnnxSaveTest, AttributesKeepTheirTypes) {
  const auto file = [](const std::string& attributes) {
    return Text(Op("y", "Op", "x", attributes) + In("x", "n") + Out("y"));
  };
  Editor editor(file(With("list", "type: INTS ints: [1, 2]") +
                     With("scale", "type: FLOAT f: 1") + With("gone", "i: 1")));
  editor.edits.options = {{{}, 0, "gone"},
                          {{}, 0, "word", {}, "SAME"},
                          {{}, 0, "new_list", {6}, "", true},
                          {{}, 0, "one", {4}},
                          {{}, 0, "one", {5}},
                          {{}, 0, "scale", {2}},
                          {{}, 0, "list", {3}}};
  EXPECT_EQ(editor.Save(), Saved(file(With("list", "type: INTS ints: 3") +
                                      With("scale", "type: FLOAT f: 2") +
                                      With("one", "type: INT i: 5") +
                                      With("new_list", "type: INTS ints: 6") +
                                      With("word", "type: STRING s: 'SAME'"))));
  editor.edits.options = {{{}, 0, "scale", {2, 3}}};
  EXPECT_THAT(editor.Save(), HasSubstr("FAILED_PRECONDITION"));
}

TEST(OnnxSaveTest, InsertedNodesTakeOverAnOutput) {
  const std::string ports = In("x", "n") + Result("y", "n");
  Editor editor(Text(Op("y", "Relu", "x") + ports));
  const TensorId between = editor.Add();
  editor.edits.insertions = {
      {{}, 0, {kOnnxDialect, "A"}, {editor.Id("x")}, between, {{"axis", 1}}},
      {{},
       0,
       {kOnnxDialect, "B"},
       {between},
       editor.Id("y"),
       {},
       {{"l", {2}}}}};
  editor.Remove("y");
  EXPECT_EQ(
      editor.Save(),
      Saved(Text(Op("tshape_0", "A", "x",
                    "name: 'tshape_1' " + With("axis", "type: INT i: 1")) +
                 Op("y", "B", "tshape_0",
                    "name: 'tshape_2' " + With("l", "type: INTS ints: 2")) +
                 ports)));
  editor.edits.insertions[0].op.name = "com.other.A";
  EXPECT_THAT(editor.Save(), HasSubstr("domain is imported"));
}

std::string If(const std::string& then, const std::string& otherwise) {
  return Op("y", "If", "c",
            WithGraph("then_branch", then) +
                WithGraph("else_branch", otherwise)) +
         In("c", "", kBool);
}

TEST(OnnxSaveTest, LeavesNoStaleShape) {
  const auto open = [](absl::string_view field, absl::string_view name) {
    return Declared(field, name,
                    "tensor_type { elem_type: 1 shape { dim {} } }");
  };
  const auto list = [](absl::string_view dim) {
    return Declared("output", "l",
                    absl::StrCat("sequence_type { elem_type { tensor_type { "
                                 "shape { dim { ",
                                 dim, " } } } } }"));
  };
  const std::string nodes = Op("a", "Relu", "x") + Op("b", "Relu", "a") +
                            Op("d", "Relu", "a") + Op("l", "Op", "a") +
                            Five("w") + Info("w", "1");
  const std::string then = Op("t", "Relu", "a");
  const std::string otherwise = Op("u", "Relu", "a") + Op("e", "Relu", "u");
  Editor editor(Text(nodes +
                     If(then + Result("t", "2"),
                        otherwise + Info("u", "2") + Result("e", "2")) +
                     In("x", "2") + Info("a", "2") + Info("b", "2") +
                     Result("y", "2") + list("dim_value: 2")));
  editor.edits.drops_other_shapes = true;
  for (const char* name : {"x", "a", "d"})
    editor.edits.shapes.push_back({{}, editor.Id(name), {{-1}}, {}, {"n"}});
  for (const char* name : {"t", "e"}) {
    editor.NodeAt(name);
    editor.edits.shapes.push_back({editor.function,
                                   editor.Id(name),
                                   {{Edits::StoredShape::kAsRecorded}}});
  }
  EXPECT_EQ(editor.Save(), Saved(Text(nodes +
                                      If(then + open("output", "t"),
                                         otherwise + open("output", "e")) +
                                      In("x", "n") + Info("a", "n") +
                                      open("output", "y") + list(""))));
}

TEST(OnnxSaveTest, RefusesAShapeForAnInputWithoutAType) {
  Editor editor(Text("input { name: 'x' }" + Out("x")));
  editor.edits = {.shapes = {{{}, 0, {{2}}}}, .drops_other_shapes = true};
  EXPECT_THAT(editor.Save(), HasSubstr("known element type"));
}

TEST(OnnxSaveTest, EditsSubgraphsAndWhatTheyCapture) {
  const auto file = [](const std::string& then, const std::string& rest) {
    return Text(If(then + Out("t"), Op("e", "Op", "w") + Out("e")) + Five("w") +
                Out("y") + rest);
  };
  Editor editor(file(Op("t", "Op", "v,w,u"), Five("v") + Five("u")));
  editor.Feed("t", 1);
  editor.Feed("y", 1);
  editor.edits.shapes = {{FunctionId{1}, 0}, {FunctionId{2}, 0}};
  EXPECT_EQ(editor.Save(),
            Saved(file(Op("t", "Op", "tshape_1,tshape_0,u") + Five("tshape_0"),
                       Five("u") + Five("tshape_1"))));
}

TEST(OnnxSaveTest, EditsALoopButNotItsSteps) {
  const auto file = [](absl::string_view inputs, const std::string& rest) {
    return Text(Op("y,rows", "Loop", inputs,
                   WithGraph("body", In("i", "", kInt64) + In("c", "", kBool) +
                                         In("v", "1") + Out("c,v,v"))) +
                In("x", "1") + Out("y,rows") + rest);
  };
  Editor editor(file("k,-,x", Five("k")));
  editor.Feed("y", 0, "Loop.Start");
  editor.Feed("y", 2, "Loop");
  EXPECT_EQ(editor.Save(), Saved(file("tshape_0,-,tshape_1",
                                      Five("tshape_0") + Five("tshape_1"))));
  editor.Feed("y", 1, "Loop.AddRow");
  EXPECT_THAT(editor.Save(), HasSubstr("to or from its subgraph"));
}

std::string Local(absl::string_view name, const std::string& nodes) {
  return absl::StrCat("functions { domain: 'my' name: '", name,
                      "' input: 'p' output: 'r' ", nodes, "}");
}

TEST(OnnxSaveTest, EditsAFunctionThatHasOneCall) {
  const std::string call = Op("a", "F", "x", "domain: 'my'");
  const std::string ports = In("x", "n") + Out("a");
  const std::string function = Local("F", Int("k", 1) + Op("r", "Op", "p,k"));
  Editor once(Text(call + ports, function));
  once.Feed("r", 1);
  EXPECT_EQ(
      once.Save(),
      Saved(Text(call + ports,
                 Local("F", Op("tshape_0", "Constant", "",
                               With("value", "type: TENSOR t { " +
                                                 FiveAs("tshape_0") + " }")) +
                                Op("r", "Op", "p,tshape_0")))));
  Editor twice(
      Text(call + Op("b", "F", "a", "domain: 'my'") + ports, function));
  twice.Feed("r", 1);
  EXPECT_THAT(twice.Save(), HasSubstr("several nodes call its function 'F'"));
}

TEST(OnnxSaveTest, CutsAtATensor) {
  const std::string head = Op("a", "F", "x", "domain: 'my'") + In("x", "n");
  const std::string used = Local("F", Op("r", "G", "p", "domain: 'my'")) +
                           Local("G", Op("r", "Relu", "p"));
  Editor editor(
      Text(head + Op("b", "Op", "a,z,w") + Op("y", "H", "b", "domain: 'my'") +
               Five("w") + Five("idle") + In("z", "n") + Info("b", "n") +
               Result("y", "n"),
           Local("H", Op("r", "Relu", "p")) + used),
      {.outputs = {"a"}});
  editor.Remove("b");
  editor.Remove("y");
  editor.edits.cut = {{editor.Id("z")}};
  EXPECT_THAT(editor.Save(), HasSubstr("known element type"));
  editor.edits.shapes = {
      {{}, editor.Id("a"), {{-1}}, {}, {"n"}, DataType::kFloat32}};
  editor.edits.shapes.push_back({FunctionId{1}, 0});
  editor.edits.shapes.push_back({FunctionId{2}, 0});
  EXPECT_EQ(editor.Save(), Saved(Text(head + Result("a", "n"), used)));
}

TEST(OnnxSaveTest, RefusesAResultPastProtobufsLimit) {
  // The weights come last, and are a hole in the file.
  const int64_t weights = limits::kProtobufBytes - 60;
  const auto holding = [&](std::string head, int field,
                           absl::string_view rest) {
    AppendTag(field, WireType::kDelimited, head);
    AppendVarint(rest.size() + weights, head);
    return absl::StrCat(head, rest);
  };
  const auto encoded = [](const std::string& text, const char* type) {
    return TextToWire(text, type).value();
  };
  const std::string tensor = holding(
      encoded(absl::StrCat("data_type: 3 dims: ", weights), "onnx.TensorProto"),
      9, "");
  const std::string graph =
      holding(encoded(Op("y", "Op", ""), "onnx.GraphProto"), 5, tensor);
  const std::string head = holding(Binary("ir_version: 8"), 7, graph);
  const std::string path = testing::TempDir() + "/huge.onnx";
  std::ofstream(path) << head;
  fs::resize_file(path, head.size() + weights);

  const Model model = Model::Load(path).value();
  std::vector<std::string> notes;
  EXPECT_THAT(
      SaveModel(
          model.graph(), {.options = {{{}, 0, std::string(60, 'a'), {1}}}},
          path, [](absl::string_view) { return absl::OkStatus(); }, notes)
          .ToString(),
      HasSubstr("past protobuf's limit"));
  fs::remove(path);
}

TEST(OnnxSaveTest, TakesExternalDataAlong) {
  const fs::path root = fs::path(testing::TempDir()) / "along";
  for (const char* folder : {"from/data", "to", "taken/data", "linked"})
    fs::create_directories(root / folder);
  for (const char* name : {"from/data/w", "from/.hidden", "secret"})
    std::ofstream(root / name) << "abcd";
  std::ofstream(root / "taken/data/w") << "dcba";
  fs::create_directory_symlink("../to", root / "linked/data");
  const auto save = [&](absl::string_view location, const char* path,
                        const absl::Status& verdict = {}) {
    const std::string source = root / "from/model.onnx";
    std::ofstream(source) << File(absl::StrCat(
        "initializer { name: 'w' data_type: 1 data_location: 1 external_data "
        "{ key: 'location' value: '",
        location, "' } }", Out("w")));
    const Model model = Model::Load(source).value();
    std::vector<std::string> notes;
    const absl::Status status = SaveModel(
        model.graph(), {}, root / path,
        [&](absl::string_view) { return verdict; }, notes, model.origin());
    return status.ok() ? absl::StrJoin(notes, "") : status.ToString();
  };

  EXPECT_THAT(save("data/w", "to/m", absl::InternalError("")),
              HasSubstr("INTERNAL"));
  EXPECT_THAT(save("data/w", "taken/m"), HasSubstr("another file has that"));
  EXPECT_THAT(save("data/w", "linked/m"), HasSubstr("a link is in the way"));
  EXPECT_THAT(save(".hidden", "to/m"), HasSubstr("hidden file"));
  EXPECT_THAT(save(".hidden", "from/.hidden"), HasSubstr("is to be written"));
  EXPECT_TRUE(fs::is_empty(root / "to"));
  EXPECT_FALSE(fs::exists(root / "taken/m"));
  EXPECT_EQ(Contents(root / "taken/data/w"), "dcba");
  EXPECT_EQ(Contents(root / "from/.hidden"), "abcd");

  EXPECT_THAT(save("../secret", "to/m"), HasSubstr("needs '../secret'"));
  EXPECT_EQ(save("data/w", "from/m"), "");
  EXPECT_THAT(save("data/w", "to/m"), HasSubstr("copied 'data/w'"));
  EXPECT_EQ(Contents(root / "to/data/w"), "abcd");
  EXPECT_EQ(fs::hard_link_count(root / "to/data/w"), 1);
  EXPECT_EQ(save("data/w", "to/again"), "");
}

}  // namespace
}  // namespace tshape::onnx
