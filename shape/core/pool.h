#ifndef SHAPE_CORE_POOL_H_
#define SHAPE_CORE_POOL_H_

#include <cstddef>
#include <iterator>
#include <memory>
#include <memory_resource>
#include <type_traits>
#include <utility>

#include "absl/strings/string_view.h"
#include "absl/types/span.h"

namespace tshape {

// Memory for small objects that all die together. Runs no destructors.
class Pool {
 public:
  template <typename T>
  T* New(T value) {
    return std::construct_at(Allocate<T>(1), std::move(value));
  }

  // Elements are value-initialised.
  template <typename T>
  absl::Span<T> NewArray(size_t size) {
    T* data = Allocate<T>(size);
    std::uninitialized_value_construct_n(data, size);
    return {data, size};
  }

  template <typename Range>
  auto Copy(const Range& range) {
    using T = std::remove_cvref_t<decltype(*std::begin(range))>;
    T* data = Allocate<T>(std::size(range));
    std::uninitialized_copy(std::begin(range), std::end(range), data);
    return absl::Span<T>(data, std::size(range));
  }

  absl::string_view CopyText(absl::string_view text) {
    return {Copy(text).data(), text.size()};
  }

 private:
  static constexpr size_t kFirstBlockBytes = 16 << 10;

  template <typename T>
  T* Allocate(size_t size) {
    static_assert(std::is_trivially_destructible_v<T>);
    if (size == 0) return nullptr;
    // NOLINTNEXTLINE(bugprone-sizeof-expression): T may be a pointer.
    return static_cast<T*>(memory_.allocate(size * sizeof(T), alignof(T)));
  }

  std::pmr::monotonic_buffer_resource memory_{kFirstBlockBytes};
};

}  // namespace tshape

#endif  // SHAPE_CORE_POOL_H_
