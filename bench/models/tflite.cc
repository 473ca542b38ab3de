#include <cstdint>
#include <cstring>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "bench/models/formats.h"
#include "bench/models/model_file.h"
#include "bench/models/network.h"
#include "flatbuffers/flatbuffer_builder.h"
#include "shape/schema/tflite_generated.h"

namespace tshape::bench {
namespace {

using Code = fb::BuiltinOperator;
using Ints = std::vector<int>;
using flatbuffers::Offset;

constexpr int kEmptyBuffer = 0;

class Writer {
 public:
  // Large weights follow the flatbuffer, from `weights_at`, as the converter
  // has them past 2 GB.
  Writer(const Network& network, int64_t weights_at)
      : network_(network), weights_end_(weights_at) {}

  ModelFile Write() {
    buffers_.push_back(fb::CreateBuffer(b_));
    for (const Routine& routine : network_.routines) Subgraph(routine);
    LoopTest();
    std::vector<Offset<fb::OperatorCode>> codes;
    codes.reserve(codes_.size());
    for (const Code code : codes_)
      codes.push_back(fb::CreateOperatorCode(b_, 0, 0, 1, code));
    fb::FinishModelBuffer(b_, fb::CreateModelDirect(b_, 3, &codes, &subgraphs_,
                                                    nullptr, &buffers_));
    return {
        .bytes = {b_.GetBufferPointer(), b_.GetBufferPointer() + b_.GetSize()}};
  }

  int64_t weights_end() const { return weights_end_; }

 private:
  int Tensor(fb::TensorType type, const Ints& sizes,
             uint32_t buffer = kEmptyBuffer, const Ints* signature = nullptr) {
    const int id = static_cast<int>(tensors_.size());
    tensors_.push_back(fb::CreateTensorDirect(
        b_, &sizes, type, buffer, absl::StrCat("model/layer_", id).c_str(), 0,
        false, 0, signature, /*has_rank=*/true));
    batches_.push_back(sizes.empty() ? 0 : sizes[0]);
    return id;
  }

  // The converter stores 1 for each open size of an input.
  int Image(int batch = 1) {
    const Ints signature = {-1, -1, -1, network_.channels};
    return Tensor(fb::TensorType::FLOAT32, {batch, 1, 1, network_.channels},
                  kEmptyBuffer, &signature);
  }

  int Counter() { return Tensor(fb::TensorType::INT32, {}); }

  int Constant(fb::TensorType type, const Ints& sizes,
               const std::vector<uint8_t>& data) {
    buffers_.push_back(fb::CreateBufferDirect(b_, &data));
    return Tensor(type, sizes, buffers_.size() - 1);
  }

  int Integers(const Ints& sizes, const Ints& values) {
    std::vector<uint8_t> data(values.size() * sizeof(int));
    std::memcpy(data.data(), values.data(), data.size());
    return Constant(fb::TensorType::INT32, sizes, data);
  }

  int Floats(const Ints& sizes) {
    int64_t bytes = sizeof(float);
    for (const int size : sizes) bytes *= size;
    if (bytes < ModelFile::kLeastHole)
      return Constant(fb::TensorType::FLOAT32, sizes,
                      std::vector<uint8_t>(bytes));
    buffers_.push_back(fb::CreateBuffer(b_, 0, weights_end_, bytes));
    weights_end_ += bytes;
    return Tensor(fb::TensorType::FLOAT32, sizes, buffers_.size() - 1);
  }

  // Gives the first output.
  template <typename Options = fb::AddOptions>
  int Operator(Code code, const Ints& inputs, const Ints& outputs,
               Offset<Options> options = 0) {
    if (!absl::c_linear_search(codes_, code)) codes_.push_back(code);
    operators_.push_back(fb::CreateOperatorDirect(
        b_, absl::c_find(codes_, code) - codes_.begin(), &inputs, &outputs,
        options.IsNull() ? fb::BuiltinOptions::NONE
                         : fb::BuiltinOptionsTraits<Options>::enum_value,
        options.Union()));
    return outputs[0];
  }

  int Reshape(int x, const Ints& out) {
    const auto sizes = [&] { return Tensor(fb::TensorType::INT32, {4}); };
    const int shape =
        Operator(Code::SHAPE, {x}, {sizes()},
                 fb::CreateShapeOptions(b_, fb::TensorType::INT32));
    const int slice = Operator(
        Code::STRIDED_SLICE,
        {shape, Integers({1}, {0}), Integers({1}, {4}), Integers({1}, {1})},
        {sizes()}, fb::CreateStridedSliceOptions(b_));
    return Operator(Code::RESHAPE, {x, slice}, out);
  }

