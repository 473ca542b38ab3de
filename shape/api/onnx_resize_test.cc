#include <cstddef>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/string_view.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "shape/analysis/resize/plan.h"
#include "shape/graph/graph.h"
#include "shape/resize.h"
#include "shape/testing/onnx_text.h"
#include "shape/tshape.h"

namespace tshape::onnx {
namespace {

using namespace onnx_text;  // NOLINT(google-build-using-namespace)
using ::testing::HasSubstr;

std::string Ints(absl::string_view name, absl::string_view values) {
  return Op(name, "Constant", "",
            With("value_ints", absl::StrCat("ints: [", values, "]")));
}

// The written model's inputs, operators and outputs, or why there is none.
std::string Resized(const std::string& graph, const ResizeOptions& options,
                    const ReadOptions& read = {}, int opset = 17) {
  const std::string bytes = Binary(Text(graph, "", opset));
  const std::string path = testing::TempDir() + "/resized.onnx";
  const absl::StatusOr<Model> model = Model::Read(bytes, read);
  const absl::StatusOr<resize::Plan> plan =
      model.ok() ? Resize(*model, options, path) : model.status();
  if (!plan.ok()) return std::string(plan.status().message());
  if (plan->is_refused()) return plan->blockers[0].message;
  const absl::StatusOr<Model> written = Model::Load(path);
  if (!written.ok()) return written.status().ToString();
  const Graph& result = written->graph();
  const Function& entry = result.entry();
  std::vector<std::string> words;
  for (size_t i = 0; i < result.inputs.size(); ++i) {
    const auto sizes = entry.tensors[entry.parameters[i]].declared.sizes;
    std::vector<std::string> axes;
    axes.reserve(sizes.size());
    for (size_t axis = 0; axis < sizes.size(); ++axis) {
      axes.push_back(sizes[axis] >= 0
                         ? absl::StrCat(sizes[axis])
                         : std::string(result.inputs[i].size_names[axis]));
    }
    words.push_back(absl::StrCat("[", absl::StrJoin(axes, ","), "]"));
  }
  for (const Node& node : entry.nodes)
    words.emplace_back(result.operators[node.op].name);
  for (const TensorId output : entry.results) {
    const auto sizes = entry.tensors[output].declared.sizes;
    words.push_back(resize::Bracketed({sizes.begin(), sizes.end()}, "?"));
  }
  return absl::StrJoin(words, " ");
}

TEST(OnnxResizeTest, ComputesWhatNoTargetCanSay) {
  const std::string graph =
      In("x", "1,6,4,5") + Ints("t", "1,2,3,4,5") +
      Op("y", "Reshape", "x,t", With("allowzero", "i: 1")) +
      Result("y", "1,2,3,4,5");
  EXPECT_EQ(Resized(graph, {{"2,6,7,9"}}), "[2,6,7,9] Reshape [2,2,3,7,9]");
  EXPECT_EQ(Resized(graph, {{"n,6,h,5"}}), "[n,6,h,5] Reshape [?,2,3,?,5]");
  EXPECT_EQ(Resized(graph, {{"n,6,h,w"}}),
            "[n,6,h,w] Shape Gather Concat Reshape [?,2,3,?,?]");
  EXPECT_EQ(Resized(graph, {{"1,6,4,5"}, {"y:1=1,3,2,4,5"}}),
            "[1,6,4,5] Reshape [1,3,2,4,5]");
  EXPECT_THAT(Resized(graph, {{"1,6,4,5"}, {"z:1=1"}}),
              HasSubstr("no node is called 'z'"));
}

TEST(OnnxResizeTest, PadsAsSameWhereASizeStaysOpen) {
  const std::string graph =
      In("x", "1,3,8,8") +
      Op("y", "MaxPool", "x",
         With("kernel_shape", "ints: [3,3]") + With("strides", "ints: [2,2]") +
             With("pads", "ints: [0,0,1,1]")) +
      Result("y", "1,3,4,4");
  EXPECT_EQ(Resized(graph, {{"1,3,h,w"}, {"y=same"}}),
            "[1,3,h,w] MaxPool [1,3,?,?]");
  const absl::StatusOr<Model> written =
      Model::Load(testing::TempDir() + "/resized.onnx");
  ASSERT_TRUE(written.ok());
  EXPECT_EQ(
      ToString(written->Infer({.shapes = {"1,3,9,12"}})->outputs[0].shape),
      "[1,3,5,6]");
}

TEST(OnnxResizeTest, FoldsShapesAndTakesTheBranchThatTheySettle) {
  const std::string graph =
      In("x", "batch,n") + In("z", "batch,frame count") + Int("zero", 0) +
      Int("one", 1) + Op("s", "Shape", "x") + Op("rows", "Gather", "s,zero") +
      Op("single", "Equal", "rows,one") +
      Op("y", "If", "single",
         WithGraph("then_branch", "name: 'a' " + Ints("axes", "0") +
                                      Op("p", "Squeeze", "x,axes") + Out("p")) +
             WithGraph("else_branch", "name: 'b' " + Op("q", "Reshape", "x,s") +
                                          Op("r", "Relu", "q") + Out("r"))) +
      Declared("output", "y", "tensor_type { elem_type: 1 }") +
      Result("z", "batch,frame count");
  EXPECT_EQ(Resized(graph, {{"1,5", "1,2"}}),
            "[1,5] [1,2] Constant Squeeze Identity [5] [1,2]");
  EXPECT_EQ(Resized(graph, {.bindings = {"batch=3", "n=5"}}),
            "[3,5] [3,frame count] Reshape Relu Identity [3,5] [3,?]");
}

TEST(OnnxResizeTest, RefusesToOpenAFirstAxisThatIsPinned) {
  const std::string graph =
      In("a", "r,k") + In("b", "k,c") + Op("y", "MatMul", "a,b") + Out("y");
  EXPECT_EQ(Resized(graph, {{"n,1", "m,2"}}),
            "the model works only with m == 1");
}

TEST(OnnxResizeTest, AsksAboutAFactorInAnOptionThatASizeExplains) {
  const auto attention = [](absl::string_view shape) {
    return In("x", shape) +
           Op("y", "Attention", "x,x,x", With("scale", "f: 0.2")) +
           Result("y", shape);
  };
  EXPECT_THAT(Resized(attention("1,2,7,25"), {{"1,2,7,36"}}, {}, 23),
              HasSubstr("computed from a size"));
  // The root of a width that stays is no function of the length.
  EXPECT_EQ(Resized(attention("1,2,25,25"), {{"1,2,36,25"}}, {}, 23),
            "[1,2,36,25] Attention [1,2,36,25]");
  const auto gemm = [](absl::string_view transposes, absl::string_view result) {
    return In("x", "12,5") +
           Op("y", "Gemm", "x,x",
              With(transposes, "i: 1") + With("alpha", "f: 0.083333336")) +
           Result("y", result);
  };
  EXPECT_THAT(Resized(gemm("transA", "5,5"), {{"18,5"}}),
              HasSubstr("computed from a size"));
  EXPECT_EQ(Resized(gemm("transB", "12,12"), {{"18,5"}}),
            "[18,5] Gemm [18,18]");
}

TEST(OnnxResizeTest, CutsAtATensor) {
  const std::string graph = In("x", "1,4") + In("unused", "1,4") +
                            Op("a", "Relu", "x") + Op("y", "Add", "a,unused") +
                            Result("y", "1,4");
  EXPECT_EQ(Resized(graph, {{"x=n,6"}}, {.outputs = {"a"}}),
            "[n,6] Relu [?,6]");
}

TEST(OnnxResizeTest, RefusesNodesThatAreOutOfOrder) {
  EXPECT_THAT(Resized(In("x", "1,4") + Op("y", "Relu", "a") +
                          Op("a", "Relu", "x") + Result("y", "1,4"),
                      {{"2,4"}}),
              HasSubstr("is listed before"));
}

TEST(OnnxResizeTest, WritesNoOperatorThatTheOpsetLacks) {
  const std::string graph =
      In("x", "1,4") +
      "initializer { name: 'k' dims: [1,2] data_type: 1 float_data: [1,2] }" +
      Op("y", "Concat", "x,k", With("axis", "i: 1")) + Result("y", "1,6");
  EXPECT_EQ(Resized(graph, {{"3,4"}}, {}, 7), "[3,4] Concat [3,6]");
  EXPECT_THAT(Resized(graph, {{"n,4"}}, {}, 7), HasSubstr("has no operator"));
  EXPECT_EQ(Resized(graph, {{"n,4"}}, {}, 8),
            "[n,4] Shape Gather Concat Expand Concat [?,6]");
}

}  // namespace
}  // namespace tshape::onnx
