#include <algorithm>
#include <cstddef>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/string_view.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "shape/annotate.h"
#include "shape/core/data_type.h"
#include "shape/formats/onnx/format.h"
#include "shape/graph/graph.h"
#include "shape/graph/signature_listing.h"
#include "shape/infer/context.h"
#include "shape/infer/findings.h"
#include "shape/infer/inference.h"
#include "shape/infer/shape.h"
#include "shape/inputs.h"
#include "shape/load.h"
#include "shape/prototext/to_wire.h"
#include "shape/symbolic/print.h"
#include "shape/testing/onnx_text.h"
#include "shape/tshape.h"

namespace tshape::onnx {
namespace {

using namespace onnx_text;  // NOLINT(google-build-using-namespace)
using ::testing::HasSubstr;
using ::testing::Not;

std::string Ints(absl::string_view name, absl::string_view values) {
  return Op(name, "Constant", "",
            With("value_ints", absl::StrCat("ints: [", values, "]")));
}

// "inputs -> outputs", and then each diagnostic; or why it cannot be read.
std::string Describe(const absl::StatusOr<Model>& model, const Inputs& inputs) {
  const absl::StatusOr<Inference> inference =
      model.ok() ? model->Infer(inputs) : model.status();
  if (!inference.ok()) return std::string(inference.status().message());
  const auto append = [](std::string* text, const PortInfo& port) {
    absl::StrAppend(
        text,
        port.dtype == DataType::kFloat32 ? "" : DataTypeShortName(port.dtype),
        ToString(port.shape));
  };
  std::string text =
      absl::StrCat(absl::StrJoin(inference->inputs, " ", append), " -> ",
                   absl::StrJoin(inference->outputs, " ", append));
  for (const Diagnostic& one : inference->findings.diagnostics) {
    absl::StrAppend(
        &text, one.severity == Severity::kError ? "; error: " : "; warning: ",
        one.message);
  }
  return text;
}

std::string Infer(const std::string& text, const Inputs& inputs = {}) {
  const std::string result = Describe(Model::Read(text), inputs);
  EXPECT_EQ(Describe(Model::Read(Binary(text)), inputs), result);
  return result;
}

TEST(OnnxTest, ReadsConstantsInEveryForm) {
  const std::string reshape =
      In("x", "6") + Op("y", "Reshape", "x,s") + Out("y");
  for (const std::string& constant : std::vector<std::string>{
           "initializer { name: 's' data_type: 7 dims: 2 int64_data: [2, -1] }",
           In("s", "2", kInt64) +
               R"(initializer { name: 's' data_type: INT64 dims: 2
                    raw_data: '\2\0\0\0\0\0\0\0\3\0\0\0\0\0\0\0' })",
           Op("s", "Constant", "", With("value_ints", "ints: [2, 3]")),
           R"(sparse_initializer { dims: 2
                values { name: 's' data_type: 7 dims: 2 int64_data: [3, 2] }
                indices { data_type: 7 dims: 2 int64_data: [1, 0] } })",
           Op("s", "Constant", "",
              With("value", "t { data_type: 7 dims: 2 int64_data: [2, 3] }"))})
    EXPECT_EQ(Infer(Text(reshape + constant)), "[6] -> [2,3]") << constant;
  EXPECT_EQ(
      Infer(Text(
          "sparse_initializer { values { name: 'a' data_type: 1 } "
          "dims: [4, 5] } initializer { name: 'b' data_type: 22 dims: 3 }" +
          Op("c", "Constant", "", With("value_floats", "floats: [1, 2]")) +
          Out("a,b,c"))),
      " -> [4,5] i4[3] [2]");
}

TEST(OnnxTest, DataThatDoesNotFitItsShapeIsUnknown) {
  EXPECT_THAT(
      Infer(
          Text(In("x", "4") + Op("y", "Reshape", "x,s") + Out("y") +
               "initializer { name: 's' data_type: 7 dims: 2 int64_data: 2 }")),
      Not(HasSubstr("[2,2]")));
}

