#ifndef SHAPE_REPORT_SIZES_H_
#define SHAPE_REPORT_SIZES_H_

#include <ostream>
#include <string>

#include "absl/types/span.h"
#include "shape/analysis/sizes.h"
#include "shape/report/inference_text.h"

namespace tshape {

void WriteText(const SizesAnswer& answer, std::ostream& out,
               const TextOptions& options = {});
void WriteJson(const SizesAnswer& answer, std::ostream& out);

}  // namespace tshape

#endif  // SHAPE_REPORT_SIZES_H_
