#include "shape/cli/run.h"

#include <cstdio>
#include <fstream>
#include <initializer_list>
#include <sstream>
#include <string>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "absl/strings/substitute.h"
#include "gtest/gtest.h"
#include "rapidjson/document.h"
#include "shape/cli/command.h"
#include "shape/version.h"

namespace tshape::cli {
namespace {

using enum ExitCode;

constexpr char kUnet[] = "examples/unet.pbtxt";
constexpr char kClassifier[] = "examples/classifier.tflite.json";

struct Result {
  ExitCode code;
  std::string out;
  std::string err;
};

Result Tshape(std::vector<const char*> words, bool color = false) {
  words.insert(words.begin(), "tshape");
  std::ostringstream out;
  std::ostringstream err;
  const ExitCode code = Run(words, {out, err, color});
  return {code, out.str(), err.str()};
}

struct Row {
  std::vector<const char*> words;
  // A part of standard error if the code is kBadInput, else of standard output.
  const char* expected;
  ExitCode code = kDone;
};

void ExpectRows(std::initializer_list<Row> rows) {
  for (const Row& row : rows) {
    const Result result = Tshape(row.words);
    const bool is_bad = row.code == kBadInput;
    EXPECT_EQ(result.code, row.code) << row.expected;
    EXPECT_EQ(is_bad ? result.out : result.err, "");
    EXPECT_TRUE(
        absl::StrContains(is_bad ? result.err : result.out, row.expected))
        << result.out << result.err << "lacks " << row.expected;
  }
}

std::string WriteModel(absl::string_view name, absl::string_view text) {
  std::string path = absl::StrCat(testing::TempDir(), "/", name);
  std::ofstream(path) << text;
  return path;
}

std::string Placeholder(absl::string_view name, absl::string_view type) {
  return absl::Substitute(
      R"(node { name: "$0" op: "Placeholder" attr { key: "dtype" value { type: $1 } } })",
      name, type);
}

TEST(ConvertTest, PrintsOrNamesWhatIsMissing) {
  ExpectRows({
      {{"convert", "-1,3", "--to", "python"}, "(None, 3)\n"},
      {{"convert", "[]", "--to", "xla", "--dtype", "tf.bool"}, "pred[]\n"},
      {{"convert", "[2]", "--to", "xla"}, "as in --dtype float32", kBadInput},
      {{"convert", "*", "--to", "xla"}, "unknown rank", kBadInput},
      {{"convert", "[2]", "--to", "caffe"}, "not one of tf, python", kBadInput},
      {{"convert", "[2]", "--to", "tf", "--dtype", "f33"}, "`f33`", kBadInput},
      {{"convert", "[2]"}, "--to is required", kBadInput},
  });
  EXPECT_EQ(Tshape({"convert", "*", "--to", "pb"}).out, "\x18\x01");
  EXPECT_EQ(Tshape({"convert", "*", "--to", "pbtxt"}).out,
            "unknown_rank: true\n");
}

TEST(ConvertTest, InputsTakeTheSameNotations) {
  for (const char* input : {
           ("image=tensor<?x8x8x3xf32, #mhlo.type_extensions<bounds = [1, ?, "
            "?, "
            "?]>>"),
           "tensor<?x8x8x3xf32, #mhlo.type_extensions<bounds=[1, ?, ?, ?]>>",
           "image=#tf_type.shape<1x8x8x3>",
           "dim { size: 1 } dim { size: 8 } dim { size: 8 } dim { size: 3 }",
           "image={'shape': array([1, 8, 8, 3], dtype=int32)}",
       }) {
    ExpectRows({{{"infer", kUnet, "-i", input}, "[1, 8, 8, 2]"}});
  }
}

TEST(ExplainTest, WritesTextAndJson) {
  constexpr char kPatches[] = "examples/patches.pbtxt";
  constexpr char kFilter[] = "examples/filter.tflite.json";
  ExpectRows({
      {{"explain", kUnet, "tokens", "-i", "b,h,w,3"},
       "Axis 0 is b\n  from axis 0 of the input image"},
      {{"explain", kUnet, "token"}, "near names are", kBadInput},
      {{"explain", kUnet, "-i", "1,8,8,3"}, "given the input shapes"},
      {{"explain", kFilter}, "it comes from operator 4 (PACK)"},
      {{"explain", kFilter, "--format", "json"},
       R"("cause":"operand","input":1,"chain":[{"node":"0:4","op":"PACK"}])"},
      {{"explain", kFilter, "flat", "--format", "json"},
       R"("origins":[{"kind":"data","node":"0:0","op":"WHERE"}])"},
      {{"explain", kPatches, "embedded", "-i", "1,40,40,3"},
       "failed",
       kRefuted},
      {{"infer", kPatches, "-i", "1,40,40,3"},
       "comes from axis 1 of the variable pos_embed",
       kRefuted},
      {{"infer", kUnet, "-i", "1,250,8,3"},
       "is (height + 1)//2 at height = 250",
       kRefuted},
      {{"infer", kUnet, "-i", "1,250,8,3", "--format", "json"},
       R"("nearest_below":{"height":248},"nearest_above":{"height":252})",
       kRefuted},
  });
}

TEST(ResizeTest, AWarningBlocksOnlyIfStrict) {
  const std::string path = testing::TempDir() + "/mean.tflite";
  const std::string model = WriteModel("mean.json", R"({version: 3,
      operator_codes: [{builtin_code: "MEAN"}], buffers: [{}, {data: [0,0,0,0]}],
      subgraphs: [{tensors: [{shape: [1,8]}, {shape: [1], type: "INT32", buffer: 1}, {shape: [8]}],
                   inputs: [0], outputs: [2], operators: [{inputs: [0,1], outputs: [2]}]}]})");
  ExpectRows({
      {{"resize", model.c_str(), "-i", "3,8", "-o", path.c_str()}, "batch"},
      {{"resize", model.c_str(), "-i", "3,8", "-o", path.c_str(), "--strict"},
       "batch",
       kRefuted},
  });
}

TEST(ResizeTest, ListsEditsOrBlockers) {
  const std::string path = testing::TempDir() + "/resized.tflite";
  const char* out = path.c_str();
  const std::string flat = WriteModel("flat.json", R"({version: 3,
      operator_codes: [{builtin_code: "RESHAPE"}],
      subgraphs: [{tensors: [{shape: [1,8]}, {shape: [1,2,4]}],
                   inputs: [0], outputs: [1],
                   operators: [{inputs: [0], outputs: [1],
                                builtin_options_type: "ReshapeOptions",
                                builtin_options: {new_shape: [1,2,4]}}]}]})");
  const char* model = flat.c_str();
  ExpectRows({
      {{"resize", model, "-i", "3,8", "-o", out},
       "0:0:new_shape  RESHAPE  [1,2,4] -> [3,2,4]  convention: batch"},
      {{"infer", out}, "[3, 2, 4]"},
      {{"resize", model, "-i", "1,8", "-o", out}, "unchanged"},
      {{"resize", model, "-i", "1,8", "-o", ""}, "cannot write", kBadInput},
      {{"resize", model, "-i", "1,16", "-o", out},
       "--set reshape=outer  [1,4,4]",
       kRefuted},
      {{"resize", model, "-i", "1,16", "-o", out, "--format", "json"},
       R"("gives":"[1,2,8]","flag":"--set reshape=inner")",
       kRefuted},
      {{"resize", model, "-i", "1,16", "-o", out, "--guess"},
       "1 doubt; the first reading of each is taken"},
      {{"resize", model, "-i", "n,t", "-o", out, "--set", "reshape=outer"},
       "t % 4 == 0"},
      {{"resize", model, "-i", "n,8", "-o", out, "--format", "json"},
       R"("shape":["n",2,4])"},
      {{"resize", model, "-i", "1,10", "-o", out, "--set", "reshape=outer"},
       "nearest: -i 1,12",
       kRefuted},
      {{"resize", model, "-o", out}, "--input or --output", kBadInput},
      {{"resize", model, "-i", "1,16", "--set", "0:0:new_shape=1,4,4", "-o",
        out, "--format", "json"},
       R"("old":[1,2,4],"new":[1,4,4],"reason":"given")"},
      {{"resize", model, "-i", "1,9", "-o", out, "--format", "json"},
       R"({"written":null)",
       kRefuted},
      {{"resize", kUnet, "-i", "1,8,8,3", "-o", out},
       "only a TFLite model",
       kBadInput},
      {{"resize", model, "-i", "3,8"}, "--out is required", kBadInput},
  });
}

