#ifndef BENCH_PER_NODE_H_
#define BENCH_PER_NODE_H_

#include "bench/models/node_count.h"
#include "benchmark/benchmark.h"
#include "shape/graph/graph.h"

// For the programs that time generated models.
namespace tshape::bench {

inline void AddTimePerNode(benchmark::State& state, const Graph& graph) {
  state.counters["per_node"] = {static_cast<double>(NodeCount(graph)),
                                benchmark::Counter::kIsIterationInvariantRate |
                                    benchmark::Counter::kInvert};
}

// Gives the exit status.
inline int RunBenchmarks(int argc, char** argv) {
  benchmark::SetDefaultTimeUnit(benchmark::kMicrosecond);
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  return benchmark::RunSpecifiedBenchmarks() > 0 ? 0 : 1;
}

}  // namespace tshape::bench

#endif  // BENCH_PER_NODE_H_
