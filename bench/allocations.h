#ifndef BENCH_ALLOCATIONS_H_
#define BENCH_ALLOCATIONS_H_

#include <cstdint>

#include "benchmark/benchmark.h"

namespace tshape::bench {

// Adds the column `allocations`: the calls to malloc, calloc and realloc in its
// lifetime, for each iteration. `new` is such a call.
class AllocationCounter {
 public:
  explicit AllocationCounter(benchmark::State& state);
  AllocationCounter(const AllocationCounter&) = delete;
  ~AllocationCounter();

 private:
  benchmark::State& state_;
  int64_t before_;
};

// Times `work` and the destruction of its result, and counts their allocations.
template <typename Work>
void Repeat(benchmark::State& state, Work work) {
  const AllocationCounter counter(state);
  while (state.KeepRunning()) benchmark::DoNotOptimize(work());
}

}  // namespace tshape::bench

#endif  // BENCH_ALLOCATIONS_H_
