#ifndef SHAPE_REPORT_INFERENCE_JSON_H_
#define SHAPE_REPORT_INFERENCE_JSON_H_

#include <ostream>

#include "shape/infer/inference.h"
#include "shape/report/tensor_filter.h"

namespace tshape {

// Writes the document that docs/command-line.md describes.
void WriteJson(const Inference& inference, std::ostream& out,
               const TensorFilter& filter = {});

}  // namespace tshape

#endif  // SHAPE_REPORT_INFERENCE_JSON_H_
