#ifndef BENCH_CORE_INPUTS_H_
#define BENCH_CORE_INPUTS_H_

#include <array>
#include <cstdint>

#include "benchmark/benchmark.h"

// What core_bench.cc and its peer in TensorFlow both measure on. The peer has
// another Abseil, so this uses none.
namespace tshape::bench {

inline constexpr std::array<int64_t, 4> kFull = {8, 224, 224, 3};
inline constexpr std::array<int64_t, 4> kPartial = {-1, 224, -1, 3};
inline constexpr std::array<int64_t, 4> kOtherPartial = {8, -1, 224, 3};
inline constexpr std::array<int64_t, 4> kBroadcast = {8, 1, 224, 3};
inline constexpr std::array<int64_t, 3> kOtherBroadcast = {224, 1, 3};
inline constexpr char kXlaText[] = "f32[8,<=224,224,3]{3,2,1,0}";

// Times `operation`, and the destruction of its result. The compiler must take
// the inputs as changed, and the result as read, on each trip.
template <typename Operation, typename... Inputs>
void Measure(benchmark::State& state, Operation operation, Inputs... inputs) {
  (benchmark::DoNotOptimize(&inputs), ...);
  for (auto _ : state) {
    auto result = operation(inputs...);
    benchmark::DoNotOptimize(&result);
  }
}

}  // namespace tshape::bench

#endif  // BENCH_CORE_INPUTS_H_
