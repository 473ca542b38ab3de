#ifndef SHAPE_OPS_ONNX_ARGUMENTS_H_
#define SHAPE_OPS_ONNX_ARGUMENTS_H_

#include "absl/strings/string_view.h"
#include "shape/core/data_type.h"
#include "shape/core/limits.h"
#include "shape/infer/context.h"
#include "shape/infer/shape.h"
#include "shape/symbolic/dim.h"

// Reading the inputs and attributes that many of ONNX's operators share.

namespace tshape::onnx_ops {

// The integers of the attribute `name` or else of the vector input `index`,
// which took its place in a later opset. Empty if the node has neither, and of
// unknown rank if their number is not known.
Dims ListArgument(Context& c, absl::string_view name, int index);

// Requires one element, in a scalar or a vector.
void RequireScalarLike(Context& c, int index);

// Such an input, whose number may be a float, as an integer.
Dim NumberAsSize(Context& c, int index);

// For what the runtime's loader refuses if it knows the input's rank, although
// the kernel takes it.
void ExpectRank(Context& c, int index, int least, int most = limits::kRank);

// 0, 1, ..., count - 1.
Dims FirstAxes(int count);

// The type that the attribute `dtype` names.
DataType TypeArgument(Context& c, DataType fallback);

// `kRule`, whose outputs have the type of input 0 even if it gives up.
template <void (*kRule)(Context&)>
void KeepingType(Context& c) {
  c.SetAll(Shape::Unranked());
  kRule(c);
}

}  // namespace tshape::onnx_ops

#endif  // SHAPE_OPS_ONNX_ARGUMENTS_H_
