#ifndef SHAPE_OPS_TF_IMAGE_H_
#define SHAPE_OPS_TF_IMAGE_H_

#include "shape/infer/registry.h"

namespace tshape::tf_ops {

// Resizing, cropping, colours and the coding of images.
OpTable ImageOps();

}  // namespace tshape::tf_ops

#endif  // SHAPE_OPS_TF_IMAGE_H_
