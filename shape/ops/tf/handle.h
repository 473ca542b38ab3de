#ifndef SHAPE_OPS_TF_HANDLE_H_
#define SHAPE_OPS_TF_HANDLE_H_

#include "shape/core/data_type.h"
#include "shape/infer/context.h"
#include "shape/infer/value.h"

namespace tshape::tf_ops {

// Sets output 0. A TensorFlow 1 handle is two strings: a container and a name.
inline void SetHandle(Context& c, const Value& handle) {
  c.Set(0, c.output_dtype(0) == DataType::kString ? c.Reshaped(handle, {2})
                                                  : handle);
}

}  // namespace tshape::tf_ops

#endif  // SHAPE_OPS_TF_HANDLE_H_
