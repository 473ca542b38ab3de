#ifndef SHAPE_OPS_TFLITE_RECURRENT_H_
#define SHAPE_OPS_TFLITE_RECURRENT_H_

#include "shape/infer/registry.h"

namespace tshape::tflite_ops {

// LSTM, RNN and SVDF, for one step or for a sequence.
OpTable RecurrentOps();

}  // namespace tshape::tflite_ops

#endif  // SHAPE_OPS_TFLITE_RECURRENT_H_
