// The C interface beside the C++ one, on examples/unet.pbtxt.

#include <cstdint>

#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "benchmark/benchmark.h"
#include "shape/c/tshape.h"
#include "shape/evaluator.h"
#include "shape/infer/inference.h"
#include "shape/inputs.h"
#include "shape/tshape.h"

namespace tshape {
namespace {

constexpr char kModel[] = "examples/unet.pbtxt";
constexpr char kIntegers[] = "8,224,320,3";
constexpr char kSymbols[] = "n,h,w,3";
constexpr int64_t kValues[] = {8, 224, 320};
constexpr int kSizes = 7;

struct Handles {
  explicit Handles(const char* shape) {
    tshape_inputs_add_shape(inputs, nullptr, shape, status);
  }
  Handles(const Handles&) = delete;
  ~Handles() {
    tshape_inputs_delete(inputs);
    tshape_model_delete(model);
    tshape_status_delete(status);
  }

  tshape_status* status = tshape_status_new();
  tshape_model* model = tshape_model_load(kModel, nullptr, status);
  tshape_inputs* inputs = tshape_inputs_new(status);
};

void InferInCpp(benchmark::State& state, const char* shape) {
  const absl::StatusOr<Model> model = Model::Load(kModel);
  if (!model.ok()) return state.SkipWithError(model.status().ToString());
  const Inputs inputs = {.shapes = {shape}};
  for (auto _ : state) benchmark::DoNotOptimize(model->Infer(inputs));
}
BENCHMARK_CAPTURE(InferInCpp, integers, kIntegers);
BENCHMARK_CAPTURE(InferInCpp, symbols, kSymbols);

void InferInC(benchmark::State& state, const char* shape) {
  const Handles c(shape);
  if (c.model == nullptr) return state.SkipWithError("there is no model");
  for (auto _ : state)
    tshape_result_delete(tshape_infer(c.model, c.inputs, c.status));
}
BENCHMARK_CAPTURE(InferInC, integers, kIntegers);
BENCHMARK_CAPTURE(InferInC, symbols, kSymbols);

void EvaluateInCpp(benchmark::State& state) {
  const absl::StatusOr<Model> model = Model::Load(kModel);
  const absl::StatusOr<Inference> inference =
      model.ok() ? model->Infer({.shapes = {kSymbols}}) : model.status();
  const absl::StatusOr<Evaluator> evaluator =
      inference.ok() ? Evaluator::Create(*inference) : inference.status();
  if (!evaluator.ok()) return state.SkipWithError("there is no evaluator");
  int64_t sizes[kSizes];
  for (auto _ : state) {
    if (!evaluator->Evaluate(kValues, absl::MakeSpan(sizes)).ok())
      state.SkipWithError("the sizes were refused");
  }
}
BENCHMARK(EvaluateInCpp);

void EvaluateInC(benchmark::State& state) {
  const Handles c(kSymbols);
  tshape_result* result = tshape_infer(c.model, c.inputs, c.status);
  tshape_evaluator* evaluator =
      tshape_evaluator_new(result, nullptr, 0, c.status);
  int64_t sizes[kSizes];
  for (auto _ : state) {
    if (!tshape_evaluate(evaluator, kValues, 3, sizes, kSizes, c.status))
      state.SkipWithError(tshape_status_message(c.status));
  }
  tshape_evaluator_delete(evaluator);
  tshape_result_delete(result);
}
BENCHMARK(EvaluateInC);

}  // namespace
}  // namespace tshape
