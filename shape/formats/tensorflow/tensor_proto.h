#ifndef SHAPE_FORMATS_TENSORFLOW_TENSOR_PROTO_H_
#define SHAPE_FORMATS_TENSORFLOW_TENSOR_PROTO_H_

#include <cstdint>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "shape/core/data_type.h"
#include "shape/core/pool.h"
#include "shape/graph/attribute.h"
#include "shape/graph/constant.h"

namespace tshape::tensorflow {

class Skeleton;

// A reference type gives its base type; one newer than we know, kUnknown.
DataType ReadDataType(int64_t number);

// Takes a serialized TensorShapeProto.
absl::StatusOr<DeclaredShape> ReadShape(absl::string_view bytes, Pool& pool);

// Takes a serialized TensorProto, and does not touch its elements.
absl::StatusOr<Constant> ReadConstant(absl::string_view bytes, Pool& pool,
                                      const Skeleton* skeleton = nullptr);

}  // namespace tshape::tensorflow

#endif  // SHAPE_FORMATS_TENSORFLOW_TENSOR_PROTO_H_
