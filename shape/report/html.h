#ifndef SHAPE_REPORT_HTML_H_
#define SHAPE_REPORT_HTML_H_

#include <ostream>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "shape/analysis/memory.h"
#include "shape/infer/inference.h"
#include "shape/report/tensor_filter.h"

namespace tshape {

// Writes the page that docs/report.md describes, in ASCII. If `memory` could
// not be measured, the page says why.
void WriteHtml(absl::string_view title, const Inference& inference,
               const absl::StatusOr<Memory>& memory, std::ostream& out,
               const TensorFilter& filter = {});

}  // namespace tshape

#endif  // SHAPE_REPORT_HTML_H_
