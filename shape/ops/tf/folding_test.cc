// Folded elements against plain C++ arithmetic, on seeded random programs.

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <optional>
#include <random>
#include <string>
#include <utility>

#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/types/span.h"
#include "gtest/gtest.h"
#include "shape/infer/element.h"
#include "shape/infer/engine.h"
#include "shape/infer/inference.h"
#include "shape/infer/value.h"
#include "shape/ops/registry.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/expr.h"
#include "shape/symbolic/transform.h"
#include "shape/testing/sketch.h"

namespace tshape {
namespace {

// Calls `check` with the one element of the sketch's result, if that is known.
// Returns whether it was.
template <typename Check>
bool CheckElement(const std::string& text, Check check) {
  SCOPED_TRACE(text);
  absl::StatusOr<Sketch> sketch = ParseSketch(text);
  EXPECT_TRUE(sketch.ok()) << sketch.status();
  if (!sketch.ok()) return false;
  const absl::StatusOr<Inference> inference =
      Infer(sketch->graph, BuiltinRegistry(), std::move(sketch->question));
  EXPECT_TRUE(inference.ok() && !inference->has_errors());
  if (!inference.ok()) return false;
  const std::optional<absl::Span<const Dim>> elements = ElementsOf(
      inference->entry->values[inference->outputs[0].tensor], *inference->pool);
  if (!elements || elements->front().is_unknown()) return false;
  check(elements->front());
  return true;
}

template <typename T, size_t kCount>
const T& Pick(const T (&choices)[kCount], std::mt19937& random) {
  return choices[random() % kCount];
}

template <typename T>
struct Op {
  const char* name;
  T (*apply)(T, T);
  bool is_unary = false;

  std::string Call(const std::string& a, const std::string& b) const {
    return absl::StrCat(name, "(", a, is_unary ? "" : ", " + b, ")");
  }
};

// Wide enough that nothing here overflows.
using Wide = __int128;

constexpr Wide FloorMod(Wide a, Wide b) { return (a % b + b) % b; }

constexpr Op<Wide> kIntegerOps[] = {
    {"AddV2", [](Wide a, Wide b) { return a + b; }},
    {"Sub", [](Wide a, Wide b) { return a - b; }},
    {"Mul", [](Wide a, Wide b) { return a * b; }},
    {"Div", [](Wide a, Wide b) { return a / b; }},
    {"Mod", [](Wide a, Wide b) { return a % b; }},
    {"FloorDiv", [](Wide a, Wide b) { return (a - FloorMod(a, b)) / b; }},
    {"FloorMod", FloorMod},
    {"Minimum", [](Wide a, Wide b) { return std::min(a, b); }},
    {"Maximum", [](Wide a, Wide b) { return std::max(a, b); }},
    {"BitwiseAnd", [](Wide a, Wide b) { return a & b; }},
    {"BitwiseOr", [](Wide a, Wide b) { return a | b; }},
    {"BitwiseXor", [](Wide a, Wide b) { return a ^ b; }},
    {"Neg", [](Wide a, Wide) { return -a; }, true},
    {"Abs", [](Wide a, Wide) { return a < 0 ? -a : a; }, true},
    {"Sign", [](Wide a, Wide) -> Wide { return (a > 0) - (a < 0); }, true},
    {"Square", [](Wide a, Wide) { return a * a; }, true},
    {"Invert", [](Wide a, Wide) { return ~a; }, true},
};

template <typename T>
void ExpectWrapping(const char* dtype) {
  std::mt19937 random(1);
  const auto draw = [&] {
    const T choices[] = {static_cast<T>(random() % 19 - 9),
                         static_cast<T>(uint64_t{random()} << 31 | random()),
                         std::numeric_limits<T>::max(),
                         static_cast<T>(std::numeric_limits<T>::min() + 1)};
    const T choice = Pick(choices, random);
    return choice == 0 ? T{1} : choice;
  };
  const auto constant = [&](int64_t value) {
    return absl::StrCat(dtype, "[1]={", value, "}");
  };
  int folded = 0;
  for (int trial = 0; trial < 500; ++trial) {
    const Op<Wide>& op = Pick(kIntegerOps, random);
    const T a = draw();
    const T b = draw();
    folded += CheckElement(op.Call(constant(a), constant(b)), [&](Dim element) {
      EXPECT_EQ(element.value(), static_cast<T>(op.apply(a, b)));
    });
  }
  EXPECT_GT(folded, 450) << dtype;
}

TEST(FoldingTest, IntegersWrapInTheirType) {
  ExpectWrapping<int8_t>("i8");
  ExpectWrapping<uint8_t>("u8");
  ExpectWrapping<int32_t>("i32");
  ExpectWrapping<uint32_t>("u32");
  ExpectWrapping<int64_t>("i64");
}

template <typename T>
constexpr Op<T> kFloatOps[] = {
    {"AddV2", [](T a, T b) { return a + b; }},
    {"Sub", [](T a, T b) { return a - b; }},
    {"Mul", [](T a, T b) { return a * b; }},
    {"RealDiv", [](T a, T b) { return a / b; }},
    {"FloorDiv", [](T a, T b) { return std::floor(a / b); }},
    {"Mod", [](T a, T b) { return std::fmod(a, b); }},
    {"Minimum", [](T a, T b) { return std::min(a, b); }},
    {"Maximum", [](T a, T b) { return std::max(a, b); }},
    {"Neg", [](T a, T) { return -a; }, true},
    {"Abs", [](T a, T) { return std::abs(a); }, true},
    {"Sqrt", [](T a, T) { return std::sqrt(a); }, true},
    {"Floor", [](T a, T) { return std::floor(a); }, true},
    {"Ceil", [](T a, T) { return std::ceil(a); }, true},
    {"Round", [](T a, T) { return std::nearbyint(a); }, true},
};

// A few operations with constants, applied in turn to a size.
template <typename T>
class Program {
 public:
  Program(const char* dtype, std::mt19937& random) : dtype_(dtype) {
    static constexpr double kConstants[] = {
        1, 2, 3, 7, -3, 41, 224, 1000, 0.5, 0.75, -1.5, 0.1, 0.6, 1.0 / 3};
    for (Step& step : steps_) {
      step = {&Pick(kFloatOps<T>, random),
              static_cast<T>(Pick(kConstants, random))};
    }
  }

