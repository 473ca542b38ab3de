// Spectrograms and speech features.

#include "shape/rules/audio.h"

#include <cstdint>

#include "shape/formats/tflite/dialect.h"
#include "shape/infer/context.h"
#include "shape/infer/registry.h"
#include "shape/infer/shape.h"
#include "shape/ops/costing.h"
#include "shape/ops/resizing.h"
#include "shape/rules/predicates.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"

namespace tshape::tflite_ops {
namespace {

void AudioSpectrogram(Context& c) {
  const Shape audio = c.In(0, 2);
  const int64_t window = c.Int("window_size", 0);
  c.Set(0, rules::Spectrogram(c, audio, window, c.Int("stride", 0)));
}

// Bad options go unnoticed until there is a frame to compute.
void Mfcc(Context& c) {
  Shape spectrogram = c.In(0, 3);
  const Dim coefficients = c.Int("dct_coefficient_count", 0);
  const Dim filters = c.Int("filterbank_channel_count", 0);
  const Condition is_idle =
      rules::IsEmpty(spectrogram.Slice(0, 2).Append(coefficients));
  c.Single(1);
  c.Require(Ge(spectrogram[2], 2) || is_idle,
            "a spectrogram needs 2 frequencies, but has $0", spectrogram[2]);
  c.Require(Le(coefficients, filters) || is_idle,
            "$0 filters cannot give $1 coefficients", filters, coefficients);
  c.Set(0, spectrogram.Set(2, coefficients));
}

constexpr OpRow kOps[] = {
    {"AudioSpectrogram", AudioSpectrogram, Checks::kAll,
     &kResizing<Role::kPlain, Along::kFirst>, &kCostVaries},
    {"Mfcc", Mfcc, &kResizing<Role::kPlain, Along::kLast>, &kCostVaries},
};

}  // namespace

void AudioOps(TableSink add) { add(kTfLiteCustomDialect, kOps); }

}  // namespace tshape::tflite_ops
