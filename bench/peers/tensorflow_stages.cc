// TensorFlow's side of model_bench.cc, on a binary GraphDef:
//
//   tensorflow_stages [--benchmark_...] MODEL

#include "benchmark/benchmark.h"
#include "tensorflow/core/common_runtime/graph_constructor.h"
#include "tensorflow/core/common_runtime/shape_refiner.h"
#include "tensorflow/core/grappler/costs/graph_properties.h"
#include "tensorflow/core/grappler/grappler_item.h"
#include "tensorflow/core/platform/env.h"

namespace tensorflow {
namespace {

// The first call warms what TensorFlow sets up once, and is not timed.
template <typename Stage>
void Register(const char* name, Stage stage) {
  TF_CHECK_OK(stage());
  benchmark::RegisterBenchmark(name, [stage](benchmark::State& state) {
    for (auto _ : state) TF_CHECK_OK(stage());
  });
}

void Run(const char* path) {
  const auto parse = [&](GraphDef& graph) {
    return ReadBinaryProto(Env::Default(), path, &graph);
  };
  grappler::GrapplerItem item;
  TF_CHECK_OK(parse(item.graph));
  Register("Parse", [&] {
    GraphDef graph;
    return parse(graph);
  });
  Register("ShapeRefiner", [&] {
    Graph graph(OpRegistry::Global());
    ShapeRefiner refiner(item.graph.versions().producer(), graph.op_registry());
    return ImportGraphDef({}, item.graph, &graph, &refiner);
  });
  Register("Grappler", [&] {
    return grappler::GraphProperties(item).InferStatically(
        /*assume_valid_feeds=*/true, /*aggressive_shape_inference=*/false,
        /*include_tensor_values=*/false);
  });
  benchmark::RunSpecifiedBenchmarks();
}

}  // namespace
}  // namespace tensorflow

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  if (argc != 2) return 2;
  tensorflow::Run(argv[1]);
}
