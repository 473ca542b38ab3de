#ifndef SHAPE_OPS_TF_FFT_H_
#define SHAPE_OPS_TF_FFT_H_

#include "shape/infer/registry.h"

namespace tshape::tf_ops {

// Fourier transforms.
OpTable FftOps();

}  // namespace tshape::tf_ops

#endif  // SHAPE_OPS_TF_FFT_H_
