#ifndef SHAPE_OPS_TFLITE_CONVOLUTION_H_
#define SHAPE_OPS_TFLITE_CONVOLUTION_H_

#include "shape/infer/registry.h"

namespace tshape::tflite_ops {

// Convolutions and pools.
OpTable ConvolutionOps();

// Those of MediaPipe and of the perception library.
OpTable CustomConvolutionOps();

}  // namespace tshape::tflite_ops

#endif  // SHAPE_OPS_TFLITE_CONVOLUTION_H_