TEST(OnnxTest, NamesTensorsByTheirValues) {
  const std::string branch = Op("t", "Relu", "x") + Out("t");
  const std::string text =
      Text(In("x", "2") + In("c", "", kBool) +
           "initializer { name: 'w:0' data_type: 1 }" +
           Op("y", "If", "c",
              "name: 'if' " + WithGraph("then_branch", branch) +
                  WithGraph("else_branch", Out("w:0"))) +
           Out("y"));
  const Model model = Model::Read(text).value();
  std::vector<std::string> ids;
  model.Infer()->ForEachTensor(
      [&](const TensorInfo& tensor) { ids.emplace_back(tensor.id); });
  EXPECT_EQ(absl::StrJoin(ids, " "),
            "x c w:0 y if/then/x if/then/t if/else/w:0");
}

TEST(OnnxTest, EveryNodeRunsUnlessOtherOutputsAreChosen) {
  const std::string text =
      Text(In("x", "2") + In("z", "3") + Op("y", "Relu", "x") +
           Op("idle", "Add", "x,z") + Out("y"));
  EXPECT_THAT(Infer(text), HasSubstr("error"));
  EXPECT_EQ(Describe(Model::Read(text, {.outputs = {"y"}}), {}),
            "[2] [3] -> [2]");
}

TEST(OnnxTest, CountsTheTripsOfALoop) {
  const std::string body =
      In("i", "", kInt64) + In("c", "", kBool) + In("v", "?") +
      Op("grown", "Concat", "v,x", With("axis", "type: INT")) +
      Out("c,grown,x");
  const auto loop = [&](const std::string& limit) {
    return Text(In("x", "n") + limit +
                Op("all,rows", "Loop", "m,-,x", WithGraph("body", body)) +
                Out("all,rows"));
  };
  EXPECT_EQ(Infer(loop(Int("m", 3))), "[n] -> [4*n] [3,n]");
  EXPECT_THAT(Infer(loop(Op("m", "Size", "x"))), HasSubstr(" [n,n]"));
  EXPECT_THAT(Infer(loop(Int("m", 0))), HasSubstr("[n] -> [n] "));
  EXPECT_THAT(Infer(loop(In("m", "", kInt64))), HasSubstr(" [*]"));
}

TEST(OnnxTest, FollowsALoopThatChangesARank) {
  const std::string body =
      In("i", "", kInt64) + In("c", "", kBool) + In("v", "?") +
      Op("deeper", "Unsqueeze", "v", With("axes", "ints: 0")) + Out("c,deeper");
  EXPECT_EQ(Infer(Text(In("x", "n") + Int("m", 3) +
                           Op("y", "Loop", "m,-,x", WithGraph("body", body)) +
                           Out("y"),
                       "", 11)),
            "[n] -> [1,1,1,n]");
}

TEST(OnnxTest, KnowsAShapeThatOnlyTheFirstTripChanges) {
  const auto loop = [](absl::string_view start, absl::string_view op) {
    const std::string body = In("i", "", kInt64) + In("c", "", kBool) +
                             In("v", "?") + Op("w", op, "v,x") + Out("c,w");
    return Text(In("s", start) + In("x", "n,3") + Op("m", "Size", "x") +
                Op("y", "Loop", "m,-,s", WithGraph("body", body)) + Out("y"));
  };
  EXPECT_EQ(Infer(loop("", "Add")), "[] [n,3] -> [n,3]");
  EXPECT_EQ(Infer(loop("k,1", "Add")), "[k,1] [n,3] -> [max(k, n),3]");
}

// As PyTorch exports `squeeze(0)`.
std::string SqueezeIfOne(absl::string_view output, absl::string_view input) {
  return Op("size", "Shape", input, With("end", "i: 1")) + Ints("one", "1") +
         Ints("first", "0") + Op("is_one", "Equal", "size,one") +
         Op(output, "If", "is_one",
            WithGraph("then_branch",
                      Op("less", "Squeeze", absl::StrCat(input, ",first")) +
                          Out("less")) +
                WithGraph("else_branch",
                          Op("same", "Identity", input) + Out("same")));
}

