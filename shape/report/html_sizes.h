#ifndef SHAPE_REPORT_HTML_SIZES_H_
#define SHAPE_REPORT_HTML_SIZES_H_

#include "shape/analysis/sizes.h"
#include "shape/infer/inference.h"
#include "shape/infer/registry.h"
#include "shape/report/formulas.h"
#include "shape/report/json_writer.h"

namespace tshape {

// Writes the solved forms that html/judge.js evaluates, of an inference that
// has no error. `answer` is null, or has that inference as its general one.
void WriteJudgeFields(const Inference& inference, const Registry& registry,
                      const SizesAnswer* answer, JsonWriter& json,
                      Formulas& formulas);

}  // namespace tshape

#endif  // SHAPE_REPORT_HTML_SIZES_H_
