#ifndef SHAPE_OPS_TFLITE_AUDIO_H_
#define SHAPE_OPS_TFLITE_AUDIO_H_

#include "shape/infer/registry.h"

namespace tshape::tflite_ops {

// Spectrograms and speech features.
OpTable CustomAudioOps();

}  // namespace tshape::tflite_ops

#endif  // SHAPE_OPS_TFLITE_AUDIO_H_
