#ifndef SHAPE_NOTATION_XLA_PROTO_H_
#define SHAPE_NOTATION_XLA_PROTO_H_

#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "shape/core/xla_shape.h"

// XLA's ShapeProto, where an unbounded size is INT64_MIN. A sparse layout,
// which XLA has dropped, is refused.
namespace tshape {

absl::StatusOr<XlaShape> ParseXlaProto(absl::string_view bytes);
std::string ToXlaProto(const XlaShape& shape);

// The text format.
absl::StatusOr<XlaShape> ParseXlaPbtxt(absl::string_view text);
std::string ToXlaPbtxt(const XlaShape& shape);
bool LooksLikeXlaPbtxt(absl::string_view text);

}  // namespace tshape

#endif  // SHAPE_NOTATION_XLA_PROTO_H_