TEST(OnnxTest, RulesOutABranchWhoseRankFailsLater) {
  const auto then = [](absl::string_view sizes, const std::string& use) {
    return Text(In("x", sizes) + SqueezeIfOne("s", "x") + use + Out("y"));
  };
  const std::string gemm = Op("y", "Gemm", "s,s");
  const std::string text = then("n,4,4", gemm);
  EXPECT_EQ(Infer(text), "[n,4,4] -> [4,4]");
  const Model model = Model::Read(text).value();
  const Inference inference = model.Infer().value();
  ASSERT_EQ(inference.findings.constraints.size(), 1);
  EXPECT_EQ(ToString(inference.findings.constraints[0].condition), "n == 1");
  EXPECT_EQ(inference.findings.constraints[0].node, "s");
  EXPECT_EQ(Infer(then("n,n", gemm)), "[n,n] -> [n,n]");
  EXPECT_EQ(Infer(then("n,4", Op("y", "Relu", "s"))), "[n,4] -> [*]");
}

TEST(OnnxTest, ABranchForNothingFoundKeepsTheOthersCount) {
  const std::string text =
      Text(In("x", "n") + Op("found", "NonZero", "x") +
           Op("count", "Size", "found") + Int("zero", 0) +
           Op("is_none", "Equal", "count,zero") +
           "initializer { name: 'none' data_type: 7 dims: [2, 0] }" +
           Op("y", "If", "is_none",
              WithGraph("then_branch", Out("none")) +
                  WithGraph("else_branch",
                            Op("kept", "NonZero", "found") + Out("kept"))) +
           Out("y"));
  EXPECT_EQ(Infer(text), "[n] -> i64[2,_u0]");
}

TEST(OnnxTest, ScansAlongAxes) {
  const auto scan = [](absl::string_view next) {
    return With("num_scan_inputs", "i: 1") +
           WithGraph("body", In("p", "?") + In("r", "?") +
                                 Op("q", "Add", "p,r") + Out(next));
  };
  EXPECT_EQ(Infer(Text(In("s", "4") + In("x", "4,n") +
                       Op("t,y", "Scan", "s,x",
                          scan("q,r") + With("scan_input_axes", "ints: -1")) +
                       Out("t,y"))),
            "[4] [4,n] -> [4] [n,4]");
  EXPECT_EQ(Infer(Text(In("s", "b,4") + In("x", "b,n,4") +
                           Op("t,y", "Scan", "-,s,x", scan("q,r")) + Out("t,y"),
                       "", 8)),
            "[b,4] [b,n,4] -> [b,4] [b,n,4]");
  EXPECT_THAT(Infer(Text(In("s", "1") + In("x", "n,4") +
                         Op("t", "Scan", "s,x", scan("q")) + Out("t"))),
              HasSubstr("error"));
}

TEST(OnnxTest, ReadsAndMapsContainers) {
  const std::string tensor =
      absl::StrCat("elem_type { ", TensorType("2,3"), " }");
  EXPECT_EQ(
      Infer(Text(Declared("input", "s", "sequence_type { " + tensor + " }") +
                 Declared("input", "o", "optional_type { " + tensor + " }") +
                 Int("i", 0) + Op("a", "SequenceAt", "s,i") +
                 Op("b", "OptionalGetElement", "o") + Out("a,b"))),
      "variant[] variant[] -> [2,3] [2,3]");
  const std::string body =
      In("item", "?") + Op("more", "Concat", "item,a", With("axis", "i: 0")) +
      Out("more");
  EXPECT_EQ(Infer(Text(In("a", "m") + In("b", "n") +
                       Op("s", "SequenceConstruct", "a,b") +
                       Op("t", "SequenceMap", "s", WithGraph("body", body)) +
                       Int("i", 1) + Op("y", "SequenceAt", "t,i") + Out("y"))),
            "[m] [n] -> [m + n]");
}

