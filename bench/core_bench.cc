// Operations on concrete and partial shapes of rank 4.

#include <cstdint>

#include "absl/hash/hash.h"
#include "benchmark/benchmark.h"
#include "shape/core/tensor_shape.h"

namespace tshape {
namespace {

void Construct(benchmark::State& state) {
  int64_t sizes[] = {8, 224, 224, 3};
  for (auto _ : state) {
    benchmark::DoNotOptimize(sizes);
    auto shape = TensorShape::Create(sizes);
    benchmark::DoNotOptimize(shape);
  }
}
BENCHMARK(Construct);

template <auto kOperation>
void Pair(benchmark::State& state) {
  PartialShape a = *PartialShape::Create({-1, 224, 224, 3});
  PartialShape b = *PartialShape::Create({8, -1, -1, 3});
  for (auto _ : state) {
    benchmark::DoNotOptimize(a);
    benchmark::DoNotOptimize(b);
    auto result = kOperation(a, b);
    benchmark::DoNotOptimize(result);
  }
}

using Shape = const PartialShape&;

auto Copy(Shape a, Shape) { return a; }
auto Append(Shape a, Shape) { return a.Append(2); }
auto Compatible(Shape a, Shape b) { return a.IsCompatibleWith(b); }
auto Merge(Shape a, Shape b) { return a.MergeWith(b); }
auto Common(Shape a, Shape b) { return a.MostSpecificCommonShape(b); }
auto Broadcast(Shape a, Shape b) { return a.BroadcastWith(b); }
auto Hash(Shape a, Shape) { return absl::Hash<PartialShape>()(a); }

BENCHMARK(Pair<Copy>);
BENCHMARK(Pair<Append>);
BENCHMARK(Pair<Compatible>);
BENCHMARK(Pair<Merge>);
BENCHMARK(Pair<Common>);
BENCHMARK(Pair<Broadcast>);
BENCHMARK(Pair<Hash>);

}  // namespace
}  // namespace tshape
