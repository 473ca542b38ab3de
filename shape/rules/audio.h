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

// How many frames of `window` samples, `stride` apart, fit in `samples`.
Dim FrameCount(Context& c, Dim samples, Dim window, Dim stride);

}  // namespace tshape::rules

#endif  // SHAPE_RULES_AUDIO_H_
