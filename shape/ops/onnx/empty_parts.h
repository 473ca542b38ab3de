#ifndef SHAPE_OPS_ONNX_EMPTY_PARTS_H_
#define SHAPE_OPS_ONNX_EMPTY_PARTS_H_

#include <cstdint>
#include <optional>

#include "shape/infer/context.h"
#include "shape/infer/shape.h"
#include "shape/rules/concat.h"

namespace tshape::onnx_ops {

enum class Joint : bool { kOldAxis, kNewAxis };

// The shape of a concatenation. The kernel compares neither the rank nor a size
// of an empty part, but counts its length. Nothing unless that decides the
// result.
std::optional<Shape> JoinedPastEmptyParts(Context& c, int count,
                                          rules::PartAt part_at, int64_t axis,
                                          Joint joint = Joint::kOldAxis);

}  // namespace tshape::onnx_ops

#endif  // SHAPE_OPS_ONNX_EMPTY_PARTS_H_
