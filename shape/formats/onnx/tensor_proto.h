#ifndef SHAPE_FORMATS_ONNX_TENSOR_PROTO_H_
#define SHAPE_FORMATS_ONNX_TENSOR_PROTO_H_

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "shape/core/pool.h"
#include "shape/formats/onnx/external_data.h"
#include "shape/graph/constant.h"

namespace tshape::onnx {

struct NamedConstant {
  absl::string_view name;
  Constant constant;
};

// Reads a TensorProto or a SparseTensorProto, and touches no weight. Data that
// does not fit the shape is unreadable, and leaves the shape good.
absl::StatusOr<NamedConstant> ReadTensor(absl::string_view bytes, Pool& pool,
                                         ExternalData& external);
// Its elements are readable only if they are a few integers.
absl::StatusOr<NamedConstant> ReadSparseTensor(absl::string_view bytes,
                                               Pool& pool,
                                               ExternalData& external);

}  // namespace tshape::onnx

#endif  // SHAPE_FORMATS_ONNX_TENSOR_PROTO_H_
