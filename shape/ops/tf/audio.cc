#include "shape/ops/tf/audio.h"

#include <cstdint>

#include "absl/strings/string_view.h"
#include "shape/infer/context.h"
#include "shape/infer/registry.h"
#include "shape/infer/shape.h"
#include "shape/rules/audio.h"
#include "shape/symbolic/dim.h"

namespace tshape::tf_ops {
namespace {

void AudioSpectrogram(Context& c) {
  const Shape audio = c.In(0, 2);
  const int64_t window = c.Int("window_size");
  c.Set(0, rules::Spectrogram(c, audio, window, c.Int("stride")));
}

void AudioMicrofrontend(Context& c) {
  const Dim samples = c.In(0, 1)[0];
  c.Set(0, rules::FrontendFeatures(
               c, samples,
               {.sample_rate = c.Int("sample_rate"),
                .window_ms = c.Int("window_size"),
                .step_ms = c.Int("window_step"),
                .channels = c.Int("num_channels"),
                .context = Dim(c.Int("left_context")) + c.Int("right_context"),
                .frame_stride = c.Int("frame_stride")}));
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

constexpr OpBinding kOps[] = {
    {"AudioSpectrogram", AudioSpectrogram},
    {"AudioMicrofrontend", AudioMicrofrontend},
    {"Mfcc",
     "[c,t,frequencies], [] -> [c,t,$dct_coefficient_count] "
     "where frequencies >= 2, $dct_coefficient_count >= 1, "
     "$dct_coefficient_count <= $filterbank_channel_count"},
    {"DecodeWav", DecodeWav},
    {"EncodeWav", "[_,channels], [] -> [] where channels >= 1"},
};

}  // namespace

OpTable AudioOps() { return kOps; }

}  // namespace tshape::tf_ops
