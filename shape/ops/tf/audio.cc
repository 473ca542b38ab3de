// Spectrograms, speech features and WAV files.

#include "shape/rules/audio.h"

#include <cstdint>

#include "absl/strings/string_view.h"
#include "shape/formats/tensorflow/dialect.h"
#include "shape/formats/tflite/dialect.h"
#include "shape/infer/context.h"
#include "shape/infer/registry.h"
#include "shape/infer/shape.h"
#include "shape/ops/costing.h"
#include "shape/symbolic/dim.h"

namespace tshape::tf_ops {
namespace {

void AudioSpectrogram(Context& c) {
  const Shape audio = c.In(0, 2);
  const int64_t window = c.Int("window_size");
  c.Set(0, rules::Spectrogram(c, audio, window, c.Int("stride")));
}

// Stacks each frame that it keeps with some before and after.
void AudioMicrofrontend(Context& c) {
  constexpr int kMillisecondsPerSecond = 1000;
  const Dim samples = c.In(0, 1)[0];
  const Dim rate = c.Int("sample_rate");
  const Dim window =
      FloorDiv(rate * c.Int("window_size"), kMillisecondsPerSecond);
  const Dim step =
      FloorDiv(rate * c.Int("window_step"), kMillisecondsPerSecond);
  const Dim frames = rules::FrameCount(c, samples, window, step);
  const Dim stride = c.Positive(c.Int("frame_stride"), "the frame stride");
  const Dim stacked =
      Dim(1) + c.Int("left_context", 0) + c.Int("right_context", 0);
  c.Set(0, Shape{CeilDiv(frames, stride), stacked * c.Int("num_channels")});
}

void DecodeWav(Context& c) {
  const auto desired = [&](absl::string_view name, int at_least) {
    const int64_t size = c.Int(name);
    return size == -1 ? c.Fresh(Dim::Unknown(), at_least) : size;
  };
  c.In(0, 0);
  c.Set(0,
        Shape{desired("desired_samples", 0), desired("desired_channels", 1)});
  c.Set(1, Shape());
}

constexpr OpRow kOps[] = {
    {"AudioSpectrogram", AudioSpectrogram, Checks::kAll, &kCostVaries},

    {"Mfcc",
     "[c,t,frequencies], [] -> [c,t,$dct_coefficient_count] "
     "where frequencies >= 2, $dct_coefficient_count >= 1, "
     "$dct_coefficient_count <= $filterbank_channel_count",
     &kCostVaries},
    {"DecodeWav", DecodeWav, Checks::kAll},
    {"EncodeWav", "[_,channels], [] -> [] where channels >= 1"},
};

// TFLite has it too, as a custom operator with the same options.
constexpr OpRow kMicrofrontendOps[] = {
    {"AudioMicrofrontend", AudioMicrofrontend, &kCostVaries}};

}  // namespace

void AudioOps(TableSink add) {
  add(kTensorFlowDialect, kOps);
  add(kTensorFlowDialect, kMicrofrontendOps);
  add(kTfLiteCustomDialect, kMicrofrontendOps);
}

}  // namespace tshape::tf_ops
