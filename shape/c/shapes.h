#ifndef SHAPE_C_SHAPES_H_
#define SHAPE_C_SHAPES_H_

#include <cstdint>

#include "absl/status/statusor.h"
#include "shape/c/tshape.h"
#include "shape/core/data_type.h"
#include "shape/core/tensor_shape.h"

struct tshape_shape {
  tshape::PartialShape shape;
};

struct tshape_spec {
  tshape::DataType dtype;
  tshape_shape shape;
};

namespace tshape::c {

// From the arguments of tshape_shape_new.
absl::StatusOr<PartialShape> ToPartialShape(const int64_t* sizes, int rank);

}  // namespace tshape::c

#endif  // SHAPE_C_SHAPES_H_
