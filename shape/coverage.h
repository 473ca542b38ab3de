#ifndef SHAPE_COVERAGE_H_
#define SHAPE_COVERAGE_H_

#include <cstdint>
#include <vector>

#include "shape/analysis/operator_coverage.h"
#include "shape/infer/registry.h"

namespace tshape {

// For "tensorflow", "tflite", "tflite-custom", "stablehlo" (with MHLO) and
// "mlir" (other dialects, and custom calls). Only the first two have a list of
// all their operators, so in the others none counts as missing.
std::vector<Coverage> ListCoverage(const Registry& registry);

}  // namespace tshape

#endif  // SHAPE_COVERAGE_H_
