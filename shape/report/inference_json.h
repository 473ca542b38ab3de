#ifndef SHAPE_REPORT_INFERENCE_JSON_H_
#define SHAPE_REPORT_INFERENCE_JSON_H_

#include <ostream>

#include "absl/functional/function_ref.h"
#include "shape/infer/findings.h"
#include "shape/infer/inference.h"
#include "shape/report/formulas.h"
#include "shape/report/json_writer.h"
#include "shape/report/tensor_filter.h"

namespace tshape {

struct Diagnosis;

// Writes the document that docs/command-line.md describes.
void WriteJson(const Inference& inference, std::ostream& out,
               const TensorFilter& filter = {},
               const Diagnosis* diagnosis = nullptr);

// The same, with other fields in place of `tensors`.
using JsonBody = absl::FunctionRef<void(JsonWriter&, Formulas&)>;
void WriteJsonAround(const Inference& inference, std::ostream& out,
                     JsonBody body, const Diagnosis* diagnosis = nullptr);

void WriteConstraintFields(const Constraint& constraint, JsonWriter& json,
                           Formulas& formulas);
// The same, with no field but `outputs`.
void WriteOutputsJson(const Inference& inference, std::ostream& out);

void WriteDiagnosticFields(const Diagnostic& diagnostic, JsonWriter& json);

}  // namespace tshape

#endif  // SHAPE_REPORT_INFERENCE_JSON_H_
