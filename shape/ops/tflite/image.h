#ifndef SHAPE_OPS_TFLITE_IMAGE_H_
#define SHAPE_OPS_TFLITE_IMAGE_H_

#include "shape/infer/registry.h"

namespace tshape::tflite_ops {

// Resizing, normalisation and the suppression of boxes.
OpTable ImageOps();

// The last step of a detector.
OpTable CustomImageOps();

}  // namespace tshape::tflite_ops

#endif  // SHAPE_OPS_TFLITE_IMAGE_H_