std::string Function(absl::string_view name, absl::string_view body) {
  return absl::StrCat("functions { domain: 'my' name: '", name,
                      "' input: ['a', 'b'] output: 'r' ", body, " }\n");
}

TEST(OnnxTest, CallsFunctionsWithTheirAttributes) {
  const std::string functions =
      Function("Inner", "attribute_proto { name: 'k' i: 1 }" +
                            Op("r", "Concat", "a,a",
                               With("axis", "type: INT ref_attr_name: 'k'"))) +
      Function("Outer", Op("r", "Inner", "a,b",
                           "domain: 'my' " + With("k", "ref_attr_name: 'j'")));
  EXPECT_EQ(Infer(Text(
                In("x", "m,n") + Op("y", "Outer", "x", "domain: 'my'") +
                    Op("z", "Outer", "x", "domain: 'my' " + With("j", "i: 0")) +
                    Out("y,z"),
                functions)),
            "[m,n] -> [m,2*n] [2*m,n]");
}

TEST(OnnxTest, NamesSizesAsTheFileDoes) {
  const auto names = [](absl::string_view x, absl::string_view y,
                        const Inputs& inputs = {}) {
    const std::string text = Infer(Text(In("x", x) + In("y", y)), inputs);
    return text.substr(0, text.find(" ->"));
  };
  EXPECT_EQ(names("n,batch size", "n"), "[n,batch_size] [n]");
  EXPECT_EQ(names("s15,3", "s15,4"), "[batch,3] [batch,4]");
  EXPECT_EQ(names("None,3", "None,4"), "[x_batch,3] [y_batch,4]");
  EXPECT_EQ(names("past", "past + 1"), "[past] [length]");
  EXPECT_EQ(names("n", "n", {.shapes = {"x=5"}}), "[5] [n]");
  EXPECT_EQ(names("n", "n", {.shapes = {"x=n"}}), "[n] [n]");
  EXPECT_EQ(names("n", "n", {.ties_sizes = false}), "[n] [length]");
}

TEST(OnnxTest, NoErrorRestsOnASharedName) {
  const std::string text =
      Text(In("x", "n") + In("y", "n") + In("z", "7,2") +
           Op("both", "Concat", "x,y", With("axis", "i: 0")) +
           Op("dot", "MatMul", "both,z") + Out("dot"));
  EXPECT_THAT(Infer(text), Not(HasSubstr("error")));
  EXPECT_THAT(Infer(text, {.bindings = {"n=2"}}), HasSubstr("error"));
  EXPECT_NE(Model::Read(text)->Sizes({.shapes = {"z=9,2"}})->verdict(),
            SizesAnswer::Verdict::kFails);
}

TEST(OnnxTest, NoWarningRestsOnASharedName) {
  const std::string inputs = In("x", "n") + In("z", "n") + Ints("s", "8");
  const std::string joined =
      Text(inputs + Op("both", "Concat", "x,z", With("axis", "i: 0")) +
           Op("y", "Reshape", "both,s") + Out("y"));
  EXPECT_EQ(Infer(joined), "[n] [length] -> [8]");
  // The same, where only an assumption brings the warning about.
  const std::string scaled =
      Text(In("x", "n,k") + In("z", "n,k") + Ints("s", "8") +
           Op("both", "Concat", "x,z", With("axis", "i: 0")) +
           Op("y", "Reshape", "both,s") + Out("y"));
  EXPECT_THAT(Infer(scaled, {.bindings = {"k=2"}}), Not(HasSubstr("warning")));
}

