// TFLite models that are built to be costly.

#include <cstdint>
#include <numeric>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "flatbuffers/flatbuffer_builder.h"
#include "gtest/gtest.h"
#include "shape/cli/command.h"
#include "shape/cli/limits/capped.h"
#include "shape/schema/tflite_generated.h"

namespace tshape::cli {
namespace {

using enum Commands;
using enum ExitCode;
using flatbuffers::Offset;
using Indices = std::vector<int32_t>;
using Operators = std::vector<Offset<fb::Operator>>;
using Tensors = std::vector<Offset<fb::Tensor>>;

constexpr int kMillion = 1'000'000;

class TfLiteTest : public testing::Test {
 protected:
  enum Code : uint8_t {
    kAbs,
    kAddN,
    kConcatenation,
    kCall,
    kWhile,
    kCustom,
    kMul
  };

  Offset<fb::Tensor> Tensor(const Indices& shape = {1, 2},
                            fb::TensorType type = fb::TensorType::FLOAT32,
                            uint32_t buffer = 0) {
    return fb::CreateTensorDirect(b_, &shape, type, buffer, name_.c_str());
  }
  Offset<fb::Operator> Op(Code code, const Indices& inputs,
                          const Indices& outputs,
                          fb::BuiltinOptions type = fb::BuiltinOptions::NONE,
                          Offset<void> options = 0) {
    return fb::CreateOperatorDirect(b_, code, &inputs, &outputs, type, options);
  }
  Offset<fb::Operator> Call(int input, int output, int subgraph) {
    return Op(kCall, {input}, {output}, fb::BuiltinOptions::CallOptions,
              fb::CreateCallOptions(b_, subgraph).Union());
  }

  void AddSubgraph(const Tensors& tensors, const Operators& operators,
                   const Indices& inputs = {0}) {
    const Indices outputs = {static_cast<int32_t>(tensors.size()) - 1};
    subgraphs_.push_back(fb::CreateSubGraphDirect(
        b_, &tensors, &inputs, &outputs, &operators, name_.c_str()));
  }
  void AddChain(int length) {
    Operators operators;
    for (int i = 0; i < length; ++i)
      operators.push_back(Op(kAbs, {i}, {i + 1}));
    AddSubgraph(Tensors(length + 1, Tensor()), operators);
  }
  // Its result is longer than its argument, so that no call is like another.
  void AddGrowing() {
    AddSubgraph(Tensors(3, Tensor()), {Op(kConcatenation, {0, 1}, {2})});
  }
  void AddCallsThatDouble(int levels) {
    for (int next = 1; next <= levels; ++next)
      AddSubgraph(Tensors(3, Tensor()), {Call(0, 1, next), Call(1, 2, next)});
  }

  std::string Finish() {
    using enum fb::BuiltinOperator;
    std::vector<Offset<fb::OperatorCode>> codes;
    for (const auto code :
         {ABS, ADD_N, CONCATENATION, CALL, WHILE, CUSTOM, MUL})
      codes.push_back(
          fb::CreateOperatorCodeDirect(b_, 0, name_.c_str(), 1, code));
    const std::vector<uint8_t> data(4);
    const std::vector buffers = {fb::CreateBuffer(b_),
                                 fb::CreateBufferDirect(b_, &data)};
    fb::FinishModelBuffer(b_, fb::CreateModelDirect(b_, 3, &codes, &subgraphs_,
                                                    nullptr, &buffers));
    return WriteTemporary(
        "model",
        {reinterpret_cast<const char*>(b_.GetBufferPointer()), b_.GetSize()});
  }

