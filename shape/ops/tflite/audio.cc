#include "shape/ops/tflite/audio.h"

#include <cstdint>

#include "shape/infer/context.h"
#include "shape/infer/registry.h"
#include "shape/infer/shape.h"
#include "shape/rules/audio.h"
#include "shape/rules/image.h"
#include "shape/symbolic/condition.h"

namespace tshape::tflite_ops {
namespace {

void AudioSpectrogram(Context& c) {
  const Shape audio = c.In(0, 2);
  const int64_t window = c.Int("window_size", 0);
  c.Set(0, rules::Spectrogram(c, audio, window, c.Int("stride", 0)));
}

void Mfcc(Context& c) {
  Shape spectrogram = c.In(0, 3);
  c.Single(1);
  c.Require(
      Ge(spectrogram[2], 2) || rules::HasNoElements(spectrogram.Slice(0, 2)),
      "a spectrogram needs 2 frequencies, but has $0", spectrogram[2]);
  c.Set(0, spectrogram.Set(2, c.Int("dct_coefficient_count", 0)));
}

constexpr OpBinding kOps[] = {
    {"AudioSpectrogram", AudioSpectrogram},
    {"Mfcc", Mfcc},
};

}  // namespace

OpTable CustomAudioOps() { return kOps; }

}  // namespace tshape::tflite_ops
