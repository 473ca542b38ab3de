#ifndef SHAPE_REPORT_EXPLAIN_H_
#define SHAPE_REPORT_EXPLAIN_H_

#include <ostream>

#include "shape/analysis/explain/answers.h"
#include "shape/infer/inference.h"
#include "shape/report/inference_text.h"

// The reports that docs/explain.md describes.
namespace tshape {

void WriteText(const Inference& inference, const TensorExplanation& explanation,
               std::ostream& out, const TextOptions& options = {});
void WriteText(const Inference& inference, const ModelExplanation& explanation,
               std::ostream& out, const TextOptions& options = {});

void WriteJson(const Inference& inference, const TensorExplanation& explanation,
               std::ostream& out);
void WriteJson(const Inference& inference, const ModelExplanation& explanation,
               std::ostream& out);

}  // namespace tshape

#endif  // SHAPE_REPORT_EXPLAIN_H_
