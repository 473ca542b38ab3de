#include "bench/allocations.h"

#include <atomic>
#include <cstddef>
#include <cstdint>

#include "benchmark/benchmark.h"

namespace {

std::atomic<int64_t> allocations = 0;

// A locked increment would show in the times, and one thread works at a time.
void Count() {
  allocations.store(allocations.load(std::memory_order_relaxed) + 1,
                    std::memory_order_relaxed);
}

}  // namespace

// A program's own definitions come before glibc's, for every library in it.
// NOLINTBEGIN: the names are glibc's.
extern "C" {
void* __libc_malloc(size_t size);
void* __libc_calloc(size_t count, size_t size);
void* __libc_realloc(void* old, size_t size);

void* malloc(size_t size) noexcept {
  Count();
  return __libc_malloc(size);
}

void* calloc(size_t count, size_t size) noexcept {
  Count();
  return __libc_calloc(count, size);
}

void* realloc(void* old, size_t size) noexcept {
  Count();
  return __libc_realloc(old, size);
}
}
// NOLINTEND

namespace tshape::bench {

AllocationCounter::AllocationCounter(benchmark::State& state)
    : state_(state), before_(allocations) {}

AllocationCounter::~AllocationCounter() {
  const auto count = static_cast<double>(allocations - before_);
  state_.counters["allocations"] = {count, benchmark::Counter::kAvgIterations};
}

}  // namespace tshape::bench