TEST(OnnxTest, AWarningThatHoldsAnywayLeavesNamesShared) {
  const std::string inputs = In("x", "n,4") + In("z", "n,4") + Ints("s", "4");
  for (const std::string& nodes :
       {Op("y", "Reshape", "x,s") + Op("other", "Reshape", "z,s"),
        Op("sum", "Add", "x,z") + Op("y", "Reshape", "sum,s")}) {
    EXPECT_THAT(Infer(Text(inputs + nodes + Out("y"))),
                testing::StartsWith("[n,4] [n,4] -> [4]; warning: axis 0"));
  }
}

TEST(OnnxTest, WarnsOfStaleShapesAndPinnedSizes) {
  const std::string stale = Text(In("x", "n,3") + Op("y", "Relu", "x") +
                                 Declared("output", "y", TensorType("1,3")));
  EXPECT_THAT(Infer(stale), HasSubstr("y is stored as [1,3] but is [n,3]"));
  EXPECT_EQ(Infer(stale, {.shapes = {"5,3"}}), "[5,3] -> [5,3]");
  EXPECT_THAT(
      Infer(Text(In("x", "n,4") +
                 Op("s", "Constant", "", With("value_ints", "ints: [2, 2]")) +
                 Op("y", "Reshape", "x,s") + Out("y"))),
      HasSubstr("the constant 's' = [2,2] pins it to 1"));
  EXPECT_THAT(Infer(Text(In("x", "n,k") + Ints("s", "1,6") +
                         Op("y", "Reshape", "x,s") + Out("y"))),
              HasSubstr("'s' = [1,6] pins that product to 6"));
  EXPECT_THAT(
      Infer(Text(In("x", "n,4") +
                 "initializer { name: 'token' data_type: 1 dims: [1, 2] }" +
                 Op("y", "Concat", "token,x", With("axis", "i: 1")) +
                 Out("y"))),
      HasSubstr("'token' of shape [1,2] pins it to 1"));
  EXPECT_THAT(
      Infer(Text(In("x", "n") + Op("y", "Concat", "x,x", With("axis", "i: 0")) +
                 Declared("output", "y", TensorType("2")))),
      HasSubstr("y is stored as [2] but is [2*n]"));
  EXPECT_THAT(Infer(Text(In("x", "n") + Op("y", "Relu", "x") +
                         Declared("output", "y", TensorType("n", kInt64)))),
              HasSubstr("it gives float32, but its output is stored as int64"));
}

TEST(OnnxTest, ListsTheNamesOfSizes) {
  const SignatureListing listing =
      ReadSignatures(Text(In("x", "past + 1,3") + Out("x"))).value();
  EXPECT_THAT(listing.tag_sets[0].signatures[0].inputs[0].size_names,
              testing::ElementsAre("past + 1", ""));
}

TEST(OnnxTest, ReadsSmallExternalDataInsideTheFolder) {
  const std::filesystem::path root =
      std::filesystem::path(testing::TempDir()) / "external";
  std::filesystem::create_directories(root / "model");
  std::string data(20, '\0');
  data[4] = 2;
  data[12] = 3;
  for (const char* name : {"data", "model/data"})
    std::ofstream(root / name) << data;
  const auto infer = [&](const std::string& location) {
    std::ofstream(root / "model/m.onnx") << Binary(Text(
        In("x", "6") + Op("y", "Reshape", "x,s") + Out("y") +
        "initializer { name: 's' data_type: 7 dims: 2 data_location: EXTERNAL "
        "external_data { key: 'offset' value: '4' } "
        "external_data { key: 'location' value: '" +
        location + "' } }"));
    return Describe(Model::Load(root / "model/m.onnx"), {});
  };
  EXPECT_EQ(infer("data"), "[6] -> [2,3]");
  for (const char* location : {"missing", "../data", "../model/data"})
    EXPECT_THAT(infer(location), HasSubstr("could not be read")) << location;
}

