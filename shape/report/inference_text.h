#ifndef SHAPE_REPORT_INFERENCE_TEXT_H_
#define SHAPE_REPORT_INFERENCE_TEXT_H_

#include <ostream>
#include <string>

#include "absl/functional/function_ref.h"
#include "shape/graph/graph.h"
#include "shape/infer/inference.h"
#include "shape/report/formulas.h"
#include "shape/report/page.h"
#include "shape/report/phrases.h"
#include "shape/report/tensor_filter.h"

namespace tshape {

class Registry;
struct Diagnosis;
struct OrdinarySizes;

struct TextOptions {
  bool color = false;
  // Lists the tensors, and cuts no list short.
  bool all = false;
  // With any part, lists the tensors that it chooses.
  TensorFilter filter;
  // Adds to each error where its sizes come from.
  const Diagnosis* diagnosis = nullptr;
  // Adds the hints that need the operators' traits.
  const Registry* registry = nullptr;
};

// Writes a summary for a person.
void WriteText(const Inference& inference, std::ostream& out,
               const TextOptions& options = {});

// The same, with other sections in place of the outputs and tensors.
using TextBody = absl::FunctionRef<void(Page&, Formulas&)>;
void WriteTextAround(const Inference& inference, std::ostream& out,
                     const TextOptions& options, TextBody body);

// The same, with the other sections after the constraints.
void WriteTextBefore(const Inference& inference, const OrdinarySizes& ordinary,
                     std::ostream& out, const TextOptions& options,
                     TextBody body);

}  // namespace tshape

#endif  // SHAPE_REPORT_INFERENCE_TEXT_H_
