#ifndef SHAPE_OPS_TF_AUDIO_H_
#define SHAPE_OPS_TF_AUDIO_H_

#include "shape/infer/registry.h"

namespace tshape::tf_ops {

// Spectrograms, speech features and WAV files.
OpTable AudioOps();

// TFLite has it too, as a custom operator with the same options.
OpTable MicrofrontendOps();

}  // namespace tshape::tf_ops

#endif  // SHAPE_OPS_TF_AUDIO_H_