TEST(OnnxTest, RefusesMalformedGraphs) {
  const std::string call = Op("y", "F0", "", "domain: 'my'") + Out("y");
  // Each function calls the next twice, with attributes that tell the way.
  std::string doubling;
  constexpr int kLevels = 40;
  for (int level = 0; level < kLevels; ++level) {
    std::string passed = "domain: 'my' ";
    for (int i = 0; i < level; ++i)
      passed +=
          With(absl::StrCat("k", i), absl::StrCat("ref_attr_name: 'k", i, "'"));
    const std::string next = absl::StrCat("F", level + 1);
    const std::string own = absl::StrCat("k", level);
    doubling += Function(absl::StrCat("F", level),
                         Op("r", next, "", passed + With(own, "i: 1")) +
                             Op("s", next, "", passed + With(own, "i: 2")));
  }
  const struct {
    std::string text;
    absl::string_view message;
  } rows[] = {
      {Text(Op("y", "Relu", "x")), "reads 'x'"},
      {Text(Out("y")), "nothing computes"},
      {Text(In("x", "") + Op("x", "Relu", "x")), "two values"},
      {Text(Op("a", "Relu", "b") + Op("b", "Relu", "a")), "cycle"},
      {Text(In("c", "", kBool) + Op("y", "If", "c")), "lacks its then_branch"},
      {Text(Op("y", "Loop", "", WithGraph("body", ""))), "differ"},
      {Text("initializer { dims: [4611686018427387904, 4] }"), "2^63"},
      {Text("initializer { dims: -1 }"), "negative"},
      {Text(call, Function("F0", Op("r", "F0", "", "domain: 'my'"))),
       "calls itself"},
      {Text(call, doubling), "past the limit"},
  };
  for (const auto& row : rows) {
    const std::string bytes = Binary(row.text);
    EXPECT_THAT(Describe(Model::Read(bytes), {}), HasSubstr(row.message));
  }
}

// The file that annotate writes and then each note; or why there is none.
std::string Annotated(const std::string& bytes, const Inputs& inputs = {}) {
  const std::string path = testing::TempDir() + "/annotated.onnx";
  const Model model = Model::Read(bytes).value();
  const absl::StatusOr<std::vector<std::string>> notes =
      Annotate(model.Infer(inputs).value(), inputs, path);
  if (!notes.ok()) return std::string(notes.status().message());
  std::stringstream file;
  file << std::ifstream(path).rdbuf();
  return file.str() + absl::StrJoin(*notes, "");
}

std::string Typed(absl::string_view field, absl::string_view name) {
  return Declared(field, name, "tensor_type { elem_type: 1 }");
}

// The shape that the annotated file records for a tensor, and then each note.
std::string Stored(absl::string_view graph, absl::string_view name,
                   const Inputs& inputs = {}) {
  std::string written = Annotated(File(graph), inputs);
  const size_t end = std::min(written.find("ONNX's checker"), written.size());
  const absl::StatusOr<Model> model =
      Model::Read(absl::string_view(written).substr(0, end));
  if (!model.ok()) return written;
  for (const auto& function : model->graph().functions) {
    for (const Tensor& tensor : function.tensors) {
      if (tensor.name == name)
        return ToString(ToShape(tensor.declared)) + written.substr(end);
    }
  }
  return "";
}

TEST(OnnxAnnotateTest, WritesFormulasAndReplacesStaleEntries) {
  const std::string nodes =
      Join("a", "x,x") + Op("s", "Shape", "a") + Op("y", "Relu", "a");
  const std::string old =
      File(nodes + In("x", "s0,3") + Result("y", "2,3") + Info("a", "7"));
  const auto expected = [&](const char* size, const std::string& twice) {
    return File(nodes + In("x", absl::StrCat(size, ",3")) +
                Result("y", twice + ",3") + Info("a", twice + ",3") +
                Info("s", "2", kInt64));
  };
  EXPECT_EQ(Annotated(old), expected("s0", "2*s0"));
  EXPECT_EQ(Annotated(expected("s0", "2*s0")), expected("s0", "2*s0"));
  EXPECT_EQ(Annotated(old, {.shapes = {"x=4,3"}}), expected("4", "8"));
  EXPECT_EQ(Annotated(old, {.shapes = {"x=n,3"}}), expected("n", "2*n"));
  EXPECT_EQ(Annotated(old, {.shapes = {"x=n,3"}, .assumptions = {"n > 5"}}),
            expected("n", "2*n"));
}

