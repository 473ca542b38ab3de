#ifndef SHAPE_OPS_TF_CONVOLUTION_H_
#define SHAPE_OPS_TF_CONVOLUTION_H_

#include "shape/infer/registry.h"

namespace tshape::tf_ops {

// Convolutions of every kind, their gradients, and patch extraction.
OpTable ConvolutionOps();

}  // namespace tshape::tf_ops

#endif  // SHAPE_OPS_TF_CONVOLUTION_H_
