#ifndef SHAPE_RULES_AUDIO_H_
#define SHAPE_RULES_AUDIO_H_

#include <cstdint>

#include "shape/infer/context.h"
#include "shape/infer/shape.h"
#include "shape/symbolic/dim.h"

namespace tshape::rules {

// Of `audio`, which is [samples, channels]: [channels, frames, frequencies].
Shape Spectrogram(Context& c, const Shape& audio, int64_t window,
                  int64_t stride);

// How the speech front end cuts audio into frames and stacks them.
struct Frontend {
  Dim sample_rate;
  Dim window_ms;
  Dim step_ms;
  Dim channels;
  // The frames before and after that are stacked with each, added up.
  Dim context;
  Dim frame_stride;
};

// [frames, features] for that many samples.
Shape FrontendFeatures(Context& c, Dim samples, const Frontend& frontend);

}  // namespace tshape::rules

#endif  // SHAPE_RULES_AUDIO_H_
