#include "shape/ops/registry.h"

#include <set>
#include <tuple>

#include "absl/strings/str_split.h"
#include "absl/strings/string_view.h"
#include "gtest/gtest.h"
#include "shape/core/pool.h"
#include "shape/formats/tensorflow/dialect.h"
#include "shape/formats/tensorflow/op_table.h"
#include "shape/graph/graph.h"
#include "shape/graph/resize_traits.h"
#include "shape/infer/registry.h"
#include "shape/rule_language/text_rule.h"

namespace tshape {
namespace {

TEST(BuiltinRegistryTest, EachRowIsWellFormedAndEachOperatorHasOne) {
  std::set<std::tuple<Dialect, absl::string_view, int>> seen;
  ForEachBuiltinTable([&](Dialect dialect, OpTable table) {
    for (const OpRow& row : table) {
      if (row.rule.text != nullptr)
        EXPECT_EQ(CheckTextRule(row.rule.text), absl::OkStatus()) << row.names;
      for (const absl::string_view name : absl::StrSplit(row.names, ' ')) {
        EXPECT_TRUE(seen.emplace(dialect, name, row.since).second)
            << name << " has two rules";
      }
    }
  });
  EXPECT_GT(seen.size(), 1000);
}

TEST(BuiltinRegistryTest, WhatAResizeRewritesDecidesASize) {
  int operands = 0;
  ForEachBuiltinTable([&](Dialect, OpTable table) {
    for (const OpRow& row : table) {
      const ResizeTraits* resize = row.traits.resize;
      if (resize == nullptr) continue;
      for (const Operand& operand :
           {resize->sizes, resize->ends, resize->pads}) {
        if (operand.input == Operand::kNoInput) continue;
        ++operands;
        EXPECT_EQ(row.traits.size_inputs.positions >> operand.input & 1, 1)
            << row.names;
      }
    }
  });
  EXPECT_GT(operands, 10);
}

TEST(BuiltinRegistryTest, TensorFlowRegistersEveryOperatorThatHasARule) {
  const std::set<absl::string_view> only_in_mlir = {
      "MlirLocalVarOp", "SetStaticDimensionBounds", "TPUCopyWithLayout",
      "TPUGetLayoutOp", "_TPUDeviceOrdinalPlaceholder"};
  Pool pool;
  for (const absl::string_view name :
       BuiltinRegistry().Names(kTensorFlowDialect)) {
    EXPECT_EQ(tensorflow::FindOpDefinition(name, pool) == nullptr,
              only_in_mlir.contains(name))
        << name;
  }
}

}  // namespace
}  // namespace tshape
