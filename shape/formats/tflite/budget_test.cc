#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "flatbuffers/flatbuffer_builder.h"
#include "gtest/gtest.h"
#include "shape/formats/tflite/reader.h"
#include "shape/schema/tflite_generated.h"

namespace tshape::tflite {
namespace {

// Each count says how often a single table, or index, is listed.
struct Sharing {
  int subgraphs = 1;
  int tensors = 1;
  int rank = 1;
  int operators = 1;
  int inputs = 1;
  int new_shape = 1;
  int custom_bytes = 0;
};

absl::StatusCode ReadShared(const Sharing& n) {
  flatbuffers::FlatBufferBuilder b;
  const auto repeat = [&](int count, auto value) {
    return b.CreateVector(std::vector(count, value));
  };
  const auto options = fb::CreateReshapeOptions(b, repeat(n.new_shape, 1));
  const auto op = fb::CreateOperator(
      b, 0, repeat(n.inputs, 0), 0, fb::BuiltinOptions::ReshapeOptions,
      options.Union(), repeat(n.custom_bytes, uint8_t{0}));
  const auto tensor = fb::CreateTensor(b, repeat(n.rank, 1));
  const auto subgraph = fb::CreateSubGraph(b, repeat(n.tensors, tensor), 0, 0,
                                           repeat(n.operators, op));
  const auto code = fb::CreateOperatorCodeDirect(
      b, 0, "MyOp", 1,
      n.custom_bytes > 0 ? fb::BuiltinOperator::CUSTOM
                         : fb::BuiltinOperator::RESHAPE);
  fb::FinishModelBuffer(
      b, fb::CreateModel(b, 3, repeat(1, code), repeat(n.subgraphs, subgraph)));
  return Read(
             {reinterpret_cast<const char*>(b.GetBufferPointer()), b.GetSize()})
      .status()
      .code();
}

constexpr int kMany = 1'000'000;

TEST(BudgetTest, SmallPartsMayBeSharedOften) {
  EXPECT_EQ(ReadShared({.tensors = kMany, .rank = 4}), absl::StatusCode::kOk);
  EXPECT_EQ(ReadShared({.operators = kMany, .inputs = 3}),
            absl::StatusCode::kOk);
}

TEST(BudgetTest, LargePartsMayNot) {
  for (const Sharing& sharing : {
           Sharing{.tensors = kMany / 10, .rank = 254},
           Sharing{.operators = kMany / 10, .inputs = kMany / 10},
           Sharing{.operators = kMany / 10, .new_shape = kMany / 10},
           Sharing{.operators = kMany / 10, .custom_bytes = kMany / 10},
       }) {
    EXPECT_EQ(ReadShared(sharing), absl::StatusCode::kResourceExhausted);
  }
  EXPECT_EQ(ReadShared({.subgraphs = kMany / 10, .tensors = kMany / 10}),
            absl::StatusCode::kDataLoss);
}

}  // namespace
}  // namespace tshape::tflite
