#ifndef SHAPE_NOTATION_XLA_TEXT_H_
#define SHAPE_NOTATION_XLA_TEXT_H_

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "shape/core/xla_layout.h"
#include "shape/core/xla_shape.h"

// XLA's text, which XlaShape::ToString() prints. A sparse layout, which XLA has
// dropped, is refused.
namespace tshape {

// `(f32[8,<=96,?]{2,1,0:T(8,128)}, token[])`. No layout is made up.
absl::StatusOr<XlaShape> ParseXlaShape(absl::string_view text);

// `{1,0:S(1)}`, for an array of this rank.
absl::StatusOr<XlaLayout> ParseXlaLayout(absl::string_view text, int rank);

}  // namespace tshape

#endif  // SHAPE_NOTATION_XLA_TEXT_H_