TEST(OnnxAnnotateTest, SharesOnlyTheNamesThatTheFileShares) {
  const auto file = [](const char* a, const char* b, const char* y) {
    return File(Op("y", "Add", "a,b") + In("a", a) + In("b", b) +
                Result("y", y));
  };
  EXPECT_EQ(Annotated(file("n", "n", "?")), file("n", "n", "n"));
  EXPECT_EQ(Annotated(file("n", "n", "?"), {.ties_sizes = false}),
            file("n", "n", "n"));
  EXPECT_THAT(Annotated(file("n", "m", "n")), HasSubstr("max(n, m)"));
  EXPECT_THAT(Annotated(file("None", "None", "None")), HasSubstr("max("));
  EXPECT_THAT(Annotated(file("n", "m", "n"), {.shapes = {"a=k", "b=k"}}),
              HasSubstr("max(k, k_2)"));
}

TEST(OnnxAnnotateTest, WritesInSubgraphsWhatHoldsOnEveryTrip) {
  const auto file = [](const std::string& infos) {
    const std::string body = Op("same", "Relu", "x") + Join("grown", "v,same") +
                             Op("next", "Relu", "grown") + In("i", "", kInt64) +
                             In("c", "", kBool) + "input { name: 'v' }" +
                             Out("c,next") + infos;
    return File(Op("y", "Loop", "k,-,x", WithGraph("body", body)) +
                In("x", "n,3") + In("k", "", kInt64) + Result("y", "rows,3"));
  };
  EXPECT_EQ(Annotated(file("")),
            file(Info("same", "n,3") +
                 Declared("value_info", "grown",
                          "tensor_type { elem_type: 1 shape { dim {} "
                          "dim { dim_value: 3 } } }")));
}

TEST(OnnxAnnotateTest, LeavesOutWhatOnnxWouldContradict) {
  const std::string nodes =
      Op("a", "Relu", "x") +
      Op("y", "MaxPool", "a",
         With("kernel_shape", "ints: 1") + With("strides", "ints: 2") +
             With("ceil_mode", "i: 1"));
  const std::string graph = nodes + In("x", "1,1,6");
  EXPECT_THAT(Annotated(File(graph + Out("y"))),
              testing::StartsWith(File(graph + Typed("output", "y") +
                                       Typed("value_info", "a")) +
                                  "ONNX's checker"));
  EXPECT_THAT(Annotated(File(nodes + In("x", "1,1,n") + Out("y")),
                        {.shapes = {"x=1,1,6"}}),
              HasSubstr("cannot record the inputs' sizes"));
  const std::string last = In("x", "n") +
                           Op("y", "Unsqueeze", "x", With("axes", "ints: -1")) +
                           Out("y");
  EXPECT_THAT(Annotated(Binary(Text(last, "", 9))), HasSubstr("left out"));
  EXPECT_THAT(Annotated(Binary(Text(last, "", 11))),
              Not(HasSubstr("left out")));
}

TEST(OnnxAnnotateTest, LeavesOutWhatTripsTheRuntimesOptimizer) {
  const std::string size = In("x", "n,4") + In("v", "2,2") +
                           Op("a", "Relu", "x") + Op("s", "Shape", "a") +
                           Ints("i", "1") + Op("k", "Gather", "s,i");
  const std::string end = Op("y", "Relu", "t") + Out("y");
  const std::string top = size + Op("t,at", "TopK", "x,k") + end;
  EXPECT_THAT(Stored(top, "a"), testing::StartsWith("[*]ONNX's checker"));
  EXPECT_THAT(Stored(top, "y"), testing::StartsWith("[?,4]ONNX's checker"));

  const std::string first = size + Op("r", "Reshape", "v,k");
  const std::string pair = first + Op("t", "Unsqueeze", "r,i") + end;
  EXPECT_EQ(Stored(pair, "a"), "[?,4]");
  EXPECT_EQ(Stored(pair, "r"), "[?]");
  EXPECT_EQ(Stored(pair, "t"), "[?,?]");
  EXPECT_EQ(Stored(pair, "y"), "[4,1]");
  // The runtime would work out the second one's shape from that of `w`.
  const std::string told = first + Op("w", "Relu", "v") +
                           Op("like", "Shape", "w") +
                           Op("t", "Reshape", "r,like") + end;
  EXPECT_THAT(Stored(told, "w"), testing::StartsWith("[*]ONNX's checker"));
}

