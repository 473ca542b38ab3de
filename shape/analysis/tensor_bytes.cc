#include "shape/analysis/tensor_bytes.h"

#include <algorithm>

#include "absl/types/span.h"
#include "shape/core/data_type.h"
#include "shape/symbolic/dim.h"

namespace tshape {

TensorBytes TensorMeter::Measure(const Value& value) {
  const int bits = BitWidth(value.dtype);
  if (bits == 0 || !value.ranked()) return {};
  if (std::ranges::all_of(value.dims(), &Dim::is_constant)) {
    return Compute(value.dims(), bits);
  }
  const auto [entry, is_new] = measured_.try_emplace({value.dims(), bits});
  if (is_new) entry->second = Compute(value.dims(), bits);
  return entry->second;
}

TensorBytes TensorMeter::Compute(absl::Span<const Dim> sizes, int bits) {
  Dim count = 1;
  bool is_bound = false;
  for (const Dim written : sizes) {
    const Dim size = facts_.Simplify(written);
    if (size == 0) return {.bytes = 0};
    const Dim most = bounds_.Most(size);
    is_bound |= most != size;
    count *= most;
  }
  const Dim bytes =
      bits % 8 == 0 ? count * (bits / 8) : CeilDiv(count * bits, 8);
  return {bytes, is_bound && !bytes.is_unknown()};
}

}  // namespace tshape
