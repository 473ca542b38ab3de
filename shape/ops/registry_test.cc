#include "shape/ops/registry.h"

#include <set>
#include <utility>

#include "absl/strings/str_split.h"
#include "absl/strings/string_view.h"
#include "gtest/gtest.h"
#include "shape/core/pool.h"
#include "shape/formats/tensorflow/op_table.h"
#include "shape/graph/graph.h"
#include "shape/infer/registry.h"
#include "shape/infer/signature.h"
#include "shape/ops/tables.h"

namespace tshape {
namespace {

TEST(BuiltinRegistryTest, EachRowIsWellFormedAndEachOperatorHasOne) {
  std::set<std::pair<Dialect, absl::string_view>> seen;
  for (const DialectTable& table : BuiltinTables()) {
    for (const OpBinding& row : table.rows()) {
      if (row.rule.signature != nullptr)
        EXPECT_EQ(CheckSignature(row.rule.signature), absl::OkStatus())
            << row.names;
      for (const absl::string_view name : absl::StrSplit(row.names, ' ')) {
        EXPECT_TRUE(seen.emplace(table.dialect, name).second)
            << name << " has two rules";
        EXPECT_NE(BuiltinRegistry().Find(table.dialect, name), nullptr) << name;
      }
    }
  }
}

TEST(BuiltinRegistryTest, TensorFlowRegistersEveryOperatorThatHasARule) {
  Pool pool;
  for (const absl::string_view name :
       BuiltinRegistry().Names(Dialect::kTensorFlow)) {
    EXPECT_NE(tensorflow::FindOpSignature(name, pool), nullptr) << name;
  }
}

}  // namespace
}  // namespace tshape
