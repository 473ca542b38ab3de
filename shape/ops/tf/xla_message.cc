#include "shape/ops/tf/xla_message.h"

#include <cstdint>
#include <optional>

#include "absl/strings/string_view.h"
#include "shape/core/wire.h"
#include "shape/infer/shape.h"
#include "shape/symbolic/dim.h"

namespace tshape::tf_ops {

Dims XlaMessage::Repeated(uint64_t number) const {
  Dims values;
  absl::string_view rest = bytes_;
  bool is_whole = true;
  while (const std::optional<WireField> field = ConsumeField(rest)) {
    is_whole &= !field->truncated;
    if (field->number != number) continue;
    // The payload is one varint, or several that are packed.
    absl::string_view payload = field->payload;
    while (const std::optional<uint64_t> value = ConsumeVarint(payload))
      values.Append(static_cast<int64_t>(*value));
    is_whole &= payload.empty();
  }
  c_.Require(is_whole && rest.empty(), "the attribute $0 is malformed",
             attribute_);
  return values;
}

Dim XlaMessage::Single(uint64_t number) const {
  const Dims values = Repeated(number);
  return values.empty() ? 0 : values[-1];
}

}  // namespace tshape::tf_ops
