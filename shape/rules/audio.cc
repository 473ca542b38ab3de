#include "shape/rules/audio.h"

#include <bit>
#include <cstdint>

#include "shape/infer/context.h"
#include "shape/infer/shape.h"
#include "shape/rules/window.h"
#include "shape/symbolic/dim.h"

namespace tshape::rules {

Dim FrameCount(Context& c, Dim samples, Dim window, Dim stride) {
  return WindowCount(
      c, samples,
      {.size = window, .stride = stride, .oversize = Oversize::kEmpties});
}

Shape Spectrogram(Context& c, const Shape& audio, int64_t window,
                  int64_t stride) {
  if (!c.Require(window >= 2 && std::in_range<int32_t>(window),
                 "the window size $0 is out of range", window)) {
    return {};
  }
  const int64_t fft_length = std::bit_ceil(static_cast<uint32_t>(window));
  return {audio[1], FrameCount(c, audio[0], window, stride),
          fft_length / 2 + 1};
}

}  // namespace tshape::rules
