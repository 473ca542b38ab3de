#ifndef SHAPE_REPORT_COVERAGE_H_
#define SHAPE_REPORT_COVERAGE_H_

#include <ostream>

#include "absl/types/span.h"
#include "shape/analysis/operator_coverage.h"

namespace tshape {

struct CoverageOptions {
  bool color = false;
  // Which names to list, besides the counts.
  bool supported = false;
  bool missing = false;
};

void WriteText(absl::Span<const Coverage> formats, std::ostream& out,
               const CoverageOptions& options = {});
void WriteJson(absl::Span<const Coverage> formats, std::ostream& out);

}  // namespace tshape

#endif  // SHAPE_REPORT_COVERAGE_H_