  std::string Text(const std::string& size) const {
    std::string text = absl::StrCat("Cast({", size, "}, out=", dtype_, ")");
    for (const Step& step : steps_) {
      text = step.op->Call(
          text, absl::StrFormat("%s[]={%.20f}", dtype_, step.constant));
    }
    return text;
  }

  T Run(int size) const {
    auto value = static_cast<T>(size);
    for (const Step& step : steps_)
      value = step.op->apply(value, step.constant);
    return value;
  }

 private:
  struct Step {
    const Op<T>* op;
    T constant;
  };

  const char* dtype_;
  Step steps_[3];
};

template <typename T>
void ExpectExactFloats(const char* dtype) {
  std::mt19937 random(1);
  int numbers = 0;
  int formulas = 0;
  for (int trial = 0; trial < 1500 && !testing::Test::HasFailure(); ++trial) {
    const Program<T> program(dtype, random);
    const int size = static_cast<int>(random() % 5000);
    numbers += CheckElement(program.Text(absl::StrCat(size)), [&](Dim element) {
      EXPECT_EQ(AsFloat(element), program.Run(size));
    });
    formulas += CheckElement(
        absl::StrCat("Cast(", program.Text("n"), ", out=i64)"),
        [&](Dim element) {
          for (int n = 1; n < 65536; n += 1 + n / 64) {
            ASSERT_EQ(Evaluate(element, [n](const Symbol&) { return n; }),
                      static_cast<int64_t>(program.Run(n)))
                << "n = " << n;
          }
        });
  }
  EXPECT_GT(numbers, 1350) << dtype;
  EXPECT_GT(formulas, 500) << dtype;
}

TEST(FoldingTest, FloatsAreExactOrUnknown) {
  ExpectExactFloats<float>("f32");
  ExpectExactFloats<double>("f64");
}

}  // namespace
}  // namespace tshape
