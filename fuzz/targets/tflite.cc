// A TFLite flatbuffer, its JSON, or a sketch that is built into a flatbuffer.

#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "fuzz/check.h"
#include "fuzz/flatbuffer.h"
#include "fuzz/model.h"
#include "fuzz/sketches.h"
#include "fuzz/target.h"
#include "fuzz/text_mutator.h"
#include "shape/formats/tflite/json.h"
#include "shape/formats/tflite/reader.h"
#include "shape/testing/hostile.h"

namespace tshape::fuzz {

bool Run(absl::string_view input, Hostile& random) {
  if (tflite::Recognizes(input)) {
    const std::string aligned(input);
    Check(tflite::ReadUnverified(aligned) || tflite::IsJsonModel(input) ||
              !tflite::Read(input).ok(),
          "the reader's own checks accept all that the verifier does");
    return RunModel(input, random);
  }
  const std::optional<std::string> file = BuildFlatbuffer(input);
  return file && RunModel(*file, random);
}

// Seeds are text, and the flatbuffer is one of their mutants.
std::optional<std::string> Mutate(absl::string_view input,
                                  absl::string_view donor, Hostile& random) {
  if (!tflite::Recognizes(input)) {
    return random.OneIn(20) ? BuildFlatbuffer(input)
                            : MutateSketch(input, donor, random);
  }
  if (tflite::IsJsonModel(input) && random.OneIn(2)) {
    if (const auto file = tflite::CompileJson(input); file.ok()) return *file;
  }
  return MutateText(input, donor, random);
}

}  // namespace tshape::fuzz
