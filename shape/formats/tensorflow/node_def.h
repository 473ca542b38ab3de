#ifndef SHAPE_FORMATS_TENSORFLOW_NODE_DEF_H_
#define SHAPE_FORMATS_TENSORFLOW_NODE_DEF_H_

#include <cstdint>
#include <vector>

#include "absl/strings/string_view.h"
#include "shape/formats/tensorflow/attribute_reader.h"

namespace tshape::tensorflow {

// The parts of a serialized NodeDef, as views. One of these serves a whole
// graph: walking each node's four fields takes a fraction of upb's time.
struct NodeDef {
  // False if `bytes` are malformed, or the name or the op is not UTF-8.
  bool Parse(absl::string_view bytes) {
    return ParseHead(bytes) && ParseRest() && IsUtf8(name) && IsUtf8(op);
  }

  // The same in steps. The head ends before the first attribute, and so has the
  // name, the op and the inputs unless the fields are in an unusual order.
  bool ParseHead(absl::string_view bytes);
  bool ParseRest();
  static bool IsUtf8(absl::string_view text);

  // Quick, and only for a cache: a file can make these collide.
  uint32_t HashOfOpAndRest() const;

  absl::string_view name;
  absl::string_view op;
  std::vector<absl::string_view> inputs;
  std::vector<RawAttribute> attributes;
  // The bytes after the head.
  absl::string_view rest;
};

}  // namespace tshape::tensorflow

#endif  // SHAPE_FORMATS_TENSORFLOW_NODE_DEF_H_
