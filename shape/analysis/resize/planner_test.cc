#include "shape/analysis/resize/planner.h"

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "absl/strings/strip.h"
#include "gtest/gtest.h"
#include "shape/analysis/resize/plan.h"
#include "shape/graph/graph.h"
#include "shape/infer/engine.h"
#include "shape/ops/registry.h"
#include "shape/ops/traits/resize.h"
#include "shape/symbolic/dim.h"
#include "shape/testing/sketch.h"

namespace tshape::resize {
namespace {

// A constant that lists two elements differs along each axis, as weights do.
struct Row {
  absl::string_view model;
  std::vector<Sizes> inputs;
  // The changes and then the outputs, or a part of "refused: " and the
  // blockers.
  absl::string_view expected;
  std::vector<Setting> settings;
  // For the result of the first node.
  absl::string_view name;
};

std::string Summary(const Graph& graph, const Plan& plan) {
  std::string text;
  for (const Remark& blocker : plan.blockers) {
    absl::StrAppend(&text, "refused: ", blocker.op, " ", blocker.message, "; ",
                    blocker.remedy, ". ");
  }
  for (const Change& change : plan.changes) {
    const Node& node =
        graph.function(change.place.function).nodes[change.place.node];
    absl::StrAppend(&text, graph.operators[node.op].name,
                    Bracketed(change.after));
    for (const Convention convention : change.conventions)
      absl::StrAppend(&text, " ", NameOf(convention));
    absl::StrAppend(&text, change.is_given ? " given" : "", "; ");
  }
  for (const Remark& warning : plan.warnings)
    absl::StrAppend(&text, "warning: ", warning.op, "; ");
  for (const TensorSizes& output : plan.outputs)
    absl::StrAppend(&text, Bracketed(output.sizes));
  return text;
}

std::string Outcome(const Row& row) {
  absl::StatusOr<Sketch> sketch =
      ParseSketch(row.model, {.dialect = Dialect::kTfLite});
  if (!sketch.ok()) return sketch.status().ToString();
  Graph& graph = sketch->graph;
  graph.naming = Naming::kByNumber;
  for (Function& function : graph.functions) function.runs_every_node = true;
  Function& entry = graph.functions[0];
  if (!row.name.empty())
    entry.tensors[entry.nodes[0].outputs[0]].name = row.name;
  for (const Feed& feed : sketch->question.feeds) {
    Sizes declared;
    for (const Dim size : feed.shape)
      declared.push_back(size.is_constant() ? size.value() : -1);
    graph.functions[0].tensors[feed.tensor].declared = {
        true, graph.pool->Copy(declared)};
  }
  const absl::StatusOr<Plan> plan =
      MakePlan(graph, BuiltinRegistry(), TfLiteResizeTraits(),
               {row.inputs, row.settings});
  return plan.ok() ? Summary(graph, *plan) : plan.status().ToString();
}

void Check(const std::vector<Row>& rows) {
  for (const Row& row : rows) {
    const std::string outcome = Outcome(row);
    absl::string_view part = row.expected;
    if (absl::ConsumePrefix(&part, "refused: ")) {
      EXPECT_TRUE(absl::StartsWith(outcome, "refused: ") &&
                  absl::StrContains(outcome, part))
          << row.model << "\n"
          << outcome;
    } else {
      EXPECT_EQ(outcome, row.expected) << row.model;
    }
  }
}

TEST(PlannerTest, RegroupsAxes) {
  constexpr absl::string_view kWindows = "RESHAPE(f32[1,8,6], {1,2,4,6})";
  constexpr absl::string_view kBiased =
      "ADD(RESHAPE(f32[1,8,6], {1,2,4,6}), f32[4,1]={1.0,2.0})";
  Check({
      {"RESHAPE(f32[1,4,4,8], {1,32,4})",
       {{3, 5, 6, 8}},
       "RESHAPE[3,60,4] batch; [3,60,4]"},
      {"RESHAPE(f32[1,4,4,8], {1,-1,4})", {{1, 5, 6, 8}}, "[1,60,4]"},
      {"RESHAPE(f32[1,4,4,8], {1,-1,4})",
       {{2, 4, 4, 8}},
       "RESHAPE[2,-1,4] batch; [2,32,4]"},
      {"RESHAPE(f32[1,4,8], new_shape=[1,32])",
       {{2, 4, 8}},
       "RESHAPE[2,32] batch; [2,32]"},
      {"RESHAPE(TANH(RESHAPE(f32[8,8,8], {64,8})), {8,8,8})",
       {{3, 5, 8}},
       "RESHAPE[15,8]; RESHAPE[3,5,8] unmerge; [3,5,8]"},
      {"RESHAPE(f32[1,1,1,24], {1,6,4})",
       {{1, 2, 2, 24}},
       "RESHAPE[1,24,4]; [1,24,4]"},
      {"RESHAPE(f32[1,1,1,9], {1,9})", {{1, 2, 2, 9}}, "refused: does not fit"},
      {kWindows,
       {{1, 16, 6}},
       "refused: --set 0:0:1=1,4,4,6 or --set 0:0:1=1,2,8,6"},
      {kWindows,
       {{1, 16, 6}},
       "RESHAPE[1,2,8,6] given; [1,2,8,6]",
       {{{.node = 0, .input = 1}, {1, 2, 8, 6}}}},
      {kWindows, {{1, 9, 6}}, "refused: does not fit"},
      {kBiased, {{1, 16, 6}}, "RESHAPE[1,4,4,6]; [1,4,4,6]"},
      {kBiased, {{1, 10, 6}}, "refused: is a constant [4,1]"},
  });
}

TEST(PlannerTest, KeepsTheRowsOfABatchApart) {
  Check({
      {"x = RESHAPE(f32[1,5,6], {1,5,6,1}); RESHAPE(SUB(x, MEAN(x, {0,2,3}, "
       "keep_dims=1)), {1,5,6})",
       {{3, 5, 6}},
       "RESHAPE[1,15,6,1] batch; RESHAPE[3,5,6] batch; [3,5,6]"},
      {"GATHER(RESHAPE(f32[1,7,4], {7,1,4}), 0)",
       {{3, 7, 4}},
       "RESHAPE[7,3,4] batch; RESHAPE[7,3,4] batch; [3,4]"},
      {"x = f32[1,5,6]; ADD(x, FULLY_CONNECTED(x, f32[6,6]={1.0,2.0}))",
       {{2, 7, 6}},
       "ADD[2,7,6] batch; [2,7,6]"},
      {"x = f32[1,4,4,6]; MUL(x, MEAN(x, {1,2}))",
       {{4, 4, 4, 6}},
       "MUL[4,1,1,6] batch; [4,4,4,6]"},
      {"x = RESHAPE(f32[1,4,4], {4,4}); RESHAPE(BATCH_MATMUL(x, x), {1,4,4})",
       {{2, 4, 4}},
       "RESHAPE[8,4] batch; BATCH_MATMUL[2,4,4] batch; BATCH_MATMUL[2,4,4] "
       "batch; RESHAPE[2,4,4] batch; [2,4,4]"},
      {"x = RESHAPE(f32[1,5,6], {5,2,3}); RESHAPE(CUMSUM(x, 0), {1,5,6})",
       {{3, 5, 6}},
       "RESHAPE[5,3,6] batch; RESHAPE[5,6,3] batch; RESHAPE[5,3,2,3] batch; "
       "RESHAPE[3,5,2,3] batch; RESHAPE[3,5,6] batch; [3,5,6]"},
      {"REDUCE_MAX(f32[1,4], {0,1})", {{2, 4}}, "warning: REDUCE_MAX; []"},
      {"SOFTMAX(RESHAPE(f32[1,4], {4}))", {{2, 4}}, "refused: mix the rows"},
      {"GATHER(f32[1,4], 0)", {{2, 4}}, "refused: take one row"},
      {"CUMSUM(f32[1,4], 0)", {{2, 4}}, "refused: mix the rows"},
      {"PAD(f32[1,4], {{1,0},{0,0}})", {{2, 4}}, "refused: mix or drop rows"},
  });
}

TEST(PlannerTest, RefusesWhatDataPins) {
  Check({
      {"FULLY_CONNECTED(f32[1,4,2], f32[3,8]={1.0,2.0})",
       {{1, 8, 2}},
       "refused: rows of 8"},
      {"FULLY_CONNECTED(RESHAPE(f32[1,4,2], {-1,8}), f32[3,8]={1.0,2.0})",
       {{1, 8, 2}},
       "refused: rows of 8"},
      {"CONV_2D(f32[1,4,4,3], f32[4,1,1,3]={1.0,2.0}, f32[4]={0.0}, "
       "padding='SAME', stride_h=1, stride_w=1)",
       {{1, 4, 4, 6}},
       "refused: its weights"},
      {"ADD(f32[1,4,2], f32[1,4,2]={1.0,2.0})",
       {{1, 1, 2}},
       "refused: is a constant"},
      {"ADD(f32[1,4], f32[1,4])", {{1, 4}, {1, 1}}, "refused: stays [1,4]"},
      {"MUL(SQRT(SUM(f32[1,8,2], {1})), 0.125)",
       {{1, 9, 2}},
       "refused: the old count 8"},
      {"MUL(SUM(f32[1,8,2], {1}), 0.125)", {{2, 8, 2}}, "[2,2]"},
      {"MUL(SUM(f32[1,8,2], {1}), 0.3)", {{1, 9, 2}}, "[1,2]"},
      {"FLOOR_MOD(ARG_MAX(RESHAPE(f32[1,4,6], {1,24}), 1), 6)",
       {{1, 4, 7}},
       "refused: the old count 6"},
      {"x = f32[1,8,2]; DIV(BATCH_MATMUL(x, x, adj_x=1), 16.0)",
       {{1, 9, 2}},
       "refused: the old count 16"},
      {"GATHER(f32[8,2], {0,3,7})", {{9, 2}}, "refused: its indices"},
      {"MYSTERY(f32[1,4])", {{2, 4}}, "refused: is not known"},
      {"ADD(ADD(f32[4], f32[4]={1.0,2.0}), f32[4]={2.0,1.0})",
       {{5}},
       "refused: from its source. refused: ADD"},
      {"TANH(f32[1,4])", {{4}}, "refused: the number of axes"},
  });
}

TEST(PlannerTest, FindsTheCountOfAMean) {
  constexpr absl::string_view kMerged =
      "FULLY_CONNECTED(SUM(f32[1,8,2], {1}), f32[3,2]={1.0,2.0})";
  constexpr absl::string_view kDividedFirst =
      "SUM(MUL(f32[1,2,4,3], 0.125), {1,2})";
  Check({
      {"MUL(SUM(f32[1,8,2], {1}), 0.125)", {{3, 9, 2}}, "MUL[9] mean; [3,2]"},
      {"MUL(SUM(f32[1,8,2], {1}), f32[1,2]={0.125,0.125})",
       {{3, 9, 2}},
       "MUL[9] mean; [3,2]"},
      {"DIV(SUM(f32[1,3,4], {1,2}), 12.0)", {{1, 5, 4}}, "DIV[20] mean; [1]"},
      {"MUL(SUM(f32[1,1025], {1}), 0.0009765625)",
       {{1, 9}},
       "refused: the old count"},
      {kDividedFirst, {{1, 3, 4, 3}}, "refused: the old count 8"},
      {kDividedFirst, {{2, 2, 4, 5}}, "[2,5]"},
      {kMerged, {{1, 9, 2}}, "refused: say so with --set 0:0:1=1;"},
      {kMerged, {{1, 9, 2}}, "[1,3]", {{{.node = 0, .input = 1}, {1}}}},
      {kMerged, {{4, 8, 2}}, "[4,3]"},
      {"SUM(FULLY_CONNECTED(f32[8,2], f32[3,2]={1.0,2.0}), {0})",
       {{9, 2}},
       "refused: merged into the weights"},
      {"MUL(SUM(f32[1,8,2], {1}), f32[2]={1.0,2.0})",
       {{1, 9, 2}},
       "refused: merged into the weights"},
  });
}

TEST(PlannerTest, DoubtsWindowsThatASizeMayHaveDecided) {
  constexpr absl::string_view kPadded =
      "CONV_2D(PAD(f32[1,8,8,2], {{0,0},{0,1},{0,1},{0,0}}), "
      "f32[2,3,3,2]={1.0,2.0}, f32[2]={0.0}, padding='VALID', stride_h=2, "
      "stride_w=2)";
  constexpr absl::string_view kSame =
      "CONV_2D(f32[1,8,8,2], f32[2,3,3,2]={1.0,2.0}, f32[2]={0.0}, "
      "padding='SAME', stride_h=2, stride_w=2)";
  constexpr absl::string_view kHalves =
      "AVERAGE_POOL_2D(f32[1,8,8,2], filter_height=4, filter_width=4, "
      "stride_h=4, stride_w=4, padding='VALID')";
  Check({
      {kPadded, {{2, 12, 10, 2}}, "[2,6,5,2]"},
      {kPadded,
       {{1, 9, 8, 2}},
       "refused: --set 0:0:1=0,0,0,1,0,1,0,0 or compute it again with --set "
       "0:0:1=0,0,1,1,0,1,0,0"},
      {kPadded,
       {{1, 9, 8, 2}},
       "[1,4,4,2]",
       {{{.node = 0, .input = 1}, {0, 0, 0, 1, 0, 1, 0, 0}}}},
      {kPadded,
       {{1, 9, 8, 2}},
       "PAD[0,0,1,1,0,1,0,0] given; [1,5,4,2]",
       {{{.node = 0, .input = 1}, {0, 0, 1, 1, 0, 1, 0, 0}}}},
      {"MAX_POOL_2D(PAD(f32[1,8,8,2], {{0,0},{1,1},{1,1},{0,0}}), "
       "filter_height=3, filter_width=3, stride_h=2, stride_w=2, "
       "padding='VALID')",
       {{1, 9, 9, 2}},
       "[1,5,5,2]"},
      {"MAX_POOL_2D(PAD(f32[1,32,1,2], {{0,0},{0,3},{0,0},{0,0}}), "
       "filter_height=5, filter_width=1, stride_h=5, stride_w=1, "
       "padding='VALID')",
       {{1, 48, 1, 2}},
       "refused: --set 0:0:1=0,0,0,2,0,0,0,0"},
      {kSame, {{1, 10, 12, 2}}, "[1,5,6,2]"},
      {kSame, {{1, 9, 8, 2}}, "CONV_2D[1,1,0,1] same; [1,5,4,2]"},
      {kSame,
       {{1, 9, 8, 2}},
       "refused: keep it with --set 0:0:padding=0,1,0,1",
       {},
       "a/Relu;a/Pad_1"},
      {kSame, {{1, 10, 8, 2}}, "[1,5,4,2]", {}, "a/Relu;a/Pad_1"},
      {kSame,
       {{1, 9, 8, 2}},
       "CONV_2D[1,1,0,1] same; [1,5,4,2]",
       {},
       "Pad/Padded"},
      {kSame,
       {{1, 9, 8, 2}},
       "CONV_2D[0,1,0,1] given; [1,4,4,2]",
       {{{.node = 0, .option = "padding"}, {0, 1, 0, 1}}},
       "Pad"},
      {kSame,
       {{1, 9, 8, 2}},
       "CONV_2D[1,1,0,1] given; [1,5,4,2]",
       {{{.node = 0, .option = "padding"}, {1, 1, 0, 1}}},
       "Pad"},
      {kSame,
       {{1, 9, 8, 2}},
       "INVALID_ARGUMENT: cannot set 0:0:padding: it takes a top, bottom, left "
       "and right, none negative",
       {{{.node = 0, .option = "padding"}, {1}}}},
      {kHalves, {{3, 8, 8, 2}}, "[3,2,2,2]"},
      {kHalves,
       {{1, 12, 8, 2}},
       "refused: with --set 0:0:filter_height=6 --set 0:0:stride_h=6"},
      {kHalves,
       {{1, 12, 8, 2}},
       "[1,3,2,2]",
       {{{.node = 0, .option = "filter_height"}, {4}}}},
  });
}

TEST(PlannerTest, FollowsNeighbours) {
  Check({
      {"RESIZE_BILINEAR(f32[1,4,4,2], {8,8})",
       {{1, 5, 3, 2}},
       "RESIZE_BILINEAR[10,6] scale; [1,10,6,2]"},
      {"RESIZE_BILINEAR(MEAN(f32[1,9,9,2], {1,2}, keep_dims=1), {9,9})",
       {{1, 5, 7, 2}},
       "RESIZE_BILINEAR[5,7] follow; [1,5,7,2]"},
      {"RESIZE_BILINEAR(f32[1,9,9,2], {6,6})",
       {{1, 12, 9, 2}},
       "refused: =6,6 or --set 0:0:1=8,6"},
      {"ADD(RESIZE_BILINEAR(f32[1,9,9,2], {6,6}), f32[6,6,2]={1.0,2.0})",
       {{1, 12, 15, 2}},
       "[1,6,6,2]"},
      {"t = TILE(f32[1,1], {1,6}); ADD(t, PAD(f32[1,4], {{0,0},{1,1}}))",
       {{1, 1}, {1, 7}},
       "TILE[1,9] follow; [1,9]"},
      {"x = f32[1,4,2]; CONCATENATION(x, FILL({1,4,1}, 1.0), axis=2)",
       {{3, 5, 2}},
       "FILL[3,5,1] batch follow; [3,5,3]"},
      {"CONCATENATION(DEQUANTIZE(f32[1,1,2]={1.0,2.0}), f32[1,4,2], axis=1)",
       {{3, 4, 2}},
       "DEQUANTIZE[3,1,2] batch uniform; [3,5,2]"},
      {"TRANSPOSE_CONV({1,9,9,2}, f32[2,3,3,2]={1.0,2.0}, f32[1,4,4,2], "
       "padding='VALID', stride_h=2, stride_w=2)",
       {{2, 5, 4, 2}},
       "TRANSPOSE_CONV[2,11,9,2] batch scale; [2,11,9,2]"},
  });
}

TEST(PlannerTest, MovesWindowsAndBounds) {
  Check({
      {"AVERAGE_POOL_2D(f32[1,7,7,2], filter_height=7, filter_width=7, "
       "stride_h=1, stride_w=1, padding='VALID')",
       {{1, 9, 7, 2}},
       "AVERAGE_POOL_2D[9] full; [1,1,1,2]"},
      {"MAX_POOL_2D(f32[1,2,2,2], filter_height=2, filter_width=2, stride_h=2, "
       "stride_w=2, padding='VALID')",
       {{1, 4, 4, 2}},
       "refused: --set 0:0:filter_height"},
      {"SLICE(f32[1,8,4], {0,1,0}, {1,7,2})",
       {{2, 11, 4}},
       "SLICE[2,10,2] full; [2,10,2]"},
      {"SLICE(f32[8], {0}, {6})", {{11}}, "refused: more than one reading"},
      {"x = f32[8]; ADD(SLICE(x, {0}, {6}), SLICE(x, {2}, {6}))",
       {{11}},
       "SLICE[9]; SLICE[9] full; [9]"},
      {"x = f32[8]; CONCATENATION(SLICE(x, {6}, {2}), SLICE(x, {0}, {6}), "
       "axis=0)",
       {{11}},
       "SLICE[9] full roll; SLICE[9] roll; [11]"},
      {"a, b = SPLIT_V(CONCATENATION(f32[4], f32[4], axis=0), {4,4}, 0, "
       "num_splits=2); a, b",
       {{3}, {7}},
       "SPLIT_V[3,7] unmerge; [3][7]"},
      {"STRIDED_SLICE(f32[8,2], {7}, {8}, {1}, shrink_axis_mask=1)",
       {{9, 2}},
       "refused: either end"},
      {"STRIDED_SLICE(f32[8,2], {-1}, {0}, {1}, shrink_axis_mask=1)",
       {{9, 2}},
       "[2]"},
      {"a, b = SPLIT_V(f32[6], {2,4}, 0, num_splits=2); ADD(a, "
       "f32[2]={1.0,2.0}), b",
       {{9}},
       "SPLIT_V[2,7]; [2][7]"},
      {"BATCH_TO_SPACE_ND(SPACE_TO_BATCH_ND(f32[1,5,2], {3}, {{0,1}}), {3}, "
       "{{0,1}})",
       {{2, 7, 2}},
       "SPACE_TO_BATCH_ND[0,2] blocks; BATCH_TO_SPACE_ND[0,2] blocks; [2,7,2]"},
  });
}

TEST(PlannerTest, RepairsControlFlow) {
  Check({
      {"def test(i, h, x) { LESS(i, 7) } def body(i, h, x) { ADD(i, 1), ADD(h, "
       "GATHER(x, i, axis=1)), x } "
       "n, last, y = While(0, f32[1,4]={0.0}, f32[1,7,4], @test, @body); last",
       {{3, 9, 4}},
       "While[3,4] batch follow uniform; LESS[9] trips; [3,4]"},
      {"def test(i, h, x) { LESS(i, 6) } def body(i, h, x) { ADD(i, 1), ADD(h, "
       "GATHER(x, i, axis=1)), x } "
       "n, last, y = While(0, f32[1,4]={0.0}, f32[1,7,4], @test, @body); last",
       {{1, 9, 4}},
       "refused: no such bound"},
      {"def a(x) { RESHAPE(x, {1,6}) } def b(x) { RESHAPE(NEG(x), {1,6}) } "
       "If(bool[], f32[1,2,3], @a, @b)",
       {{}, {2, 2, 3}},
       "RESHAPE[2,6] batch; RESHAPE[2,6] batch; [2,6]"},
      {"def flat(x) { RESHAPE(x, {1,6}) } Call(f32[1,2,3], @flat), "
       "Call(f32[1,2,3], @flat)",
       {{2, 2, 3}, {1, 2, 3}},
       "refused: several places"},
  });
}

TEST(PlannerTest, FoldsWhatIsComputedFromShapes) {
  Check(
      {{"x = f32[?,?]; RESHAPE(x, REVERSE_V2(SHAPE(x, out=i32), {0}, out=i32))",
        {{2, 5}},
        "RESHAPE[5,2]; [5,2]"},
       {"RESHAPE(f32[2,3], SHAPE(f32[3,2], out=i32))",
        {{2, 3}, {3, 2}},
        "[3,2]"}});
}

}  // namespace
}  // namespace tshape::resize
