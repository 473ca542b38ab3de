#ifndef SHAPE_ANALYSIS_OPERATOR_COVERAGE_H_
#define SHAPE_ANALYSIS_OPERATOR_COVERAGE_H_

#include <vector>

#include "absl/strings/string_view.h"

namespace tshape {

// Which of one format's operators can be inferred. Names are sorted.
struct Coverage {
  absl::string_view format;
  // Those with a rule, and the constants, inputs and control flow that need
  // none.
  std::vector<absl::string_view> supported;
  std::vector<absl::string_view> missing;
};

}  // namespace tshape

#endif  // SHAPE_ANALYSIS_OPERATOR_COVERAGE_H_