// RESHAPE from one stored shape to a constant target.
std::string ReshapeModel(absl::string_view from, absl::string_view target) {
  static int count = 0;
  return WriteModel(absl::StrCat("reshape", count++),
                    absl::Substitute(R"({"version": 3, "operator_codes": [
      {"deprecated_builtin_code": 22, "builtin_code": "RESHAPE"}],
    "subgraphs": [{"tensors": [{"name": "x", "shape": [$0]}, {"name": "y"}],
      "inputs": [0], "outputs": [1], "operators": [{"inputs": [0],
        "outputs": [1], "builtin_options_type": "ReshapeOptions",
        "builtin_options": {"new_shape": [$1]}}]}], "buffers": [{}]})",
                                     from, target));
}

TEST(AnnotateTest, OpensNoAxisThatAConstantFolds) {
  const std::string out = testing::TempDir() + "/folded";
  const struct {
    const char *from, *target, *input;
    bool folds;
  } rows[] = {
      {"1,8,8,4", "1,-1,4", "n,8,8,4", true},
      {"1,8,8,4", "1,-1,4", "2,h,w,4", true},
      {"1,1,1,4", "1,-1,4", "n,1,1,4", true},
      {"2,8,4", "2,-1", "n,8,4", true},
      {"1,8,8,4", "-1,256", "1,h,8,4", true},
      {"1,1,1,4", "-1,4", "1,h,w,4", true},
      {"1,8,8,4", "1,-1,4", "1,h,w,4", false},
      {"1,8,8,4", "-1,256", "n,8,8,4", false},
      {"1,8,4", "-1,4", "n,t,4", false},
      {"1,1,4", "-1,4", "1,t,4", false},
      {"1,4", "1,-1,4", "n,4", false},
      {"1,320", "-1,160", "1,t", false},
  };
  for (const auto& [from, target, input, folds] : rows) {
    SCOPED_TRACE(absl::StrCat(input, " to ", target));
    const std::string model = ReshapeModel(from, target);
    ExpectRows({{{"annotate", model.c_str(), "-i", input, "-o", out.c_str()},
                 folds ? "`tshape resize`" : "Wrote /",
                 folds ? kRefuted : kDone}});
    EXPECT_EQ(std::remove(out.c_str()) != 0, folds);
  }
}

