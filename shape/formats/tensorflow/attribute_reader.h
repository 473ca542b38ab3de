#ifndef SHAPE_FORMATS_TENSORFLOW_ATTRIBUTE_READER_H_
#define SHAPE_FORMATS_TENSORFLOW_ATTRIBUTE_READER_H_

#include <cstddef>
#include <cstdint>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/core/hash_table.h"
#include "shape/core/pool.h"
#include "shape/graph/attribute.h"

namespace tshape::tensorflow {

class Skeleton;

// An attribute whose value is still a serialized AttrValue.
struct RawAttribute {
  absl::string_view name;
  absl::string_view value;
};

// Finds the last with this name, which is the one that a protobuf map keeps.
const RawAttribute* FindRawAttribute(absl::Span<const RawAttribute> attributes,
                                     absl::string_view name);

// Decodes attributes into a pool. One that names functions gets no values.
class AttributeReader {
 public:
  // Equal values are decoded once, up to this length. Longer ones are weights,
  // which hashing would touch.
  static constexpr size_t kLongestSharedValue = 96;

  // Give the `skeleton` that the attributes lie in, if they do.
  explicit AttributeReader(Pool& pool, const Skeleton* skeleton = nullptr)
      : pool_(pool), skeleton_(skeleton) {}

  // Whether it is a constant that must not be shared with an equal one: it is
  // long, or it may be a weight, which `memory` and `cost` count for each node.
  static bool IsWeight(const Attribute::Values& values);

  absl::StatusOr<Attribute> Read(RawAttribute raw);

  // Leaves out what the runtime notes on a node and no rule reads, such as
  // `_class` and `_output_shapes`.
  absl::StatusOr<absl::Span<const Attribute>> ReadAll(
      absl::Span<const RawAttribute> raw);

 private:
  Pool& pool_;
  const Skeleton* skeleton_;
  // A model repeats a few small values thousands of times.
  HashMap<absl::string_view, Attribute::Values> decoded_;
};

}  // namespace tshape::tensorflow

#endif  // SHAPE_FORMATS_TENSORFLOW_ATTRIBUTE_READER_H_
