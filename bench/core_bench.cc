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

template <typename Operation>
void Pair(benchmark::State& state, Operation operation) {
  PartialShape a = *PartialShape::Create({-1, 224, 224, 3});
  PartialShape b = *PartialShape::Create({8, -1, -1, 3});
  for (auto _ : state) {
    benchmark::DoNotOptimize(a);
    benchmark::DoNotOptimize(b);
    auto result = operation(a, b);
    benchmark::DoNotOptimize(result);
  }
}

#define TSHAPE_PAIR_BENCHMARK(name, expression)                           \
  BENCHMARK_CAPTURE(                                                      \
      Pair, name,                                                         \
      [](const PartialShape& a, [[maybe_unused]] const PartialShape& b) { \
        return expression;                                                \
      })

TSHAPE_PAIR_BENCHMARK(Copy, a);
TSHAPE_PAIR_BENCHMARK(Append, a.Append(2));
TSHAPE_PAIR_BENCHMARK(Compatible, a.IsCompatibleWith(b));
TSHAPE_PAIR_BENCHMARK(Merge, a.MergeWith(b));
TSHAPE_PAIR_BENCHMARK(Common, a.MostSpecificCommonShape(b));
TSHAPE_PAIR_BENCHMARK(Broadcast, a.BroadcastWith(b));
TSHAPE_PAIR_BENCHMARK(Hash, absl::Hash<PartialShape>()(a));

}  // namespace
}  // namespace tshape