TEST(AnnotateTest, ChangesNoOutputs) {
  const std::string out = testing::TempDir() + "/cut";
  ExpectRows({
      {{"annotate", kClassifier, "--output", "mean", "-o", out.c_str()},
       "`tshape resize --output`",
       kBadInput},
      {{"annotate", kUnet, "--output", "mask", "-o", out.c_str()},
       "leave out --output",
       kBadInput},
  });
  EXPECT_FALSE(std::ifstream(out).is_open());
}

TEST(SizesTest, PointsToResizeWhereAConstantLimitsTheSize) {
  const std::string model = ReshapeModel("1,8,4", "1,32");
  ExpectRows({
      {{"sizes", model.c_str(), "-i", "1,16,4"},
       "none in this file; `tshape resize` can make one",
       kRefuted},
      {{"sizes", model.c_str(), "-i", "1,t,4"}, "`tshape resize` can make"},
  });
}

TEST(SizesTest, SaysWhatTheFileDeclaresIfTheInputsContradictIt) {
  constexpr char kDetector[] = "examples/detector.tflite.json";
  constexpr char kDeclared[] = "declares other sizes\n  image  [?, ?, ?, 3]\n";
  ExpectRows({
      {{"infer", kUnet, "-i", "8,8,3"}, kDeclared, kRefuted},
      {{"infer", kUnet, "-i", "1,3,8,8"}, kDeclared, kRefuted},
      {{"infer", kUnet, "-i", "1,3,8,8"}, "is channels, and comes", kRefuted},
      {{"sizes", kUnet, "-i", "1,8,8,6"}, kDeclared},
      {{"infer", kDetector, "-i", "3,32,32,3"}, "`tshape resize`", kRefuted},
      {{"sizes", kDetector, "-i", "1,64,64,3"}, "`tshape resize`"},
  });
  for (const char* input : {"1,9,8,3", "1,9,8,c", "down1=1,9,8,5"}) {
    EXPECT_FALSE(absl::StrContains(Tshape({"infer", kUnet, "-i", input}).out,
                                   "declares"))
        << input;
  }
}

TEST(SizesTest, NamesTheNearestSizesOnceIfBothSidesHaveThem) {
  const std::string rules = WriteModel(
      "narrow", "FarthestPoints: [b,n,d] -> [b,n,d] where b == 2, n == 8");
  ExpectRows({{{"infer", "examples/custom.pbtxt", "-i", "1,9,3", "--rules",
                rules.c_str()},
               ": batch = 2, steps = 8.\n",
               kRefuted}});
}

TEST(SizesTest, JudgesTheSizesGiven) {
  ExpectRows({
      {{"sizes", kUnet, "-i", "1,8,8,3"},
       "batch = 1, height = 8, width = 8 is valid."},
      {{"sizes", kUnet, "-i", "n,h,8,3", "--bind", "h=9", "--format", "json"},
       R"("given":{"width":8,"h":9},"verdict":"fails","broken":[{"expr":"h % 4 == 0","node":"up1/concat"}],"nearest_below":{"h":8},"nearest_above":{"h":12})",
       kRefuted},
      {{"sizes", kUnet, "--assume", "height % 2 == 1"},
       "cannot run with these inputs, whatever",
       kRefuted},
  });
}

