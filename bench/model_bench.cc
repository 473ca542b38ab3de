// Times each stage on a model of your own:
//
//   model_bench [--benchmark_...] MODEL [SHAPE]...

#include <iostream>
#include <string>

#include "absl/status/statusor.h"
#include "benchmark/benchmark.h"
#include "shape/infer/inference.h"
#include "shape/inputs.h"
#include "shape/tshape.h"

namespace tshape {
namespace {

template <typename Work>
void Time(const char* name, Work work) {
  benchmark::RegisterBenchmark(name, [work](benchmark::State& state) {
    while (state.KeepRunning()) benchmark::DoNotOptimize(work());
  })->Unit(benchmark::kMicrosecond);
}

int Run(const std::string& path, const Inputs& inputs) {
  const absl::StatusOr<Model> model = Model::Load(path);
  const absl::StatusOr<Inference> result =
      model.ok() ? model->Infer(inputs) : model.status();
  if (!result.ok() || result->has_errors()) {
    std::cerr << "The model does not run with these inputs. "
              << result.status().message() << "\n";
    return 1;
  }
  Time("Load", [&] { return Model::Load(path); });
  Time("Infer", [&] { return model->Infer(inputs); });
  Time("LoadAndInfer", [&] { return Model::Load(path)->Infer(inputs).ok(); });
  benchmark::RunSpecifiedBenchmarks();
  return 0;
}

}  // namespace
}  // namespace tshape

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  if (argc < 2) {
    std::cerr << "usage: model_bench MODEL [SHAPE]...\n";
    return 2;
  }
  return tshape::Run(argv[1], {.shapes = {argv + 2, argv + argc}});
}
