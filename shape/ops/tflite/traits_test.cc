#include "shape/ops/tflite/traits.h"

#include "absl/strings/str_split.h"
#include "absl/strings/string_view.h"
#include "gtest/gtest.h"
#include "shape/graph/graph.h"
#include "shape/graph/traits.h"
#include "shape/ops/registry.h"

namespace tshape::tflite_ops {
namespace {

// A misspelt name would make every resize through that operator a refusal.
TEST(TraitsTest, NameOnlyOperatorsThatHaveRulesAndEachOnce) {
  int rows = 0;
  for (const Dialect dialect : {Dialect::kTfLite, Dialect::kTfLiteCustom}) {
    for (const absl::string_view known : BuiltinRegistry().Names(dialect)) {
      const Traits* traits = OperatorTraits().find({dialect, known});
      if (traits == nullptr) continue;
      ++rows;
      for (const absl::string_view name : absl::StrSplit(traits->names, ' ')) {
        EXPECT_NE(BuiltinRegistry().Find(dialect, name), nullptr) << name;
        EXPECT_EQ(OperatorTraits().find({dialect, name}), traits) << name;
      }
    }
  }
  EXPECT_GT(rows, 100);
}

TEST(TraitsTest, DialectsDoNotShareNames) {
  EXPECT_EQ(OperatorTraits().find({Dialect::kTfLiteCustom, "ADD"}), nullptr);
  EXPECT_EQ(OperatorTraits().find({Dialect::kTensorFlow, "ADD"}), nullptr);
}

}  // namespace
}  // namespace tshape::tflite_ops
