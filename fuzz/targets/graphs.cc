// A graph as shape/testing/sketch.h writes it, with operators of any dialect.
// Inferring with symbols agrees with inferring with integers.

#include <optional>
#include <string>
#include <utility>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "fuzz/inference.h"
#include "fuzz/sketches.h"
#include "fuzz/target.h"
#include "shape/analysis/constraints.h"
#include "shape/infer/engine.h"
#include "shape/infer/inference.h"
#include "shape/ops/registry.h"
#include "shape/testing/hostile.h"
#include "shape/testing/sketch.h"

namespace tshape::fuzz {

bool Run(absl::string_view input, Hostile& random) {
  std::optional<Sketch> sketch = ReadSketch(input);
  if (!sketch) return false;
  absl::StatusOr<Inference> inference =
      Infer(sketch->graph, BuiltinRegistry(), std::move(sketch->question));
  if (!inference.ok()) return false;
  if (random.OneIn(8)) SolveConstraints(*inference);
  CheckInference(*inference, BuiltinRegistry(), random);
  return true;
}

std::optional<std::string> Mutate(absl::string_view input,
                                  absl::string_view donor, Hostile& random) {
  return MutateSketch(input, donor, random);
}

}  // namespace tshape::fuzz
