// Makes one allocation after another fail.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <new>
#include <string>

#include "absl/functional/function_ref.h"
#include "gtest/gtest.h"
#include "shape/c/testing.h"
#include "shape/c/tshape.h"

namespace {

// So many allocations of at least `least_bytes` succeed; negative for all.
int allowed = -1;
size_t least_bytes = 0;

void* Allocate(size_t bytes, size_t alignment) {
  void* memory = nullptr;
  if (bytes >= least_bytes && allowed >= 0) {
    if (allowed == 0) throw std::bad_alloc();
    --allowed;
  }
  if (posix_memalign(&memory, std::max(alignment, sizeof(max_align_t)), bytes))
    throw std::bad_alloc();
  return memory;
}

}  // namespace

void* operator new(size_t bytes) { return Allocate(bytes, 1); }
void* operator new(size_t bytes, std::align_val_t alignment) {
  return Allocate(bytes, static_cast<size_t>(alignment));
}
void* operator new(size_t bytes, const std::nothrow_t&) noexcept {
  return std::malloc(bytes);
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, size_t) noexcept { std::free(memory); }
void operator delete(void* memory, std::align_val_t) noexcept {
  std::free(memory);
}
void operator delete(void* memory, size_t, std::align_val_t) noexcept {
  std::free(memory);
}

namespace tshape::c {
namespace {

class OutOfMemoryTest : public ApiTest {
 protected:
  void ExpectEachFailureReported(size_t bytes, absl::FunctionRef<bool()> work) {
    ASSERT_TRUE(work()) << tshape_status_message(status);
    least_bytes = bytes;
    for (int count = 0;; ++count) {
      allowed = count;
      const bool succeeded = work();
      allowed = -1;
      if (succeeded) {
        EXPECT_GT(count, 0);
        return;
      }
      ASSERT_TRUE(Refused(false, "out of memory", TSHAPE_RESOURCE_EXHAUSTED));
    }
  }
};

TEST_F(OutOfMemoryTest, InShapes) {
  const int64_t sizes[] = {1, 2, 3, 4, 5, 6, 7, 8};
  ExpectEachFailureReported(0, [&] {
    const Owned shape(tshape_shape_new(sizes, 8, status));
    return shape != nullptr &&
           Owned(tshape_shape_print(shape, "python", status)) != nullptr;
  });
}

// The model is small, so that this spares Abseil's hash tables, which do not
// survive a failure to grow.
TEST_F(OutOfMemoryTest, InAnInference) {
  ExpectEachFailureReported(16 << 10, [&] {
    const Owned model(
        tshape_model_load("examples/unet.pbtxt", nullptr, status));
    if (model == nullptr) return false;
    const Owned result(tshape_infer(model, nullptr, status));
    return result != nullptr &&
           Owned(tshape_result_json(result, status)) != nullptr;
  });
}

}  // namespace
}  // namespace tshape::c