TEST(InferTest, SummarisesTheUnet) {
  EXPECT_EQ(Tshape({"infer", kUnet, "--input", "batch,h,w,3"}).out, R"(Inputs
  image  float32  [batch, h, w, 3]

Outputs
  mask    float32  [batch, h, w, 2]
  tokens  float32  [batch, (h//4)*(w//4), 64]

Valid sizes
  batch  any
  h      4, 8, 12, ...  up1/concat
  w      4, 8, 12, ...  up1/concat

Resolved 22 of 22 tensors. Each input symbol is at least 1.
)");
}

TEST(InferTest, TakesEveryFlag) {
  ExpectRows({
      {{"infer", "-i", "[1,8,8,3]", kUnet}, "tokens  float32  [1, 4, 64]"},
      {{"infer", kUnet, "--input=image=-1,8,8,3"}, "[batch, 4, 64]"},
      {{"infer", kUnet, "-i", "-1,8,8,3"}, "[batch, 4, 64]"},
      {{"infer", "--dir", kUnet, "--output", "down1", "-i", "1,9,9,3"},
       "Outputs\n  down1  float32  [1, 5, 5, 16]\n\n"},
      {{"infer", kUnet, "-i", "<=8,8,8,3"},
       "Symbols\n  1 <= image_0 <= 8  assumed"},
      {{"infer", kUnet, "-i", "1,8,8,3", "--value", "tokens/new_shape=1,-1,2"},
       "[3]  = [1, -1, 2]"},
      {{"infer", kUnet, "--all"}, "  tokens/rest:0       Const"},
      {{"infer", kUnet, "-i", "1,8,8,3", "--filter", "RESHAPE"},
       "Tensors\n  tokens:0  Reshape  float32  [1, 4, 64]\n\n"},
      {{"infer", kUnet, "--filter", "nothing"}, "Tensors\n  none matches"},
      {{"infer", kUnet, "--filter", "nothing", "--format", "json"},
       R"("tensors":[],)"},
      {{"infer", kClassifier, "--signature_def", "serving_default", "-i",
        "n,h,w,3"},
       "  features       float32  [n, (h + 3)//4, (w + 3)//4, 8]\n"
       "  probabilities  float32  [n, 10]\n"},
      {{"infer", kClassifier, "-i", "pool=1,2,2,8", "--format", "json"},
       R"("op":"CONV_2D","dtype":"float32","shape":null,"state":"never runs")"},
      {{"infer", kClassifier, "-i", "pool=1,2,2,8"},
       "besides 2 never computed"},
      {{"infer", kClassifier, "--format", "json"},
       R"({"id":"0:3","name":"conv","op":"CONV_2D")"},
  });
}

TEST(InferTest, ReportsAModelThatCannotRun) {
  ExpectRows({
      {{"infer", kUnet, "-i", "1,30,32,3"},
       "error  up1/concat (ConcatV2)",
       kRefuted},
      {{"infer", kUnet, "-i", "1,30,32,3"},
       "mask    float32  failed",
       kRefuted},
      {{"infer", kUnet, "-i", "1,30,32,3", "--format", "json"},
       R"("severity":"error","node":"up1/concat","op":"ConcatV2")",
       kRefuted},
      {{"infer", kClassifier, "-i", "n,h,w,4"},
       "error  operator 0 (CONV_2D)",
       kRefuted},
  });
}

TEST(InferTest, WritesAPage) {
  ExpectRows({
      {{"infer", kUnet, "--format", "html"}, R"("memory":{"weights")"},
      {{"infer", kUnet, "--format", "html", "--filter", "down1/"},
       R"("filter":["down1/"])"},
      {{"infer", kUnet, "-i", "1,h,w,3", "--output", "mask", "--format",
        "html"},
       "unet.pbtxt --output=mask -i image=batch,h,w,3\""},
      {{"infer", kUnet, "-i", "1,6,6,3", "--format", "html"},
       R"("severity":"error")",
       kRefuted},
      {{"memory", kUnet, "--format", "html"}, "html not in", kBadInput},
  });
}

TEST(InferTest, ChoosesATagSet) {
  const std::string path = WriteModel(
      "tags",
      absl::StrCat(
          R"(meta_graphs { meta_info_def { tags: "serve" } graph_def {)",
          Placeholder("on_cpu", "DT_FLOAT"),
          R"(} } meta_graphs { meta_info_def { tags: ["serve", "gpu"] } graph_def {)",
          Placeholder("on_gpu", "DT_FLOAT"), "} }"));
  ExpectRows({
      {{"infer", path.c_str()}, "on_cpu"},
      {{"infer", "--tag_set", "gpu,serve", path.c_str()}, "on_gpu"},
      {{"infer", "--tag-set", "tpu", path.c_str()}, "tpu", kBadInput},
  });
}

TEST(InferTest, CutsALongListUnlessAskedForAll) {
  std::string text;
  for (int i = 0; i < 20; ++i)
    text += Placeholder(absl::StrCat("x", 2 * i), "DT_FLOAT");
  const std::string path = WriteModel("many", text);
  ExpectRows({
      {{"infer", path.c_str()},
       "x22  float32  unknown rank\n  ... and 8 more; --all lists them"},
      {{"infer", path.c_str(), "--all"}, "x38  float32  unknown rank"},
  });
}

TEST(InferTest, ShowsValuesInTheirOwnType) {
  const std::string path = WriteModel(
      "values", Placeholder("f", "DT_FLOAT") + Placeholder("b", "DT_BOOL"));
  const char* model = path.c_str();
  ExpectRows({
      {{"infer", model, "--value", "f=0.5,n,?"}, "= [0.5, n, ?]"},
      {{"infer", model, "--value", "b=true"}, "= true"},
      {{"infer", model, "--value", "f=0.5,n,1e99", "--format", "json"},
       R"("value":[0.5,"n",null])"},
      {{"infer", model, "--value", "b=0", "--format", "json"},
       R"("value":[false])"},
  });
}

TEST(InferTest, SuggestsOneNameForSizesThatBroadcast) {
  const std::string path = WriteModel(
      "sum",
      absl::StrCat(Placeholder("a", "DT_FLOAT"), Placeholder("b", "DT_FLOAT"),
                   R"(node { name: "sum" op: "AddV2" input: ["a", "b"] })"));
  const auto suggests = [&](const char* size) {
    return absl::StrContains(
        Tshape({"infer", path.c_str(), "-i", "n", "-i", size}).out, "one name");
  };
  EXPECT_TRUE(suggests("m"));
  EXPECT_FALSE(suggests("n"));
  EXPECT_FALSE(suggests("3"));
}

TEST(InferTest, NamesStayText) {
  const std::string path =
      WriteModel("names", Placeholder(R"(\033[2J\177)", "DT_FLOAT"));
  ExpectRows({
      {{"infer", path.c_str()}, R"(\x1b[2J\x7f  float32)"},
      {{"infer", path.c_str(), "--format", "json"},
       R"("name":"\\x1b[2J\\x7f")"},
      {{"infer", path.c_str(), "-i", "y=1"},
       R"(input is '\x1b[2J\x7f')",
       kBadInput},
  });
}

TEST(InferTest, ACommentEndsAtEveryKindOfLineBreak) {
  for (const char* end : {"\n", "\r\n", "\r"}) {
    const std::string path = WriteModel(
        "comment", absl::StrCat("# Note", end, Placeholder("x", "DT_FLOAT")));
    ExpectRows({{{"infer", path.c_str()}, "x  float32"}});
  }
}

TEST(InferTest, ColoursOnlyTextAndOnlyWhereAllowed) {
  EXPECT_TRUE(
      absl::StrContains(Tshape({"infer", kUnet}, true).out, "\x1b[1mInputs"));
  EXPECT_FALSE(absl::StrContains(Tshape({"infer", kUnet}, false).out, '\x1b'));
  EXPECT_FALSE(absl::StrContains(
      Tshape({"infer", kUnet, "--format", "json"}, true).out, '\x1b'));
}

TEST(RunTest, EveryCommandThatInfersTakesRules) {
  const std::string out = absl::StrCat(testing::TempDir(), "/out");
  const std::string lite = WriteModel("custom.json", R"({"version": 3,
      "operator_codes": [{"builtin_code": "CUSTOM", "custom_code": "Pair"}],
      "subgraphs": [{"tensors": [{"shape": [1, 3]}, {"shape": [1, 6]}], "inputs": [0], "outputs": [1],
                     "operators": [{"inputs": [0], "outputs": [1]}]}]})");
  const std::string pair = WriteModel("pair", "Pair: [b,n] -> [b,2*n]");
  const auto with_rules = [&](std::vector<const char*> words) {
    words.insert(words.end(),
                 {"--rules", "examples/custom.rules", "--rules", pair.c_str()});
    return words;
  };
  const char* model = "examples/custom.pbtxt";
  ExpectRows({
      {with_rules({"infer", model, "-i", "1,8,3"}), "needs $k <= n", kRefuted},
      {with_rules({"sizes", model, "-i", "1,8,3"}), ">= 16", kRefuted},
      {with_rules({"explain", model, "nearest:1", "-i", "1,20,3"}),
       "FarthestPoints"},
      {with_rules({"memory", model, "-i", "1,20,3"}), "peak activations  940"},
      {with_rules({"annotate", model, "--strict", "-o", out.c_str()}),
       "Wrote /"},
      {with_rules({"check", model, lite.c_str()}), "2 ok"},
      {with_rules({"resize", lite.c_str(), "-i", "4,5", "-o", out.c_str()}),
       "[4,10]"},
      {with_rules({"ops", "--supported"}), "Pair"},
      {{"resize", lite.c_str(), "-i", "4,5", "-o", out.c_str()},
       "give it a rule with --rules",
       kRefuted},
      {{"infer", model}, "; $stride = 4`"},
      {{"infer", model, "--rules", model},
       "custom.pbtxt:6:1: expected",
       kBadInput},
  });
}

TEST(RunTest, ExplainsWrongUsage) {
  ExpectRows({
      {{}, "tshape: expected a command", kBadInput},
      {{"infr"},
       "tshape: The following argument was not expected: infr",
       kBadInput},
      {{"infer"}, "is required", kBadInput},
      {{"infer", kUnet, "--format", "xml"}, "xml", kBadInput},
      {{"infer", kUnet, "1,8,8,3"},
       "not expected: 1,8,8,3; each shape follows an --input",
       kBadInput},
      {{"infer", kUnet, "--inputs", "1,8"},
       "1,8; see tshape infer --help",
       kBadInput},
      {{kUnet}, "expected a command, such as infer", kBadInput},
      {{"infer", "absent.pb"}, "absent.pb", kBadInput},
      {{"infer", kUnet, "-i", "img=1"},
       "the model's input is 'image'",
       kBadInput},
      {{"infer", kClassifier, "--signature", "other"},
       "serving_default",
       kBadInput},
      {{"signatures", "absent.pb"}, "absent.pb", kBadInput},
  });
}

TEST(RunTest, HasTheOtherCommands) {
  const std::string version = absl::StrCat("tshape ", kVersion, "\n");
  ExpectRows({
      {{"--version"}, version.c_str()},
      {{"--help"}, "  tshape infer model.pb --input batch,h,w,3\n"},
      {{"infer", "--help"}, "--input [NAME=]SHAPE"},
      {{"signatures", kClassifier},
       "input   image          float32  [?, ?, ?, 3]"},
      {{"signatures", kClassifier, "--format", "json"}, R"("shape":[null,10])"},
      {{"signatures", kUnet}, "No signatures"},
      {{"completions", "csh"}, "csh not in {bash,zsh,fish}", kBadInput},
      {{"ops"}, "Supported operators\n  tensorflow  "},
      {{"ops", "--supported"}, "\n  CONV_2D\n"},
      {{"ops", "--supported"}, "\n  dot_general\n"},
      {{"ops", "--missing"}, "Missing in tensorflow"},
  });
}

TEST(OpsTest, CountsControlFlowAsSupportedAndStandInsAsNothing) {
  rapidjson::Document json;
  json.Parse(Tshape({"ops", "--format", "json"}).out.c_str());
  const auto lists = [&](int format, const char* list, absl::string_view name) {
    for (const rapidjson::Value& item :
         json["formats"][format][list].GetArray()) {
      if (item.GetString() == name) return true;
    }
    return false;
  };
  for (const char* name : {"Conv2D", "Const", "While"})
    EXPECT_TRUE(lists(0, "supported", name) && !lists(0, "missing", name))
        << name;
  EXPECT_TRUE(lists(1, "supported", "WHILE"));
  EXPECT_FALSE(lists(1, "supported", "CUSTOM") ||
               lists(1, "missing", "CUSTOM"));
}

TEST(ErrorsTest, ConstraintsThatNoSizeMeetsNameANodeWithoutItsOperator) {
  const std::string path =
      WriteModel("unmet", Placeholder("x", "DT_FLOAT") + R"(
      node { name: "y" op: "SpaceToDepth" input: "x" attr { key: "T" value { type: DT_FLOAT } }
             attr { key: "block_size" value { i: 4 } } })");
  ExpectRows({{{"infer", path.c_str(), "-i", "1,h,4,1", "--assume",
                "h == 5 or h == 7"},
               "error  y\n",
               kRefuted}});
}

// `shape` is the one that is stored for the result of an ABS.
std::string WriteAbsModel(absl::string_view name, absl::string_view shape) {
  return WriteModel(name, absl::Substitute(R"({version: 3,
    operator_codes: [{builtin_code: ABS}],
    subgraphs: [{tensors: [{name: "x", shape: [2, 3]}, {name: "y", $0}],
                 inputs: [0], outputs: [1],
                 operators: [{inputs: [0], outputs: [1]}]}]})",
                                           shape));
}

