// Time to read generated GraphDefs. It should grow in step with their nodes.

#include <cstdint>
#include <string>

#include "absl/strings/substitute.h"
#include "benchmark/benchmark.h"
#include "shape/formats/tensorflow/reader.h"
#include "shape/notation/proto_text.h"

namespace tshape::tensorflow {
namespace {

constexpr int kNodesInLayer = 4;

// $0 is the layer's number and $1 that of the one before.
constexpr char kLayer[] = R"(
node { name: "model/layer_$0/kernel" op: "Const"
  attr { key: "dtype" value { type: DT_FLOAT } }
  attr { key: "value" value { tensor { dtype: DT_FLOAT float_val: $0
    tensor_shape { dim [{ size: 3 }, { size: 3 }, { size: 8 }, { size: 8 }] } } } } }
node { name: "model/layer_$0/conv" op: "Conv2D"
  input: ["model/layer_$1/out", "model/layer_$0/kernel"]
  attr { key: "T" value { type: DT_FLOAT } }
  attr { key: "padding" value { s: "SAME" } }
  attr { key: "strides" value { list { i: [1, 1, 1, 1] } } } }
node { name: "model/layer_$0/relu" op: "Relu" input: "model/layer_$0/conv"
  attr { key: "T" value { type: DT_FLOAT } } }
node { name: "model/layer_$0/out" op: "AddV2"
  input: ["model/layer_$1/out", "model/layer_$0/relu"]
  attr { key: "T" value { type: DT_FLOAT } } })";

// Function $0, which calls function $1.
constexpr char kFunction[] = R"(
function {
  signature { name: "f$0" input_arg { name: "x" type: DT_FLOAT }
              output_arg { name: "y" type: DT_FLOAT } }
  node_def { name: "call" op: "f$1" input: "x" }
  ret { key: "y" value: "call:y:0" } })";

constexpr char kInput[] = R"(
node { name: "model/layer_0/out" op: "Placeholder"
  attr { key: "dtype" value { type: DT_FLOAT } } })";

std::string ResidualNetwork(int64_t nodes) {
  std::string text = kInput;
  for (int64_t layer = 1; layer <= nodes / kNodesInLayer; ++layer) {
    absl::SubstituteAndAppend(&text, kLayer, layer, layer - 1);
  }
  return text;
}

std::string NestedCalls(int64_t nodes) {
  std::string text = kInput;
  text += R"(node { name: "y" op: "f0" input: "model/layer_0/out" } library {)";
  for (int64_t i = 0; i < nodes; ++i) {
    absl::SubstituteAndAppend(&text, kFunction, i, (i + 1) % nodes);
  }
  return text + "}";
}

void ReadModel(benchmark::State& state, std::string (*model)(int64_t),
               bool as_text) {
  std::string bytes = model(state.range(0));
  if (!as_text) bytes = TextToWire(bytes, "tf.GraphDef").value_or("");
  while (state.KeepRunning()) {
    auto graph = Read(bytes, {});
    if (!graph.ok()) state.SkipWithError(graph.status().ToString());
    benchmark::DoNotOptimize(graph);
  }
  state.SetItemsProcessed(state.iterations() * state.range(0));
  state.SetComplexityN(state.range(0));
}

void Sizes(benchmark::Benchmark* run) {
  run->RangeMultiplier(10)
      ->Range(1'000, 1'000'000)
      ->Unit(benchmark::kMillisecond)
      ->Complexity(benchmark::oN);
}

BENCHMARK_CAPTURE(ReadModel, binary, ResidualNetwork, false)->Apply(Sizes);
BENCHMARK_CAPTURE(ReadModel, text, ResidualNetwork, true)->Apply(Sizes);
BENCHMARK_CAPTURE(ReadModel, calls, NestedCalls, false)->Apply(Sizes);

}  // namespace
}  // namespace tshape::tensorflow
