#ifndef SHAPE_CORE_SIZES_H_
#define SHAPE_CORE_SIZES_H_

#include <cstdint>
#include <optional>

#include "absl/types/span.h"
#include "shape/core/checked.h"

// Arithmetic on lists of sizes, none of which is negative. Each function gives
// nullopt where its result does not fit.
namespace tshape {

constexpr std::optional<int64_t> CheckedProduct(
    absl::Span<const int64_t> sizes) {
  std::optional<int64_t> product = 1;
  for (const int64_t size : sizes) {
    if (size == 0) return 0;
    if (product) product = CheckedMul(*product, size);
  }
  return product;
}

// Bytes of a tensor whose elements take `bits` each, with no gaps between them.
constexpr std::optional<int64_t> PackedBytes(absl::Span<const int64_t> sizes,
                                             int bits) {
  const std::optional<int64_t> count = CheckedProduct(sizes);
  if (!count) return std::nullopt;
  const std::optional<int64_t> of_octets = CheckedMul(*count / 8, bits);
  if (!of_octets) return std::nullopt;
  return CheckedAdd(*of_octets, (*count % 8 * bits + 7) / 8);
}

}  // namespace tshape

#endif  // SHAPE_CORE_SIZES_H_
