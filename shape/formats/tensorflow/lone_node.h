#ifndef SHAPE_FORMATS_TENSORFLOW_LONE_NODE_H_
#define SHAPE_FORMATS_TENSORFLOW_LONE_NODE_H_

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/core/pool.h"
#include "shape/graph/attribute.h"
#include "shape/graph/graph.h"

namespace tshape::tensorflow {

// A TensorFlow node outside any GraphDef, as in one of TFLite's Flex operators.
struct LoneNode {
  Operator op;
  // One that names functions has no values.
  absl::Span<const Attribute> attributes;
};

// Takes a serialized NodeDef. The result has views of `bytes` and of `pool`.
absl::StatusOr<LoneNode> ReadLoneNode(absl::string_view bytes, Pool& pool);

}  // namespace tshape::tensorflow

#endif  // SHAPE_FORMATS_TENSORFLOW_LONE_NODE_H_
