// Each reader, on generated models in memory. `bench/run scaling` goes on to a
// million nodes.

#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "bench/allocations.h"
#include "bench/models/formats.h"
#include "bench/models/network.h"
#include "bench/per_node.h"
#include "benchmark/benchmark.h"
#include "shape/load.h"

namespace tshape::bench {
namespace {

void Read(benchmark::State& state, const Format& format,
          absl::string_view kind) {
  const std::string bytes =
      format.write(*MakeNetwork(kind, state.range(0))).bytes;
  const auto graph = ReadModel(bytes);
  if (!graph.ok()) return state.SkipWithError(graph.status().ToString());
  Repeat(state, [&] { return ReadModel(bytes); });
  AddTimePerNode(state, *graph);
}

}  // namespace
}  // namespace tshape::bench

int main(int argc, char** argv) {
  for (const auto& format : tshape::bench::kFormats) {
    for (const absl::string_view kind : tshape::bench::kStructures) {
      benchmark::RegisterBenchmark(
          absl::StrCat("Read/", format.extension, "/", kind),
          tshape::bench::Read, format, kind)
          ->Arg(1000)
          ->Arg(100'000);
    }
  }
  return tshape::bench::RunBenchmarks(argc, argv);
}
