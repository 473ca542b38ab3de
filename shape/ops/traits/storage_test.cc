#include "shape/ops/traits/storage.h"

#include "gtest/gtest.h"

namespace tshape {
namespace {

TEST(StorageTest, GoesByWholeNameAndDialect) {
  EXPECT_EQ(BuiltinStorage({Dialect::kTfLite, "RESHAPE"}), Storage::kView);
  EXPECT_EQ(BuiltinStorage({Dialect::kTfLiteCustom, "RESHAPE"}), Storage::kOwn);
  EXPECT_EQ(BuiltinStorage({Dialect::kTensorFlow, "Relu"}), Storage::kInPlace);
  EXPECT_EQ(BuiltinStorage({Dialect::kTensorFlow, "Rel"}), Storage::kOwn);
  EXPECT_EQ(BuiltinStorage({Dialect::kHlo, "reshape"}), Storage::kView);
}

}  // namespace
}  // namespace tshape
