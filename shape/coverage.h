#ifndef SHAPE_COVERAGE_H_
#define SHAPE_COVERAGE_H_

#include <cstdint>
#include <vector>

#include "shape/analysis/operator_coverage.h"
#include "shape/infer/registry.h"

namespace tshape {

// Lists, for each dialect, the operators that have a rule and those that lack
// one. If tshape has no complete list of a dialect's operators, none of them is
// reported as missing.
std::vector<Coverage> ListCoverage(const Registry& registry);

}  // namespace tshape

#endif  // SHAPE_COVERAGE_H_