TEST(OnnxAnnotateTest, LeavesOutSizesThatTheOptimizerWouldFailToFold) {
  const auto graph = [](absl::string_view size, const std::string& nodes) {
    return In("x", size) + Op("a", "Relu", "x") + Op("s", "Shape", "a") +
           nodes + Out("y");
  };
  const std::string range = Int("i", 1) + Op("y", "Range", "i,s,i");
  EXPECT_THAT(Stored(graph("9", range), "a"), HasSubstr("[*]ONNX's"));
  EXPECT_EQ(Stored(graph("n", range), "a"), "[?]");
  const std::string branch =
      Op("c", "Equal", "s,s") +
      Op("y", "If", "c",
         WithGraph("then_branch", Op("t", "ConstantOfShape", "s") + Out("t")) +
             WithGraph("else_branch", Op("e", "Relu", "x") + Out("e")));
  EXPECT_THAT(Stored(graph("32", branch), "a"), HasSubstr("[*]ONNX's"));
  EXPECT_EQ(Stored(graph("31", branch), "a"), "[31]");
}

TEST(OnnxAnnotateTest, LooksIntoABranchThatNeverRuns) {
  const auto graph = [](absl::string_view sizes) {
    return In("x", sizes) + Op("a", "Relu", "x") + SqueezeIfOne("s", "a") +
           Op("y", "Relu", "s") + Out("y");
  };
  EXPECT_EQ(Stored(graph("1,4"), "a"), "[1,4]");
  EXPECT_EQ(Stored(graph("1,4"), "less"), "[4]");
  EXPECT_EQ(Stored(graph("1,4"), "same"), "[*]");
  // ONNX would fail on the Squeeze if it knew its input.
  EXPECT_THAT(Stored(graph("2,4"), "a"), testing::StartsWith("[*]ONNX's"));
  EXPECT_THAT(Stored(graph("2,4"), "y"), testing::StartsWith("[2,4]ONNX's"));
}

TEST(OnnxAnnotateTest, NamesExternalDataAndRefusesText) {
  const std::string text = Text(
      "initializer { name: 'w' data_type: 1 dims: 3 data_location: 1 "
      "external_data { key: 'location' value: 'w.bin' } }" +
      Op("y", "Relu", "w") + Out("y"));
  EXPECT_THAT(Annotated(Binary(text)), HasSubstr("it needs 'w.bin' beside"));
  EXPECT_THAT(Annotated(text), HasSubstr("in text form"));
}

TEST(OnnxTest, TellsItsFilesFromTensorFlows) {
  const std::string bytes = Binary(Text(In("x", "n") + Out("x")));
  EXPECT_TRUE(kFormat.recognizes(bytes));
  EXPECT_THAT(Describe(Model::Read(bytes.substr(0, bytes.size() - 3)), {}),
              HasSubstr("truncated"));
  const std::string saved =
      "saved_model_schema_version: 1 meta_graphs { graph_def { node { name: "
      "'x' "
      "op: 'NoOp' } } }";
  EXPECT_FALSE(kFormat.recognizes(saved));
  EXPECT_FALSE(kFormat.recognizes(TextToWire(saved, "tf.SavedModel").value()));
}

}  // namespace
}  // namespace tshape::onnx