TEST(WarningsTest, AStaleStoredShapeIsAnErrorOnlyIfStrict) {
  const std::string stale = WriteAbsModel("stale", "shape: [1, 3]");
  constexpr char kWarning[] = "tensor 1 (y) is stored as [1,3] but is [2,3]";
  ExpectRows({
      {{"infer", stale.c_str()}, kWarning},
      {{"infer", stale.c_str(), "-i", "2,3"}, kWarning},
      {{"infer", stale.c_str(), "-i", "4,3", "--strict"}, "[4, 3]"},
      {{"infer", stale.c_str(), "--strict"}, "warnings are errors", kRefuted},
      {{"infer", stale.c_str(), "--strict", "--format", "json"},
       R"("severity":"error")",
       kRefuted},
      {{"infer", stale.c_str(), "--strict", "--format", "html"},
       R"("memory":{"weights")",
       kRefuted},
      {{"memory", stale.c_str(), "--strict"}, "warnings are errors", kRefuted},
  });
  const Result csv = Tshape({"memory", stale.c_str(), "--format", "csv"});
  EXPECT_EQ(
      csv.out,
      "node,op,bytes,tensors,unknown,peak\n\"operator 0\",\"ABS\",48,2,0,1\n");
  EXPECT_TRUE(absl::StrContains(csv.err, kWarning));
}

