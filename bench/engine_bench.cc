// Inference for each node, and reports for each tensor, on a generated network.

#include <ostream>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/substitute.h"
#include "benchmark/benchmark.h"
#include "shape/infer/inference.h"
#include "shape/report/inference_json.h"
#include "shape/report/inference_text.h"
#include "shape/tshape.h"

namespace tshape {
namespace {

constexpr int kBlocks = 625;
constexpr int kBlocksPerStride = 125;

// A residual block of 8 nodes called $1, after the node $0, with the stride $2.
constexpr char kBlock[] = R"(
  node { name: "$1/kernel" op: "Const" attr { key: "dtype" value { type: DT_FLOAT } }
         attr { key: "value" value { tensor { dtype: DT_FLOAT
           tensor_shape { dim: [{ size: 3 }, { size: 3 }, { size: 64 }, { size: 64 }] } } } } }
  node { name: "$1/bias" op: "Const" attr { key: "dtype" value { type: DT_FLOAT } }
         attr { key: "value" value { tensor { dtype: DT_FLOAT tensor_shape { dim { size: 64 } } } } } }
  node { name: "$1/conv" op: "Conv2D" input: ["$0", "$1/kernel"] $3
         attr { key: "strides" value { list { i: [1, $2, $2, 1] } } } attr { key: "padding" value { s: "SAME" } } }
  node { name: "$1/biased" op: "BiasAdd" input: ["$1/conv", "$1/bias"] $3 }
  node { name: "$1/relu" op: "Relu" input: "$1/biased" $3 }
  node { name: "$1/sum" op: "AddV2" input: ["$1/relu", "$1/conv"] $3 }
  node { name: "$1/shape" op: "Shape" input: "$1/conv" $3 }
  node { name: "$1" op: "Reshape" input: ["$1/sum", "$1/shape"] $3 })";

std::string NetworkText() {
  std::string text =
      R"(node { name: "block0" op: "Placeholder" attr { key: "dtype" value { type: DT_FLOAT } } })";
  for (int block = 1; block <= kBlocks; ++block) {
    absl::SubstituteAndAppend(&text, kBlock, absl::StrCat("block", block - 1),
                              absl::StrCat("block", block),
                              block % kBlocksPerStride == 1 ? 2 : 1,
                              R"(attr { key: "T" value { type: DT_FLOAT } })");
  }
  return text;
}

// Times `work`, and states its cost for each node, which has one tensor.
template <typename Work>
void Measure(benchmark::State& state, const char* shape, Work work) {
  const std::string text = NetworkText();
  const absl::StatusOr<Model> model = Model::Read(text);
  const Inputs inputs = {.shapes = {shape}};
  const absl::StatusOr<Inference> inference =
      model.ok() ? model->Infer(inputs) : model.status();
  if (!inference.ok() || !inference->findings.diagnostics.empty())
    return state.SkipWithError("the network was not inferred cleanly");
  for (auto _ : state) work(*model, inputs, *inference);
  state.counters["per_node"] = benchmark::Counter(
      static_cast<double>(model->graph().entry().nodes.size()),
      benchmark::Counter::kIsIterationInvariantRate |
          benchmark::Counter::kInvert);
}

void Engine(benchmark::State& state, const char* shape) {
  Measure(state, shape,
          [](const Model& model, const Inputs& inputs, const Inference&) {
            benchmark::DoNotOptimize(model.Infer(inputs));
          });
}
BENCHMARK_CAPTURE(Engine, integers, "8,224,224,64");
BENCHMARK_CAPTURE(Engine, symbols, "n,h,w,64");

// A stream without a buffer drops what it is given.

void Json(benchmark::State& state, const char* shape) {
  std::ostream nowhere(nullptr);
  Measure(state, shape,
          [&](const Model&, const Inputs&, const Inference& inference) {
            WriteJson(inference, nowhere);
          });
}
BENCHMARK_CAPTURE(Json, integers, "8,224,224,64");
BENCHMARK_CAPTURE(Json, symbols, "n,h,w,64");

void Text(benchmark::State& state, bool all) {
  std::ostream nowhere(nullptr);
  Measure(state, "n,h,w,64",
          [&](const Model&, const Inputs&, const Inference& inference) {
            WriteText(inference, nowhere, {.all = all});
          });
}
BENCHMARK_CAPTURE(Text, summary, false);
BENCHMARK_CAPTURE(Text, all, true);

}  // namespace
}  // namespace tshape
