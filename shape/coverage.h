#ifndef SHAPE_COVERAGE_H_
#define SHAPE_COVERAGE_H_

#include <cstdint>
#include <vector>

#include "absl/strings/string_view.h"
#include "shape/infer/registry.h"

namespace tshape {

// Which of one format's operators can be inferred. Names are sorted.
struct Coverage {
  absl::string_view format;
  // Those with a rule, and the constants, inputs and control flow that need
  // none.
  std::vector<absl::string_view> supported;
  std::vector<absl::string_view> missing;
};

// For "tensorflow", "tflite", "tflite-custom", "stablehlo" (with MHLO) and
// "mlir" (other dialects, and custom calls). Only the first two have a list of
// all their operators, so in the others none counts as missing.
std::vector<Coverage> ListCoverage(const Registry& registry);

}  // namespace tshape

#endif  // SHAPE_COVERAGE_H_
