#include "shape/cli/heap.h"

#include <malloc.h>
#include <sys/mman.h>

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <limits>

namespace tshape::cli {
namespace {

constexpr uintptr_t kHugePageBytes = 2 << 20;
// Address space that the heap takes at once, and the most that glibc serves
// from it in one piece.
constexpr int kHeapBytes = 1 << 30;
constexpr int kLargestBlockBytes = 32 << 20;
// More than glibc's first heap, so that taking it makes the heap grow.
constexpr size_t kFirstBlockBytes = 256 << 10;

// They stay allocated, so that what follows them starts on a huge page.
char* volatile padding[2];

}  // namespace

void UseHugePagesForTheHeap() {
  mallopt(M_TOP_PAD, kHeapBytes);
  mallopt(M_TRIM_THRESHOLD, std::numeric_limits<int>::max());
  mallopt(M_MMAP_THRESHOLD, kLargestBlockBytes);
  padding[0] = static_cast<char*>(std::malloc(kFirstBlockBytes));
  // That much may not be had, now or again.
  mallopt(M_TOP_PAD, kHugePageBytes);
  if (padding[0] == nullptr) return;
  char* const next = padding[0] + kFirstBlockBytes;
  const size_t gap = -reinterpret_cast<uintptr_t>(next) % kHugePageBytes;
  if (madvise(next + gap, kHeapBytes - kHugePageBytes, MADV_HUGEPAGE) == 0)
    padding[1] = static_cast<char*>(std::malloc(gap));
}

}  // namespace tshape::cli
