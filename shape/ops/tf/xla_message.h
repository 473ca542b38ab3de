#ifndef SHAPE_OPS_TF_XLA_MESSAGE_H_
#define SHAPE_OPS_TF_XLA_MESSAGE_H_

#include <cstdint>

#include "absl/strings/string_view.h"
#include "shape/infer/context.h"
#include "shape/infer/shape.h"
#include "shape/symbolic/dim.h"

namespace tshape::tf_ops {

// A serialized message of xla_data.proto in a string attribute, of which only
// integer fields are read.
class XlaMessage {
 public:
  XlaMessage(Context& c, absl::string_view attribute)
      : c_(c), attribute_(attribute), bytes_(c.String(attribute)) {}

  // Fails if the message is malformed.
  Dims Repeated(uint64_t number) const;
  // 0 if it is absent.
  Dim Single(uint64_t number) const;

 private:
  Context& c_;
  absl::string_view attribute_;
  absl::string_view bytes_;
};

}  // namespace tshape::tf_ops

#endif  // SHAPE_OPS_TF_XLA_MESSAGE_H_