TEST(WarningsTest, DynamicSizesAndPlaceholdersAreNotStale) {
  for (const char* shape : {"shape: []", "shape: [1], shape_signature: [-1]",
                            "shape: [1, 3], shape_signature: [-1, 3]"}) {
    const std::string model = WriteAbsModel("fresh", shape);
    EXPECT_EQ(Tshape({"infer", model.c_str(), "--strict"}).code, kDone)
        << shape;
  }
}

TEST(MemoryTest, ReportsNumbersAndFormulas) {
  ExpectRows({
      {{"memory", kClassifier, "-i", "1,64,64,3"}, R"(Bytes
  weights           8                 1 tensor
  inputs            49152 (48.0 KiB)  1 tensor
  outputs           8232 (8.0 KiB)    2 tensors
  peak activations  81920 (80.0 KiB)  2 tensors

Live at operator 0 (CONV_2D)
  0:0  float32  [1, 64, 64, 3]  49152 (48.0 KiB)  serving_default_image:0
)"},
      {{"memory", kClassifier}, "the peak may be elsewhere\n  operator 1"},
      {{"memory", kUnet, "-i", "1,64,64,3", "--all"}, "4 tensors  peak\n"},
      {{"memory", kUnet, "-i", "n,h,w,3", "--format", "json"},
       R"("peak":{"bytes":"144*n*h*w","complete":true,"worst_case":false,"at":[{"node":"up2/concat")"},
      {{"memory", kClassifier, "--format", "json"},
       R"("peak":{"bytes":"max(4*)"},
      {{"memory", kUnet, "-i", "1,63,64,3"}, "cannot run", kRefuted},
      {{"infer", kUnet, "--format", "csv"}, "csv", kBadInput},
  });
}

TEST(MemoryTest, CountsSharedWeightsOnceAndVariablesApart) {
  const std::string lite = WriteModel("weights", R"({version: 3,
    operator_codes: [{builtin_code: VAR_HANDLE}, {builtin_code: ASSIGN_VARIABLE}],
    subgraphs: [{
      tensors: [{type: INT16, shape: [2], buffer: 1},
                {type: INT8, shape: [4], buffer: 1},
                {type: INT4, shape: [3], buffer: 2},
                {shape: [25], is_variable: true}, {type: RESOURCE}],
      operators: [{outputs: [4], builtin_options_type: VarHandleOptions,
                   builtin_options: {shared_name: "v"}},
                  {opcode_index: 1, inputs: [4, 0]}]}],
    buffers: [{}, {data: [1, 2, 3, 4]}, {data: [1, 2]}]})");
  const std::string graph = WriteModel("variable", R"(
    node { name: "v" op: "VarHandleOp"
           attr { key: "dtype" value { type: DT_HALF } }
           attr { key: "shape" value { shape { dim { size: 5 } } } } }
    node { name: "r" op: "ReadVariableOp" input: "v"
           attr { key: "dtype" value { type: DT_HALF } } })");
  const std::string module = WriteModel("bound", R"(
    func.func @main(%v: tensor<!tf_type.resource<tensor<5xf16>>>
        {tf_saved_model.bound_input = @v}) -> tensor<5xf16> {
      %r = "tf.ReadVariableOp"(%v)
          : (tensor<!tf_type.resource<tensor<5xf16>>>) -> tensor<5xf16>
      return %r : tensor<5xf16> })");
  ExpectRows({
      {{"memory", module.c_str(), "--format", "json"},
       R"("variables":{"bytes":10,"tensors":1,"unknown":0})"},
      {{"memory", lite.c_str(), "--format", "json"},
       R"("weights":{"bytes":6,"tensors":2,"unknown":0},"variables":{"bytes":104,"tensors":2,)"},
      {{"memory", graph.c_str(), "--format", "json"},
       R"("variables":{"bytes":10,"tensors":1,"unknown":0},)"},
      {{"memory", graph.c_str(), "--format", "json"}, R"("peak":{"bytes":0,)"},
  });
}

