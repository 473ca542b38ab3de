#include "shape/explain.h"

#include <initializer_list>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/substitute.h"
#include "gtest/gtest.h"
#include "shape/analysis/explain/answers.h"
#include "shape/analysis/explain/compiled.h"
#include "shape/analysis/explain/failure.h"
#include "shape/formats/tensorflow/dialect.h"
#include "shape/formats/tflite/dialect.h"
#include "shape/infer/engine.h"
#include "shape/symbolic/print.h"
#include "shape/testing/sketch.h"

namespace tshape {
namespace {

struct Row {
  const char* graph;
  const char* expected;
};

struct Inferred {
  explicit Inferred(const char* text, Dialect dialect = kTensorFlowDialect)
      : sketch(ParseSketch(text, {.dialect = dialect}).value()),
        inference(
            Infer(sketch.graph, BuiltinRegistry(), std::move(sketch.question))
                .value()) {}

  Sketch sketch;
  Inference inference;
};

// "input.1" for a tensor's axis, "input[1]" for its element, "data:Where".
std::string Summary(const Origin& origin) {
  constexpr const char* kKinds[] = {"input", "variable", "constant", "set",
                                    "data",  "no rule",  "loop",     "branch",
                                    "lost",  "untraced"};
  const char* kind = kKinds[static_cast<int>(origin.kind)];
  if (!origin.is_tensor()) return absl::StrCat(kind, ":", origin.where.name);
  if (origin.part.kind == Part::Kind::kRank) return kind;
  return origin.part.kind == Part::Kind::kElement
             ? absl::StrCat(kind, "[", origin.part.index, "]")
             : absl::StrCat(kind, ".", origin.part.index);
}

std::string Summary(const Trace& trace) {
  std::string text;
  for (const Origin& origin : trace.origins)
    absl::StrAppend(&text, text.empty() ? "" : " + ", Summary(origin));
  for (const Trace::Step& step : trace.steps)
    absl::StrAppend(&text, " > ", step.node.name);
  return text;
}

void ExpectTraces(std::initializer_list<Row> rows) {
  for (const Row& row : rows) {
    const Inferred model(row.graph);
    const TensorExplanation explanation =
        ExplainTensor(model.inference, model.inference.outputs[0].name).value();
    std::string text;
    for (const Trace& trace : explanation.traces)
      absl::StrAppend(&text, text.empty() ? "" : ", ", Summary(trace));
    EXPECT_EQ(text, row.expected) << row.graph;
  }
}

TEST(ExplainTensorTest, TellsEqualIntegersApart) {
  ExpectTraces({
      {"Transpose(f32[4,4], {1,0})", "input.1, input.0"},
      {"Transpose(f32[1,1], {1,0})", "input.1, input.0"},
      {"MatMul(f32[2,2], {{1.0,2.0},{3.0,4.0}})", "input.0, constant.1"},
      {"Reshape(f32[4,4], {4,4})", "constant[0], constant[1]"},
      {"Transpose(Transpose(f32[4,4], {1,0}), {0,1})", "input.1, input.0"},
      {"x = f32[2,2]; MatMul(MatMul(x, x, transpose_a=true), x)",
       "input.1, input.1"},
      {"ConcatV2({{1,2}}, {{3,4}}, 0)",
       "constant.0 + constant.0 > ConcatV2, constant.1"},
      {"Reshape(f32[4,4], {-1})", "input.0 + input.1 > Reshape"},
      {"ExpandDims(f32[1], 1)", "input.0, set:ExpandDims"},
      {"Fill(Shape(Transpose(f32[3,3], {1,0}), out=i32), 0.5)",
       "input.1, input.0"},
      {"ReadVariableOp(VarHandleOp(shape=<3,3>, dtype=f32), dtype=f32)",
       "variable.0, variable.1"},
  });
}

TEST(ExplainTensorTest, NamesWhereKnowledgeEnds) {
  ExpectTraces({
      {"x = f32[n]; Relu(ConcatV2(x, x, 0))", "input.0 > ConcatV2"},
      {"Tile(Where(bool[n]), {2,1})", "data:Where > Tile, set:Where"},
      {"Relu(Mystery(f32[n]))", "no rule:Mystery"},
      {"Relu(f32[*])", "input"},
      {"Fill(Mystery(f32[n], out=i32), 0.5)", "no rule:Mystery"},
  });
}

TEST(ExplainTensorTest, CrossesControlFlow) {
  ExpectTraces({
      {"def flip(x) { Transpose(x, {1,0}) } Call(Call(f32[3,3], @flip), @flip)",
       "input.0, input.1"},
      {"def a(x) { Relu(x) } def b(x) { ConcatV2(x, x, 0) } "
       "If(bool[], f32[n,3], @a, @b)",
       "branch:If, input.1"},
      {"def go(x) { Mystery(x, out=bool) } def step(x) { Tile(x, {2,1}) } "
       "While(f32[n,3], @go, @step)",
       "loop:While, input.1"},
  });
}

TEST(ExplainTensorTest, FindsTensorsInsideCalls) {
  const Inferred model(
      "def flip(x) { Transpose(x, {1,0}) } Call(Call(f32[3,3], @flip), @flip)");
  int count = 0;
  model.inference.ForEachTensor([&](const TensorInfo& tensor) {
    ++count;
    EXPECT_EQ(ExplainTensor(model.inference, tensor.id).value().tensor.id,
              tensor.id);
  });
  EXPECT_EQ(count, 7);
  EXPECT_FALSE(ExplainTensor(model.inference, "nothing").ok());
}

TEST(ExplainModelTest, ListsOnlyFirstLosses) {
  for (const Row& row : std::initializer_list<Row>{
           {"Relu(f32[n])", ""},
           {"Fill(Cast(Sqrt(Cast(Shape(f32[n], out=i32), out=f32)), out=i32), "
            "0.5)",
            "lost:Cast;"},
           {"Fill(Cast(Sqrt(f32[1]), out=i32), 0.5)", "data:Cast;"},
           {"Tile(Where(bool[n]), {2,1})", "data:Where;"},
           {"Relu(Relu(Mystery(f32[n])))", "no rule:Mystery;"},
           {"def f(x) { Where(x) } Relu(Call(bool[n], @f))", "data:Where;"},
       }) {
    const Inferred model(row.graph);
    const ModelExplanation found = ExplainModel(model.inference, {}).value();
    std::string text;
    for (const Loss& loss : found.losses) text += Summary(loss.origin) + ";";
    EXPECT_EQ(text, row.expected) << row.graph;
  }
}

TEST(ExplainModelTest, ClassifiesSizeOperands) {
  using enum SizeOperand::Kind;
  for (const auto& [graph, kind] :
       {std::pair{"Fill({2}, 0.5)", kConstant},
        {"Fill(Shape(f32[n], out=i32), 0.5)", kOfShapes},
        {"Fill(Shape(Where(bool[n]), out=i32), 0.5)", kBounded},
        {"Fill(i32[2], 0.5)", kData},
        {"Fill(Mystery(0, out=i32), 0.5)", kUnknown}}) {
    const Inferred model(graph);
    const ModelExplanation found = ExplainModel(model.inference, {}).value();
    ASSERT_EQ(found.operands.size(), 1) << graph;
    EXPECT_EQ(found.operands[0].kind, kind) << graph;
  }
}

TEST(ExplainModelTest, FollowsThePlanningOfTfLite) {
  for (const Row& row : std::initializer_list<Row>{
           {"RESHAPE(f32[n], SHAPE(f32[n], out=i32))", ""},
           {"RESHAPE(f32[n], MUL(SHAPE(f32[n], out=i32), 1))", ""},
           {"RESHAPE(f32[n], MUL(ADD(SHAPE(f32[n], out=i32), 0), 1))",
            "RESHAPE < MUL < ADD"},
           {"STRIDED_SLICE(f32[4], i32[1], {2}, {1})", "STRIDED_SLICE"},
           {"STRIDED_SLICE(f32[4], i32[1], {2}, {1}, offset=true)", ""},
           {"SLICE(f32[4], {0}, {1})", ""},
           {"WHERE(bool[4])", "WHERE"},
       }) {
    Inferred model(row.graph, kTfLiteDialect);
    model.sketch.graph.functions[0].runs_every_node = true;
    model.sketch.graph.semantics.recorded = Recorded::kSizes;
    const ModelExplanation found = ExplainModel(model.inference, {}).value();
    std::string text;
    for (const DynamicTensor& tensor : found.dynamic) {
      text += tensor.node.name;
      for (const Mention& node : tensor.chain) text += " < " + node.name;
    }
    EXPECT_EQ(text, row.expected) << row.graph;
  }
}

// The refusals where the entry gives x to `f`, which must be compiled.
std::string Refusals(const char* functions, const char* x = "f32[4]",
                     bool is_compiled = true) {
  const std::string text = absl::StrCat(functions, " Call(", x, ", @f)");
  Inferred model(text.c_str());
  for (Function& function : model.sketch.graph.functions)
    function.is_compiled = is_compiled && function.name == "f";
  const ModelExplanation found = ExplainModel(model.inference, {}).value();
  std::string summary;
  for (const Refusal& refusal : found.refusals) summary += refusal.node.name;
  explain::WarnOfCompilerRefusals(model.inference, BuiltinRegistry());
  for (const Diagnostic& warning : model.inference.findings.diagnostics)
    summary += " warns of " + warning.op;
  return summary;
}

TEST(ExplainModelTest, CompiledCodeTakesNoSizeFromRandomNumbers) {
  constexpr char kRange[] =
      "def f(x) { Range(0, Max(Cast(Mul(RandomUniform({4}), x), out=i32), 0, "
      "out=i32), 1) }";
  EXPECT_EQ(Refusals(kRange), "Range warns of Range");
  EXPECT_EQ(Refusals(kRange, "f32[4]", /*is_compiled=*/false), "");
  EXPECT_EQ(Refusals("def draw(x) { RandomUniformInt({1}, 1, 5, out=i32) } "
                     "def fill(n) { Fill(n, 0.5) } "
                     "def f(x) { Call(Call(x, @draw), @fill) }"),
            "Fill warns of Fill");
  // XLA compiles all of these.
  for (const char* function : {
           "def f(x) { Fill(Cast(x, out=i32), 0.5) }",
           "def f(x) { Fill(Shape(RandomUniform({4}), out=i32), 0.5) }",
           "def f(x) { Fill(Shape(Where(RandomUniform({4})), out=i32), 0.5) }",
           "def f(x) { Fill(ZerosLike(Cast(RandomUniform({1}), out=i32)), 0.5) "
           "}",
           "def f(x) { Slice(x, {0}, Cast(RandomUniform({1}), out=i32)) }",
           "def f(x) { n = Fill(Cast(RandomUniform({1}), out=i32), 0.5); "
           "Relu(x) }",
       })
    EXPECT_EQ(Refusals(function), "") << function;
  EXPECT_EQ(Refusals("def f(x) { Fill(x, 0.5) }",
                     "RandomUniformInt({1}, 1, 5, out=i32)"),
            "");
}

TEST(ExplainModelTest, CompiledCodeBroadcastsTheBoundOfASize) {
  constexpr char kBroadcast[] = "def f(x) { BroadcastTo(Where(x), {6,1}) }";
  EXPECT_EQ(Refusals(kBroadcast, "bool[8]"),
            "BroadcastTo warns of BroadcastTo");
  EXPECT_EQ(Refusals(kBroadcast, "bool[8]", /*is_compiled=*/false), "");
  EXPECT_EQ(Refusals(kBroadcast, "bool[6]"), "");
  EXPECT_EQ(Refusals(kBroadcast, "bool[3]"), "");
  EXPECT_EQ(Refusals(kBroadcast, "bool[n]"), "");
  EXPECT_EQ(Refusals("def f(x) { BroadcastTo(x, {6,1}) }", "Where(bool[8])"),
            "");
  EXPECT_EQ(
      Refusals("def f(x) { BroadcastTo(Where({true,true,false}), {2,1}) }"),
      "");
}

TEST(ExplainModelTest, SomeCompiledOperatorsTakeNoBoundedSize) {
  constexpr char kScatter[] =
      "def f(x) { ScatterNd(Reshape({0,0}, {1,2}), {0.5}, Shape(Where(x), "
      "out=i32)) }";
  EXPECT_EQ(Refusals(kScatter, "bool[n]"), "ScatterNd warns of ScatterNd");
  EXPECT_EQ(Refusals(kScatter, "bool[n]", /*is_compiled=*/false), "");
  // XLA compiles these, the last three again for each value of x.
  EXPECT_EQ(Refusals("def f(x) { Fill(Shape(Where(x), out=i32), 0.5) }"), "");
  for (const char* function : {
           "def f(x) { n = Fill(x, 0.5); ScatterNd(Reshape({0,0}, {1,2}), "
           "{0.5}, Shape(Where(x), out=i32)) }",
           "def f(x) { ScatterNd(Reshape({0}, {1,1}), {0.5}, "
           "Shape(Fill(x, 0.5), out=i32)) }",
           "def f(x) { BroadcastTo(Slice(RandomUniform({8}), {0}, x), {6}) }",
       })
    EXPECT_EQ(Refusals(function, "i32[1]"), "") << function;
}

TEST(ExplainModelTest, NamesTheInputSizeThatLeavesAListOpen) {
  for (const Row& row : std::initializer_list<Row>{
           {"TensorListSetItem(TensorListReserve({-1,4}, 3), 0, "
            "Transpose(f32[4,n], {1,0}))",
            "TensorListReserve input.1"},
           {"TensorListReserve({-1,4}, 3)", "TensorListReserve"},
           {"TensorListSetItem(TensorListReserve({2,4}, 3), 0, f32[2,4])", ""},
           {"x = f32[n,4]; TensorListSetItem(TensorListReserve(Shape(x, "
            "out=i32), 3), 0, x)",
            ""},
       }) {
    const Inferred model(row.graph);
    const ModelExplanation found = ExplainModel(model.inference, {}).value();
    std::string text;
    for (const Refusal& refusal : found.refusals) {
      text += refusal.node.name;
      for (const Origin& origin : refusal.to_fix) text += " " + Summary(origin);
    }
    EXPECT_EQ(text, row.expected) << row.graph;
  }
}

TEST(DiagnoseTest, TracesOnlyTheSizesThatClash) {
  for (const Row& row : std::initializer_list<Row>{
           {"AddV2(f32[3,5,3], f32[3,4,3])", "5 input.1; 4 input.1; "},
           {"MatMul(f32[3,1], {{1.0,2.0},{3.0,4.0}})",
            "1 input.1; 2 constant.0; "},
           {"def f(x) { Reshape(x, {4}) } Call(f32[5], @f)",
            "in Call; 5 input.0; 4 constant[0]; "},
           {"MatMul(f32[3,0], f32[2,3])", "0 input.1; 2 input.0; "},
           {"MatMul(f32[3], f32[3])", ""},
       }) {
    const Inferred model(row.graph);
    Inferred general(row.graph);
    const Diagnosis diagnosis = explain::Diagnose(
        model.inference, {.general = std::move(general.inference)},
        BuiltinRegistry());
    ASSERT_EQ(diagnosis.causes.size(), 1) << row.graph;
    std::string text;
    for (const Mention& call : diagnosis.causes[0].inside)
      absl::StrAppend(&text, "in ", call.name, "; ");
    for (const Diagnosis::Clash& clash : diagnosis.causes[0].clashes) {
      absl::StrAppend(&text, ToString(clash.trace.size), " ",
                      Summary(clash.trace), "; ");
    }
    EXPECT_EQ(text, row.expected) << row.graph;
  }
}

TEST(DiagnoseTest, ASizeThatCancelsIsNoOrigin) {
  constexpr char kGraph[] =
      "x = f32[$0,$1]; MatMul(Reshape(x, Pack(GatherV2(Shape(x, out=i32), 0, "
      "0), -1, out=i32)), {{1.0},{2.0}})";
  const std::string concrete = absl::Substitute(kGraph, 3, 5);
  const std::string symbolic = absl::Substitute(kGraph, "b", "n");
  const Inferred model(concrete.c_str());
  Inferred general(symbolic.c_str());
  Arena& arena = *general.inference.arena;
  const Diagnosis diagnosis = explain::Diagnose(
      model.inference,
      {.general = std::move(general.inference),
       .given = {{arena.Named("b"), 3}, {arena.Named("n"), 5}}},
      BuiltinRegistry());
  const std::vector<Origin>& origins =
      diagnosis.causes.at(0).clashes.at(0).trace.origins;
  ASSERT_EQ(origins.size(), 1);
  EXPECT_EQ(Summary(origins[0]), "input.1");
}

TEST(DiagnoseTest, GivesTheFormulaOfASize) {
  const Model model = Model::Load("examples/patches.pbtxt").value();
  const Inputs inputs = {.shapes = {"1,h,w,3"}, .bindings = {"h=40", "w=40"}};
  const Inference inference = model.Infer(inputs).value();
  const Diagnosis diagnosis = Diagnose(model, inference, inputs).value();
  ASSERT_EQ(diagnosis.causes.size(), 1);
  const auto& clashes = diagnosis.causes[0].clashes;
  ASSERT_EQ(clashes.size(), 2);
  EXPECT_EQ(ToString(clashes[0].formula), "(h//4)*(w//4)");
  EXPECT_EQ(clashes[1].trace.origins[0].where.name, "pos_embed");
}

}  // namespace
}  // namespace tshape
