#ifndef SHAPE_REPORT_INFERENCE_TEXT_H_
#define SHAPE_REPORT_INFERENCE_TEXT_H_

#include <ostream>

#include "shape/infer/inference.h"
#include "shape/report/tensor_filter.h"

namespace tshape {

struct TextOptions {
  bool color = false;
  // Lists the tensors, and cuts no list short.
  bool all = false;
  // With any part, lists the tensors that it chooses.
  TensorFilter filter;
};

// Writes a summary for a person.
void WriteText(const Inference& inference, std::ostream& out,
               const TextOptions& options = {});

}  // namespace tshape

#endif  // SHAPE_REPORT_INFERENCE_TEXT_H_
