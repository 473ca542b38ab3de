#include "shape/analysis/memory.h"

#include <cstdint>
#include <initializer_list>
#include <string>
#include <utility>

#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "gtest/gtest.h"
#include "shape/formats/tensorflow/dialect.h"
#include "shape/infer/engine.h"
#include "shape/infer/message.h"
#include "shape/infer/registry.h"
#include "shape/symbolic/print.h"
#include "shape/testing/sketch.h"

namespace tshape {
namespace {

constexpr OpRow kOps[] = {
    {"Copy", "s -> s"},
    {"View", "s -> s", Storage::kView},
    {"Relu", "s -> s", Storage::kInPlace},
    {"Widen", "s -> s", Storage::kKept},
    {"Sum", "s, s -> s"},
    {"Add", "s, s -> s", Storage::kInPlace},
    {"Double", "[n] -> [2*n]"},
    {"Find", "[n] -> [?u<=n]"},
    {"Rest", "[n], [m] -> [n - m]"},
    {"Test", "s -> []"},
    {"Is3", "[3] -> [3]"},
};

// The bytes at each step, with a ? for each unknown tensor.
std::string Measure(const char* text) {
  Registry registry;
  registry.Add(kTensorFlowDialect, kOps);
  Sketch sketch = ParseSketch(text).value();
  const Inference inference =
      Infer(sketch.graph, registry, std::move(sketch.question)).value();
  const absl::StatusOr<Memory> memory = CountMemory(inference, registry);
  if (!memory.ok()) return std::string(memory.status().message());
  std::string summary;
  for (const Memory::Total& live : memory->live) {
    absl::StrAppend(&summary, summary.empty() ? "" : ", ",
                    ToString(Shown(live.bytes, *inference.facts)),
                    std::string(live.unknown, '?'));
  }
  if (memory->weights.tensors > 0) {
    absl::StrAppend(&summary, "; weights ", ToString(memory->weights.bytes));
  }
  if (memory->copies.tensors > 0)
    absl::StrAppend(&summary, "; copies ", ToString(memory->copies.bytes));
  return memory->timeline.has_alternatives ? summary + "; either" : summary;
}

void ExpectRows(
    std::initializer_list<std::pair<const char*, const char*>> rows) {
  for (const auto& [text, expected] : rows)
    EXPECT_EQ(Measure(text), expected) << text;
}

TEST(MemoryTest, ATensorLivesUntilItsLastUse) {
  ExpectRows({
      {"Double(Double(u8[n], out=u8), out=u8)", "3*n, 6*n"},
      {"x = f32[1]; Sum(x, Copy(Copy(x, out=f32), out=f32), out=f32)",
       "8, 12, 12"},
      {"a = Copy(u8[1], out=u8); a, Copy(Copy(a, out=u8), out=u8)", "2, 2, 3"},
      {"x = u8[1]; unused = Double(x, out=u8); Copy(x, out=u8)", "2"},
      {"Is3(u8[4])", "the model cannot run with these inputs"},
  });
}

TEST(MemoryTest, SharesWhatARuntimeMay) {
  ExpectRows({
      {"Relu(View(u8[n], out=u8), out=u8)", "n, n"},
      {"Add(u8[n], u8[n], out=u8)", "2*n"},
      {"x = u8[n]; Add(x, Relu(View(x, out=u8), out=u8), out=u8)",
       "n, 2*n, 2*n"},
      {"x = u8[n]; x, Relu(x, out=u8)", "2*n"},
      {"Relu(View({1,2,3}, out=i32), out=i32)", "0, 12; weights 12"},
  });
}

TEST(MemoryTest, SizesArePackedBoundedOrUnknown) {
  ExpectRows({
      {"View(int4[3], out=int4)", "2"},
      {"View(int4[n], out=int4)", "(n + 1)//2"},
      {"Copy(string[2], out=u8)", "2?"},
      {"Mystery(u8[2], out=u8)", "2?"},
      {"Double(Find(u8[n], out=u8), out=u8)", "2*n, 3*n"},
      {"x = u8[n]; Rest(x, Find(x, out=u8), out=u8)", "2*n, 3*n"},
  });
}

TEST(MemoryTest, AConvertedConstantIsKeptAndNoActivation) {
  ExpectRows({
      {"Sum(f32[2], Widen(f16[2]={1,2}, out=f32), out=f32)",
       "8, 16; weights 4; copies 8"},
      {"Widen(f16[2], out=f32)", "12"},
      {"Widen(f32[2]={1,2}, out=f32)", "8; weights 8"},
      {"w = f16[2]={1,2}; Sum(Widen(w, out=f32), Widen(w, out=f32), out=f32)",
       "0, 0, 8; weights 4; copies 8"},
      {"def f(x) { Sum(x, Widen(f16[2]={1,2}, out=f32), out=f32) } "
       "Call(Call(f32[2], @f, out=f32), @f, out=f32)",
       "8, 16, 8, 8, 16, 8; weights 4; copies 8"},
  });
}

TEST(MemoryTest, TotalsTheInputsAndTheOutputs) {
  Registry registry;
  registry.Add(kTensorFlowDialect, kOps);
  Sketch sketch = ParseSketch(
                      "k = Double(f16[past], out=f16); "
                      "k, k, Double(f16[past], out=f16), Copy(string[2])")
                      .value();
  const Inference inference =
      Infer(sketch.graph, registry, std::move(sketch.question)).value();
  const Memory memory = CountMemory(inference, registry).value();
  EXPECT_EQ(ToString(memory.inputs.bytes), "4*past");
  EXPECT_EQ(ToString(memory.outputs.bytes), "8*past");
  EXPECT_EQ(memory.outputs.tensors, 3);
  EXPECT_EQ(memory.outputs.unknown, 1);
}

TEST(MemoryTest, FollowsControlFlow) {
  ExpectRows({
      {"def f(x) { Double(Double(x, out=u8), out=u8) } Call(u8[1], @f, out=u8)",
       "3, 6, 4"},
      {"def f(x) { Copy(Double(x, out=u8), out=u8) } def g(x) { Double(x, "
       "out=u8) } If(bool[], u8[1], @f, @g, out=u8)",
       "4, 5, 3, 2; either"},
      {"def f(x) { Double(x, out=u8) } def g(x) { x } If(false, u8[1], @f, @g, "
       "out=u8)",
       "1; weights 1"},
      {"def c(x, k) { Test(x, out=bool) } def b(x, k) { Sum(x, k, out=u8), k } "
       "x, k = While(u8[4], u8[4], @c, @b, out=[u8,u8]); x",
       "9, 12, 8"},
      {"def f(x) { Copy(x, out=u8), Double(x, out=u8) } "
       "a, unused = Call(u8[1], @f, out=[u8,u8]); a",
       "2, 1"},
      {"a, b = Switch(u8[4], bool[]); Merge(Copy(a, out=u8), Copy(b, out=u8), "
       "out=u8)",
       "5, 8, 8, 4; either"},
  });
}

TEST(MemoryTest, RefusesARunThatIsTooLongToList) {
  std::string text = "def f0(x) { Copy(x) }";
  for (int i = 1; i <= 40; ++i) {
    absl::StrAppend(&text, " def f", i, "(x) { Call(Call(x, @f", i - 1, "), @f",
                    i - 1, ") }");
  }
  text += " Call(u8[1], @f40)";
  EXPECT_NE(Measure(text.c_str()).find("too many calls"), std::string::npos);
}

}  // namespace
}  // namespace tshape