  flatbuffers::FlatBufferBuilder b_;
  std::vector<Offset<fb::SubGraph>> subgraphs_;
  // Of every tensor, subgraph and custom operator.
  std::string name_ = "t";
};

TEST_F(TfLiteTest, AChainOfAMillionNodes) {
  AddChain(kMillion);
  ExpectEndings(Finish(), {kDone, "Resolved 1000001 of"}, kInfer);
}

TEST_F(TfLiteTest, ALongChain) {
  AddChain(kMany);
  ExpectEndings(Finish(), {kDone, "Resolved 100001 of"}, kEach);
}

// A resize asks of each scaling whether a sum follows it.
TEST_F(TfLiteTest, ALongChainOfScalings) {
  Tensors tensors(kMany + 2, Tensor());
  tensors[0] = Tensor({}, fb::TensorType::FLOAT32, 1);
  Operators operators;
  for (int i = 1; i <= kMany; ++i)
    operators.push_back(Op(kMul, {i, 0}, {i + 1}));
  AddSubgraph(tensors, operators, {1});
  ExpectEndings(Finish(), {kDone, "Resolved 100002 of"}, kEach);
}

// Operators run in the order listed, so the first reads what the file stores.
TEST_F(TfLiteTest, ACycle) {
  AddSubgraph(Tensors(3, Tensor()),
              {Op(kAddN, {0, 2}, {1}), Op(kAbs, {1}, {2})});
  ExpectEndings(Finish(), {kDone, "Resolved"});
}

TEST_F(TfLiteTest, RecursiveSubgraphs) {
  AddCallsThatDouble(1);
  AddSubgraph(Tensors(3, Tensor()), {Call(0, 1, 1), Call(1, 2, 0)});
  ExpectEndings(Finish(), {kDone, "calls itself too deeply"});
}

TEST_F(TfLiteTest, CallsThatDoubleAreRemembered) {
  AddCallsThatDouble(40);
  AddChain(1);
  ExpectEndings(Finish(), {kDone, "Resolved 122 of 122"});
}

TEST_F(TfLiteTest, CallsThatDoubleAndDiffer) {
  AddCallsThatDouble(40);
  AddGrowing();
  ExpectEndings(Finish(), {kDone, "too many calls"}, kEach);
}

TEST_F(TfLiteTest, LoopsNestedThirtyDeep) {
  constexpr int kDepth = 30;
  for (int body = 1; body <= kDepth; ++body) {
    AddSubgraph(Tensors(2, Tensor()),
                {Op(kWhile, {0}, {1}, fb::BuiltinOptions::WhileOptions,
                    fb::CreateWhileOptions(b_, kDepth + 1, body).Union())});
  }
  AddGrowing();
  AddSubgraph({Tensor(), Tensor({}, fb::TensorType::BOOL)}, {});
  ExpectEndings(Finish(), {kDone, "too many calls and loop trips"}, kEach);
}

TEST_F(TfLiteTest, AFewBytesThatDeclareATerabyte) {
  AddSubgraph(
      {Tensor(), Tensor({1 << 20, 1 << 18}, fb::TensorType::FLOAT32, 1)}, {});
  ExpectEndings(Finish(), {kBadInput, "its buffer of 4 bytes is too short"});
}

TEST_F(TfLiteTest, ASmallTableSharedAMillionTimes) {
  AddSubgraph(Tensors(2, Tensor()), Operators(kMillion, Op(kAbs, {0}, {1})));
  ExpectEndings(Finish(), {kDone, "Resolved 2 of 2"}, kEach);
}

TEST_F(TfLiteTest, ALargeTableSharedAMillionTimes) {
  AddSubgraph(Tensors(2, Tensor()),
              Operators(kMillion, Op(kAddN, Indices(kMany), {1})));
  ExpectEndings(Finish(), {kBadInput, "shares its tables"}, kEach);
}

TEST_F(TfLiteTest, ALongNameSharedOften) {
  const Tensors tensors(2, Tensor());
  name_.assign(kMany, 'a');
  AddSubgraph(tensors, Operators(kMany, Op(kCustom, {0}, {1})));
  ExpectEndings(Finish(), {kBadInput, "shares its tables"}, kInfer);
}

TEST_F(TfLiteTest, ManyInputs) {
  Indices inputs(kMany);
  std::iota(inputs.begin(), inputs.end(), 0);
  AddSubgraph(Tensors(kMany + 1, Tensor()), {Op(kAddN, inputs, {kMany})},
              inputs);
  ExpectEndings(Finish(), {kDone, "Resolved 100001 of"}, kEach);
}

constexpr absl::string_view kHostileName = "\x1b]\r\n\x7f\x9b\xff\xc3";

TEST_F(TfLiteTest, NamesStayText) {
  name_ = kHostileName;
  AddSubgraph(Tensors(3, Tensor()),
              {Op(kAbs, {0}, {1}), Op(kCustom, {1}, {2})});
  ExpectEndings(Finish(), {kDone, R"(\x1b]\x0d\x0a\x7f\x9b\xff\xc3)"});
}

TEST_F(TfLiteTest, NamesStayTextInErrors) {
  name_ = kHostileName;
  AddSubgraph({Tensor(), Tensor({5}), Tensor()}, {Op(kAddN, {0, 1}, {2})},
              {0, 1});
  const std::string path = Finish();
  ExpectEndings(path, {kRefuted, R"(\x1b]\x0d)"});
  ExpectEnding({"infer", path, "-i", "absent=1"}, {kBadInput, R"(\x1b]\x0d)"});
  ExpectEnding({"explain", path, "@0"}, {kRefuted, R"(\x1b]\x0d)"});
}

}  // namespace
}  // namespace tshape::cli
