#include "shape/core/tensor_spec.h"

#include <cstdint>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/status/status.h"
#include "gtest/gtest.h"
#include "shape/core/checked.h"
#include "shape/core/data_type.h"
#include "shape/core/tensor_shape.h"

namespace tshape {
namespace {

using enum DataType;
using enum Packing;

TensorSpec Spec(DataType dtype, const std::vector<int64_t>& sizes) {
  return {dtype, PartialShape::Create(sizes).value()};
}

TEST(TensorSpecTest, CountsBytes) {
  EXPECT_EQ(Spec(kFloat32, {2, 3}).ByteSize().value(), 24);
  EXPECT_EQ(Spec(kInt4, {3, 3}).ByteSize().value(), 9);
  EXPECT_EQ(Spec(kInt4, {3, 3}).ByteSize(kPacked).value(), 5);
  EXPECT_EQ(Spec(kInt2, {5}).ByteSize(kPacked).value(), 2);
  EXPECT_EQ(Spec(kInt4, {kInt64Max}).ByteSize(kPacked).value(),
            int64_t{1} << 62);
  EXPECT_TRUE(
      absl::IsOutOfRange(Spec(kInt16, {kInt64Max}).ByteSize(kPacked).status()));
  EXPECT_FALSE(Spec(kString, {2}).ByteSize().ok());
  EXPECT_FALSE(Spec(kFloat32, {-1}).ByteSize().ok());
}

TEST(TensorSpecTest, SaysWhyABufferDoesNotFit) {
  EXPECT_TRUE(Spec(kFloat32, {2}).CheckBuffer(8).ok());
  EXPECT_EQ(Spec(kFloat32, {2}).CheckBuffer(9).message(),
            "float32[2] takes 8 bytes, not 9");
  EXPECT_EQ(Spec(kFloat32, {-1, 2}).CheckBuffer(12).message(),
            "no tensor of float32[?,2] takes 12 bytes");
  EXPECT_TRUE(TensorSpec{kInt8}.CheckBuffer(kInt64Max).ok());
  EXPECT_FALSE(TensorSpec{kInt2}.CheckBuffer(kInt64Max, kPacked).ok());
  EXPECT_FALSE(TensorSpec().CheckBuffer(0).ok());
}

TEST(TensorSpecTest, ABufferFitsIfSomeTensorHasItsLength) {
  for (const DataType dtype : {kInt2, kInt4, kInt8, kFloat32}) {
    for (const Packing packing : {kWholeBytes, kPacked}) {
      for (int64_t row = 0; row < 12; ++row) {
        absl::flat_hash_set<int64_t> lengths;
        for (int64_t n = 0; n < 200; ++n)
          lengths.insert(Spec(dtype, {n, row}).ByteSize(packing).value());
        for (int64_t bytes = -9; bytes < 40; ++bytes) {
          ASSERT_EQ(Spec(dtype, {-1, row}).CheckBuffer(bytes, packing).ok(),
                    lengths.contains(bytes))
              << DataTypeName(dtype) << " " << row << " " << bytes;
        }
      }
    }
  }
}

TEST(TensorSpecTest, Compares) {
  EXPECT_TRUE(TensorSpec().IsCompatibleWith(Spec(kBool, {2})));
  EXPECT_TRUE(Spec(kBool, {-1}).IsCompatibleWith(Spec(kBool, {2})));
  EXPECT_FALSE(Spec(kInt8, {2}).IsCompatibleWith(Spec(kBool, {2})));
  EXPECT_FALSE(Spec(kBool, {3}).IsCompatibleWith(Spec(kBool, {2})));
  const absl::flat_hash_set<TensorSpec> specs = {
      Spec(kBool, {2}), Spec(kBool, {2}), Spec(kInt8, {2}), Spec(kBool, {})};
  EXPECT_EQ(specs.size(), 3);
}

}  // namespace
}  // namespace tshape
