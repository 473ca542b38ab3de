#include "shape/ops/traits/resize.h"

#include <bit>

#include "absl/strings/str_split.h"
#include "absl/strings/string_view.h"
#include "gtest/gtest.h"
#include "shape/graph/graph.h"
#include "shape/graph/traits.h"
#include "shape/ops/registry.h"
#include "shape/ops/traits/size_operands.h"

namespace tshape {
namespace {

// A misspelt name would make every resize through that operator a refusal.
TEST(TraitsTest, NameOnlyOperatorsThatHaveRulesAndEachOnce) {
  int rows = 0;
  for (const Dialect dialect : {Dialect::kTfLite, Dialect::kTfLiteCustom}) {
    for (const absl::string_view known : BuiltinRegistry().Names(dialect)) {
      const Traits* traits = TfLiteResizeTraits().find({dialect, known});
      if (traits == nullptr) continue;
      ++rows;
      for (const absl::string_view name : absl::StrSplit(traits->names, ' ')) {
        EXPECT_NE(BuiltinRegistry().Find(dialect, name), nullptr) << name;
        EXPECT_EQ(TfLiteResizeTraits().find({dialect, name}), traits) << name;
      }
    }
  }
  EXPECT_GT(rows, 100);
}

TEST(TraitsTest, SizesStartAtTheFirstSizeOperand) {
  for (const absl::string_view name :
       BuiltinRegistry().Names(Dialect::kTfLite)) {
    const Operator op = {Dialect::kTfLite, name};
    const Traits* traits = TfLiteResizeTraits().find(op);
    // Indices follow a size, but decide none.
    if (traits == nullptr || traits->sizes == Traits::kNone ||
        traits->role == Traits::Role::kLookup)
      continue;
    EXPECT_EQ(traits->sizes, std::countr_zero(BuiltinSizeTraits(op).operands))
        << name;
  }
}

TEST(TraitsTest, DialectsDoNotShareNames) {
  EXPECT_EQ(TfLiteResizeTraits().find({Dialect::kTfLiteCustom, "ADD"}),
            nullptr);
  EXPECT_EQ(TfLiteResizeTraits().find({Dialect::kTensorFlow, "ADD"}), nullptr);
}

}  // namespace
}  // namespace tshape
