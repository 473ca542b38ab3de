// Models that are built to be costly get an honest answer in bounded time.

#include "shape/core/limits.h"

#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/substitute.h"
#include "gtest/gtest.h"
#include "shape/formats/tensorflow/dialect.h"
#include "shape/graph/graph.h"
#include "shape/infer/engine.h"
#include "shape/infer/inference.h"
#include "shape/infer/shape.h"
#include "shape/ops/registry.h"
#include "shape/testing/rows.h"
#include "shape/testing/sketch.h"

namespace tshape {
namespace {

void ExpectRow(const std::string& sketch, const char* expected) {
  ExpectRows(BuiltinRegistry(), kTensorFlowDialect,
             {{sketch.c_str(), expected}});
}

// Functions f1 to fN, each of which is `body` with $1 the one before.
std::string Tower(int levels, const char* body) {
  std::string text;
  for (int level = 1; level <= levels; ++level)
    absl::SubstituteAndAppend(&text, body, level, level - 1);
  return text;
}

TEST(LimitsTest, CallsThatDoubleAreRemembered) {
  ExpectRow("def f0(x) { Identity(x) }" +
                Tower(40, "def f$0(x) { Call(Call(x, @f$1), @f$1) }") +
                "Call(f32[n], @f40)",
            "[n]");
}

TEST(LimitsTest, CallsThatCannotBeRememberedEndUnknown) {
  ExpectRow("def f0(x) { ConcatV2(x, {1.0}, 0) }" +
                Tower(40, "def f$0(x) { Call(Call(x, @f$1), @f$1) }") +
                "Call(f32[1], @f40)",
            "[*] warning: too many calls");
}

TEST(LimitsTest, DeepCallsEndUnknown) {
  constexpr int kLevels = 2 * limits::kCallDepth;
  ExpectRow("def f0(x) { x }" + Tower(kLevels, "def f$0(x) { Call(x, @f$1) }") +
                absl::StrCat("Call(f32[2], @f", kLevels, ")"),
            "[*] warning: nested too deeply");
}

TEST(LimitsTest, LoopsNestedThirtyDeepAreExact) {
  const std::string text =
      "def c(i, x) { Less(i, 9) } def f0(i, x) { AddV2(i, 1), x }" +
      Tower(30,
            "def f$0(i, x) { j, y = While(0, x, @c, @f$1); AddV2(i, 1), y }") +
      "Call(0, f32[2], @f30)";
  Sketch sketch = ParseSketch(text, {.output_count = 2}).value();
  const Inference inference =
      Infer(sketch.graph, BuiltinRegistry(), std::move(sketch.question))
          .value();
  EXPECT_FALSE(inference.has_errors());
  EXPECT_EQ(ToString(inference.outputs[1].shape), "[2]");
}

TEST(LimitsTest, NestedLoopsThatStartAnewOnEachTripEnd) {
  const std::string text =
      "def c(i, x) { Less(i, 9) } def f0(i, x) { AddV2(i, 1), x }" +
      Tower(30,
            "def f$0(i, x) { j, y = While(i, x, @c, @f$1); AddV2(i, 1), y }") +
      "Call(0, f32[2], @f30)";
  Sketch sketch = ParseSketch(text, {.output_count = 2}).value();
  const Inference inference =
      Infer(sketch.graph, BuiltinRegistry(), std::move(sketch.question))
          .value();
  EXPECT_FALSE(inference.has_errors());
  const Shape& shape = inference.outputs[1].shape;
  EXPECT_TRUE(!shape.ranked() || shape == Shape{2});
}

TEST(LimitsTest, ALongChainNeedsNoStack) {
  ExpectRow("x0 = f32[2];" + Tower(200'000, "x$0 = Identity(x$1);") + "x200000",
            "[2]");
}

TEST(LimitsTest, ShapesPastTensorFlowsLimitsAreErrors) {
  ExpectRow("Tile(f32[4000000000,4], i64[2]={1,4000000000})", "error: 2^63");
  ExpectRow("x0 = f32[];" + Tower(255, "x$0 = ExpandDims(x$1, 0);") + "x255",
            "error: ");
}

TEST(LimitsTest, ACycleIsAMalformedGraph) {
  Sketch sketch = ParseSketch("a = Identity(b); b = Identity(a); b").value();
  EXPECT_EQ(Infer(sketch.graph, BuiltinRegistry(), std::move(sketch.question))
                .status()
                .message(),
            "the graph has a cycle through the node a");
}

}  // namespace
}  // namespace tshape
