// Verifying and reading generated TFLite models. A chain of 64 convolutions has
// about as many operators and tensors as MobileNetV2.

#include <cstdint>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "benchmark/benchmark.h"
#include "flatbuffers/flatbuffer_builder.h"
#include "shape/formats/tflite/reader.h"
#include "shape/schema/tflite_generated.h"

namespace tshape {
namespace {

std::string ConvolutionChain(int length, int channels) {
  flatbuffers::FlatBufferBuilder b;
  std::vector<flatbuffers::Offset<fb::Buffer>> buffers = {fb::CreateBuffer(b)};
  std::vector<flatbuffers::Offset<fb::Tensor>> tensors;
  std::vector<flatbuffers::Offset<fb::Operator>> operators;
  const auto add_tensor = [&](const std::vector<int>& shape, int elements) {
    const std::vector<uint8_t> data(elements * sizeof(float));
    buffers.push_back(
        fb::CreateBufferDirect(b, elements > 0 ? &data : nullptr));
    const int id = tensors.size();
    tensors.push_back(fb::CreateTensorDirect(
        b, &shape, fb::TensorType::FLOAT32, buffers.size() - 1,
        absl::StrCat("model/block/tensor_", id).c_str()));
    return id;
  };
  const std::vector<int> image = {1, 56, 56, channels};
  const std::vector<int> first = {add_tensor(image, 0)};
  std::vector<int> last = first;
  for (int i = 0; i < length; ++i) {
    const std::vector<int> inputs = {
        last[0], add_tensor({channels, 1, 1, channels}, channels * channels),
        add_tensor({channels}, channels)};
    last = {add_tensor(image, 0)};
    operators.push_back(fb::CreateOperatorDirect(
        b, 0, &inputs, &last, fb::BuiltinOptions::Conv2DOptions,
        fb::CreateConv2DOptions(b, fb::Padding::SAME, 1, 1).Union()));
  }
  const std::vector codes = {
      fb::CreateOperatorCode(b, 0, 0, 1, fb::BuiltinOperator::CONV_2D)};
  const std::vector subgraphs = {
      fb::CreateSubGraphDirect(b, &tensors, &first, &last, &operators)};
  fb::FinishModelBuffer(
      b, fb::CreateModelDirect(b, 3, &codes, &subgraphs, nullptr, &buffers));
  return {reinterpret_cast<const char*>(b.GetBufferPointer()), b.GetSize()};
}

void ReadTfLite(benchmark::State& state) {
  const std::string model = ConvolutionChain(state.range(0), state.range(1));
  for (auto _ : state) {
    auto graph = tflite::Read(model);
    if (!graph.ok()) return state.SkipWithError(graph.status().ToString());
    benchmark::DoNotOptimize(graph);
  }
  state.SetItemsProcessed(state.iterations() * state.range(0));
}
BENCHMARK(ReadTfLite)
    ->ArgNames({"operators", "channels"})
    ->Args({64, 512})
    ->ArgsProduct({{64, 1'000, 100'000, 1'000'000}, {2}})
    ->Unit(benchmark::kMicrosecond);

}  // namespace
}  // namespace tshape
