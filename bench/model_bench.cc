// Times each stage on a model of your own, through C++ and C:
//
//   model_bench [--benchmark_...] MODEL [SHAPE]...
//
// The stages that write do so in $TMPDIR.

#include <unistd.h>

#include <cstdint>
#include <filesystem>
#include <iostream>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/types/span.h"
#include "bench/allocations.h"
#include "benchmark/benchmark.h"
#include "shape/annotate.h"
#include "shape/c/tshape.h"
#include "shape/check.h"
#include "shape/evaluator.h"
#include "shape/explain.h"
#include "shape/infer/inference.h"
#include "shape/inputs.h"
#include "shape/report/html.h"
#include "shape/report/inference_json.h"
#include "shape/report/inference_text.h"
#include "shape/resize.h"
#include "shape/tshape.h"

namespace tshape::bench {
namespace {

// Suits every stride, and is within the length that BERT takes.
constexpr int64_t kSymbolValue = 64;

struct Subject {
  const std::string& path;
  const Inputs& inputs;
  const Model& model;
  const Inference& inference;
  std::string output;
};

// `work` tells whether it succeeded.
template <typename Work>
void RepeatChecked(benchmark::State& state, Work work) {
  bool ok = true;
  Repeat(state, [&] { return ok &= work(); });
  if (!ok) state.SkipWithError("the stage failed");
}

template <typename Work>
benchmark::Benchmark* Add(const char* name, Work work) {
  return benchmark::RegisterBenchmark(
      name, [work](benchmark::State& state) { RepeatChecked(state, work); });
}

template <typename Write>
void AddReport(const char* name, Write write) {
  Add(name, [write] {
    std::ostream nowhere(nullptr);
    write(nowhere);
    return true;
  });
}

void Evaluate(benchmark::State& state, const Inference& inference) {
  const absl::StatusOr<Evaluator> evaluator = Evaluator::Create(inference);
  if (!evaluator.ok()) return state.SkipWithError("there is no evaluator");
  const std::vector<int64_t> values(evaluator->symbols().size(), kSymbolValue);
  std::vector<int64_t> sizes(evaluator->size_count());
  RepeatChecked(state, [&] {
    return evaluator->Evaluate(values, absl::MakeSpan(sizes)).ok();
  });
}

void AddCpp(const Subject& s) {
  Add("Load", [&] { return Model::Load(s.path).ok(); });
  Add("Infer", [&] { return s.model.Infer(s.inputs).ok(); });
  Add("LoadAndInfer",
      [&] { return Model::Load(s.path)->Infer(s.inputs).ok(); });
  Add("MakeEvaluator", [&] { return Evaluator::Create(s.inference).ok(); });
  benchmark::RegisterBenchmark("Evaluate", [&](benchmark::State& state) {
    Evaluate(state, s.inference);
  });
  Add("Sizes", [&] { return s.model.Sizes(s.inputs).ok(); });
  Add("Explain", [&] { return ExplainModel(s.inference, s.inputs).ok(); });
  Add("Memory", [&] { return MeasureMemory(s.inference).ok(); });
  Add("Cost", [&] { return MeasureCost(s.inference).ok(); });
  AddReport("Json", [&](std::ostream& out) { WriteJson(s.inference, out); });
  AddReport("Text", [&](std::ostream& out) {
    WriteText(s.inference, out, {.all = true});
  });
  AddReport("Html", [&](std::ostream& out) {
    WriteHtml(s.inference, BuiltinRegistry(), out, {.title = s.path});
  });
  Add("Annotate",
      [&] { return Annotate(s.inference, s.inputs, s.output).ok(); });
  Add("Check", [&] {
    bool ok = false;
    const absl::Status status = CheckModels(
        {s.path}, {.jobs = 1}, [&](const ModelCheck* check, CheckProgress) {
          ok = check != nullptr && check->status.ok();
        });
    return status.ok() && ok;
  })->MeasureProcessCPUTime();  // A thread of its own does the work.
  if (s.model.graph().semantics.resize == nullptr) return;
  Add("Resize", [&] {
    const auto plan = Resize(s.model, {.inputs = s.inputs.shapes}, s.output);
    return plan.ok() && !plan->is_refused();
  });
}

template <typename Handle>
std::unique_ptr<Handle, void (*)(Handle*)> Own(Handle* handle,
                                               void (*release)(Handle*)) {
  return {handle, release};
}

enum class CStage : uint8_t { kLoad, kInfer, kLoadAndInfer, kJson, kTensors };

void InC(benchmark::State& state, const Subject& s, CStage stage) {
  const auto owned_status = Own(tshape_status_new(), tshape_status_delete);
  tshape_status* const status = owned_status.get();
  const auto load = [&] {
    return Own(tshape_model_load(s.path.c_str(), nullptr, status),
               tshape_model_delete);
  };
  if (stage == CStage::kLoad)
    return RepeatChecked(state, [&] { return load() != nullptr; });

  auto model = load();
  const auto inputs = Own(tshape_inputs_new(status), tshape_inputs_delete);
  for (const std::string& shape : s.inputs.shapes)
    tshape_inputs_add_shape(inputs.get(), nullptr, shape.c_str(), status);
  RepeatChecked(state, [&] {
    if (stage == CStage::kLoadAndInfer) model = load();
    const auto result = Own(tshape_infer(model.get(), inputs.get(), status),
                            tshape_result_delete);
    if (stage == CStage::kJson) {
      return Own(tshape_result_json(result.get(), status),
                 tshape_text_delete) != nullptr;
    }
    if (stage != CStage::kTensors) return result != nullptr;
    const int64_t count = tshape_result_tensor_count(result.get(), status);
    for (int64_t i = 0; i < count; ++i)
      benchmark::DoNotOptimize(tshape_result_tensor(result.get(), i, status));
    return count > 0;
  });
}

void AddC(const Subject& s) {
  const auto add = [&](const char* name, CStage stage) {
    benchmark::RegisterBenchmark(
        name, [&s, stage](benchmark::State& state) { InC(state, s, stage); });
  };
  add("C/Load", CStage::kLoad);
  add("C/Infer", CStage::kInfer);
  add("C/LoadAndInfer", CStage::kLoadAndInfer);
  add("C/InferAndJson", CStage::kJson);
  add("C/InferAndTensors", CStage::kTensors);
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
  const Subject subject = {path, inputs, *model, *result,
                           std::filesystem::temp_directory_path() /
                               absl::StrCat("model_bench.", getpid())};
  AddCpp(subject);
  AddC(subject);
  benchmark::RunSpecifiedBenchmarks();
  std::filesystem::remove_all(subject.output);
  return 0;
}

}  // namespace
}  // namespace tshape::bench

int main(int argc, char** argv) {
  benchmark::SetDefaultTimeUnit(benchmark::kMicrosecond);
  benchmark::Initialize(&argc, argv);
  if (argc < 2) {
    std::cerr << "usage: model_bench MODEL [SHAPE]...\n";
    return 2;
  }
  return tshape::bench::Run(argv[1], {.shapes = {argv + 2, argv + argc}});
}
