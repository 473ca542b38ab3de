// An ONNX model, binary or text.

#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "fuzz/model.h"
#include "fuzz/target.h"
#include "fuzz/text_mutator.h"
#include "shape/prototext/to_wire.h"
#include "shape/testing/hostile.h"

namespace tshape::fuzz {

bool Run(absl::string_view input, Hostile& random) {
  static constexpr bool (*kUses[])(absl::string_view, Hostile&) = {
      RunModel, RunModel, RunResize, RunResize, RunEdits};
  if (random.OneIn(8)) return RunModel(input, random);
  // Only the binary form can be written.
  const absl::StatusOr<std::string> wire = TextToWire(input, "onnx.ModelProto");
  return random.Pick(kUses)(wire.ok() ? *wire : input, random);
}

// Seeds are text, and the binary form is one of their mutants.
std::optional<std::string> Mutate(absl::string_view input,
                                  absl::string_view donor, Hostile& random) {
  if (random.OneIn(12)) {
    if (const auto wire = TextToWire(input, "onnx.ModelProto"); wire.ok())
      return *wire;
  }
  return MutateText(input, donor, random);
}

}  // namespace tshape::fuzz