  int Apply(const Step& step, const Ints& in) {
    int batch = 0;
    for (const int input : in) batch += batches_[input];
    const Ints out = {Image(step.op == Op::kConcat ? batch : batches_[in[0]])};
    const int c = network_.channels;
    const int stride = step.stride;
    switch (step.op) {
      case Op::kConvolution:
        return Operator(
            Code::CONV_2D, {in[0], Floats({c, 3, 3, c}), Floats({c})}, out,
            fb::CreateConv2DOptions(b_, fb::Padding::SAME, stride, stride));
      case Op::kPool:
        return Operator(Code::MAX_POOL_2D, in, out,
                        fb::CreatePool2DOptions(b_, fb::Padding::SAME, stride,
                                                stride, 3, 3));
      case Op::kBias:
        return Operator(Code::ADD, {in[0], Floats({c})}, out,
                        fb::CreateAddOptions(b_));
      case Op::kTanh:
        return Operator(Code::TANH, in, out);
      case Op::kAdd:
        return Operator(Code::ADD, in, out, fb::CreateAddOptions(b_));
      case Op::kConcat:
        return Operator(Code::CONCATENATION, in, out,
                        fb::CreateConcatenationOptions(b_));
      case Op::kReshape:
        return Reshape(in[0], out);
      case Op::kTranspose:
        return Operator(Code::TRANSPOSE, {in[0], Integers({4}, {0, 2, 1, 3})},
                        out);
      case Op::kMatMul:
        return Operator(Code::BATCH_MATMUL, {in[0], Floats({c, c})}, out,
                        fb::CreateBatchMatMulOptions(b_));
      case Op::kCall:  // The runtime has no kernel for CALL.
        return Operator(Code::IF,
                        {Constant(fb::TensorType::BOOL, {}, {1}), in[0]}, out,
                        fb::CreateIfOptions(b_, step.callee, step.callee));
      case Op::kLoop:
        return Operator(
            Code::WHILE, {in[0], Integers({}, {0})}, {out[0], Counter()},
            fb::CreateWhileOptions(
                b_, static_cast<int>(network_.routines.size()), step.callee));
    }
  }

  void EndSubgraph(const Ints& inputs, const Ints& outputs) {
    subgraphs_.push_back(fb::CreateSubGraphDirect(b_, &tensors_, &inputs,
                                                  &outputs, &operators_));
    tensors_.clear();
    batches_.clear();
    operators_.clear();
  }

  void Subgraph(const Routine& routine) {
    Ints inputs(routine.parameters);
    for (int& input : inputs) input = Image();
    Ints values = inputs;
    const auto tensors_of = [&](const auto& numbers) {
      Ints tensors(numbers.begin(), numbers.end());
      for (int& tensor : tensors) tensor = values[tensor];
      return tensors;
    };
    for (const Step& step : routine.steps)
      values.push_back(Apply(step, tensors_of(step.inputs)));
    Ints outputs = tensors_of(routine.results);
    if (routine.is_loop_body) {
      inputs.push_back(Counter());
      outputs.push_back(Operator(Code::ADD, {inputs.back(), Integers({}, {1})},
                                 {Counter()}, fb::CreateAddOptions(b_)));
    }
    EndSubgraph(inputs, outputs);
  }

  // The subgraph after those of the routines.
  void LoopTest() {
    const Ints inputs = {Image(), Counter()};
    EndSubgraph(inputs,
                {Operator(Code::LESS, {inputs[1], Integers({}, {kTrips})},
                          {Tensor(fb::TensorType::BOOL, {})})});
  }

  const Network& network_;
  int64_t weights_end_;
  flatbuffers::FlatBufferBuilder b_;
  std::vector<Code> codes_;
  std::vector<Offset<fb::Buffer>> buffers_;
  std::vector<Offset<fb::SubGraph>> subgraphs_;
  // Of the subgraph that is being written.
  std::vector<Offset<fb::Tensor>> tensors_;
  Ints batches_;
  std::vector<Offset<fb::Operator>> operators_;
};

}  // namespace

ModelFile ToTfLite(const Network& network) {
  Writer trial(network, /*weights_at=*/1);
  ModelFile file = trial.Write();
  const int64_t weights = trial.weights_end() - 1;
  if (weights == 0) return file;
  // Where the weights are does not change the flatbuffer's size.
  file = Writer(network, file.size()).Write();
  file.AppendZeros(weights);
  return file;
}

}  // namespace tshape::bench
