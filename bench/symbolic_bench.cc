// Arithmetic on dimensions, and reasoning about them.

#include "bench/allocations.h"
#include "benchmark/benchmark.h"
#include "shape/symbolic/arena.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/facts.h"
#include "shape/symbolic/parse.h"
#include "shape/symbolic/print.h"

namespace tshape {
namespace {

// Five strided convolutions, as in a ResNet.
Dim Downsample(Dim size) {
  for (int layer = 0; layer < 5; ++layer) size = FloorDiv(size + 2 - 3, 2) + 1;
  return size;
}

void DownsampleInteger(benchmark::State& state) {
  Dim size = 224;
  const bench::AllocationCounter counter(state);
  for (auto _ : state) {
    benchmark::DoNotOptimize(size);
    benchmark::DoNotOptimize(Downsample(size));
  }
}
BENCHMARK(DownsampleInteger);

// Each of the rest starts from a new arena, so that nothing is remembered.

void DownsampleSymbol(benchmark::State& state) {
  const bench::AllocationCounter counter(state);
  for (auto _ : state) {
    Arena arena;
    benchmark::DoNotOptimize(Downsample(arena.Named("h")));
  }
}
BENCHMARK(DownsampleSymbol);

// The -1 of reshape([b, s, 768], [-1, s, 12, 64]).
void DivideProducts(benchmark::State& state) {
  const bench::AllocationCounter counter(state);
  for (auto _ : state) {
    Arena arena;
    const Dim b = arena.Named("b");
    const Dim s = arena.Named("s");
    benchmark::DoNotOptimize(FloorDiv(b * s * 768, s * 12 * 64));
  }
}
BENCHMARK(DivideProducts);

// A skip connection: the upsampled size must be the original one.
void AssumeAndSimplify(benchmark::State& state) {
  const bench::AllocationCounter counter(state);
  for (auto _ : state) {
    Arena arena;
    Facts facts;
    const Dim h = arena.Named("h");
    facts.Assume(Eq(32 * Downsample(h), h));
    benchmark::DoNotOptimize(facts.Readable(16 * CeilDiv(h, 16)));
  }
}
BENCHMARK(AssumeAndSimplify);

void ProveWithinScope(benchmark::State& state) {
  const bench::AllocationCounter counter(state);
  for (auto _ : state) {
    Arena arena;
    Facts facts;
    const Dim h = arena.Named("h");
    const Facts::Scope scope(facts);
    facts.Assume(Ge(h, 64));
    benchmark::DoNotOptimize(facts.Proves(Ge(Min(Downsample(h), h), 2)));
  }
}
BENCHMARK(ProveWithinScope);

void ParseAndPrint(benchmark::State& state) {
  const bench::AllocationCounter counter(state);
  for (auto _ : state) {
    Arena arena;
    benchmark::DoNotOptimize(
        ToString(*ParseDim("b*((h + 31)//32)*((w + 31)//32)", arena)));
  }
}
BENCHMARK(ParseAndPrint);

}  // namespace
}  // namespace tshape
