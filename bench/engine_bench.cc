// Inference on generated models: of each structure, and of each hot rule alone.

#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "bench/allocations.h"
#include "bench/models/formats.h"
#include "bench/models/network.h"
#include "bench/per_node.h"
#include "benchmark/benchmark.h"
#include "shape/infer/inference.h"
#include "shape/inputs.h"
#include "shape/tshape.h"

namespace tshape::bench {
namespace {

constexpr int kNodes = 5000;

void Infer(benchmark::State& state, const Format& format,
           absl::string_view kind, const char* shape) {
  const std::string bytes = format.write(*MakeNetwork(kind, kNodes)).bytes;
  const absl::StatusOr<Model> model = Model::Read(bytes);
  const Inputs inputs = {.shapes = {shape}};
  const absl::StatusOr<Inference> inference =
      model.ok() ? model->Infer(inputs) : model.status();
  if (!inference.ok() || !inference->findings.diagnostics.empty())
    return state.SkipWithError("the network was not inferred cleanly");
  Repeat(state, [&] { return model->Infer(inputs); });
  AddTimePerNode(state, model->graph());
}

void Register(absl::string_view group, absl::string_view kind) {
  // One format for each table of operators.
  constexpr Format kDialects[] = {
      {"pb", ToGraphDef}, {"tflite", ToTfLite}, {"mlir", ToStableHlo}};
  for (const Format& format : kDialects) {
    const std::string name =
        absl::StrCat(group, "/", kind, "/", format.extension);
    benchmark::RegisterBenchmark(name + "/integers", Infer, format, kind,
                                 "8,224,224,4");
    benchmark::RegisterBenchmark(name + "/symbols", Infer, format, kind,
                                 "n,h,w,4");
  }
}

}  // namespace
}  // namespace tshape::bench

int main(int argc, char** argv) {
  for (const absl::string_view kind : tshape::bench::kStructures)
    tshape::bench::Register("Engine", kind);
  for (const absl::string_view kind : tshape::bench::kRules)
    tshape::bench::Register("Rule", kind);
  return tshape::bench::RunBenchmarks(argc, argv);
}