TEST(MemoryTest, CountsTheFloat32CopiesOfFloat16Weights) {
  const std::string model = WriteModel("half", R"({version: 3,
    operator_codes: [{builtin_code: DEQUANTIZE}, {builtin_code: ADD}],
    subgraphs: [{
      tensors: [{shape: [2]}, {type: FLOAT16, shape: [2], buffer: 1},
                {shape: [2]}, {shape: [2]}],
      inputs: [0], outputs: [3],
      operators: [{inputs: [1], outputs: [2]},
                  {opcode_index: 1, inputs: [0, 2], outputs: [3]}]}],
    buffers: [{}, {data: [1, 2, 3, 4]}]})");
  ExpectRows({
      {{"memory", model.c_str()}, R"(Bytes
  weights            4  1 tensor
  converted weights  8  1 tensor
)"},
      {{"memory", model.c_str(), "--format", "json"},
       R"("copies":{"bytes":8,"tensors":1,"unknown":0},"input_total":{"bytes":8,)"},
      {{"cost", model.c_str(), "--format", "csv"}, R"("ADD",2,0)"},
  });
}

TEST(CostTest, EqualConstantsOfAGraphDefAreSeparateWeights) {
  std::string nodes = Placeholder("x", "DT_FLOAT");
  for (const char* name : {"a", "b"}) {
    absl::StrAppend(&nodes, "node { name: '", name, R"(' op: "Const"
        attr { key: "dtype" value { type: DT_FLOAT } }
        attr { key: "value" value { tensor { dtype: DT_FLOAT float_val: 1
                                    tensor_shape { dim { size: 5 } } } } } })");
  }
  const std::string model = WriteModel("equal", nodes + R"(
    node { name: "y" op: "AddN" input: ["x", "a", "b"]
           attr { key: "N" value { i: 3 } }
           attr { key: "T" value { type: DT_FLOAT } } })");
  ExpectRows({{{"cost", model.c_str()}, "parameters     10\n"},
              {{"memory", model.c_str()}, "weights           40"}});
}

