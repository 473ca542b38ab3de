// A module of MLIR, as text.

#include <optional>
#include <string>

#include "absl/strings/string_view.h"
#include "fuzz/model.h"
#include "fuzz/target.h"
#include "fuzz/text_mutator.h"
#include "shape/testing/hostile.h"

namespace tshape::fuzz {

bool Run(absl::string_view input, Hostile& random) {
  return RunModel(input, random);
}

std::optional<std::string> Mutate(absl::string_view input,
                                  absl::string_view donor, Hostile& random) {
  return MutateText(input, donor, random);
}

}  // namespace tshape::fuzz