TEST(CostTest, ANumberThatACompilerBroadcastIsNoParameter) {
  const std::string module = WriteModel("relu", R"(
    func.func @main(%x: tensor<8x8xf32>) -> tensor<8x8xf32> {
      %zero = stablehlo.constant dense<0.0> : tensor<8x8xf32>
      %y = stablehlo.maximum %x, %zero : tensor<8x8xf32>
      return %y : tensor<8x8xf32> })");
  ExpectRows({{{"cost", module.c_str()}, "parameters     0\n"}});
}

TEST(CostTest, ReportsNumbersFormulasAndWhatIsUnknown) {
  const std::string custom =
      WriteModel("cost", Placeholder("x", "DT_FLOAT") + R"(
    node { name: "=y" op: "Mystery" input: "x" })");
  ExpectRows({
      {{"cost", kUnet, "-i", "1,64,64,3"},
       "multiply-adds  4554752 (4.55 million)\n"},
      {{"cost", kUnet, "-i", "1,64,64,3"},
       "  down2  Conv2D  9216        2359296  51.8%\n  down1"},
      {{"cost", kUnet, "-i", "1,64,64,3", "--all"},
       "  stem   Conv2D  216         884736   19.4%\n  down1"},
      {{"cost", kUnet, "-i", "n,4*h,4*w,3", "--format", "json"},
       R"("macs":"17792*n*h*w","parameters":10616,"worst_case":false,"unknown":[],)"},
      {{"cost", kUnet}, "multiply-adds  1112*batch*height*width\n"},
      {{"cost", kClassifier}, "CONV_2D          1          224"},
      {{"cost", kUnet, "-i", "1,63,64,3"}, "cannot run", kRefuted},
      {{"cost", custom.c_str()}, "0  besides the unknown below"},
      {{"cost", custom.c_str()}, "  =y  Mystery  it has no rule\n"},
      {{"cost", custom.c_str(), "--format", "json"},
       R"({"node":"=y","op":"Mystery","macs":null,"parameters":0})"},
  });
  EXPECT_EQ(Tshape({"cost", custom.c_str(), "--format", "csv"}).out,
            "node,op,parameters,macs\n\"'=y\",\"Mystery\",0,\"'?\"\n");
}

TEST(MemoryTest, NamesStayTextInASpreadsheet) {
  const std::string model =
      WriteModel("csv", Placeholder("x", "DT_STRING") + R"(
    node { name: "=1,\"a\"" op: "Identity" input: "x"
           attr { key: "T" value { type: DT_STRING } } })");
  ExpectRows({
      {{"memory", model.c_str(), "--format", "csv"},
       R"("'=1,""a""","Identity",0,1,1,1)"},
      {{"memory", model.c_str()}, "leaves out 1 tensor of unknown size"},
  });
}

}  // namespace
}  // namespace tshape::cli
