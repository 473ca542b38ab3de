#ifndef SHAPE_REPORT_COST_H_
#define SHAPE_REPORT_COST_H_

#include <ostream>
#include <vector>

#include "shape/analysis/cost.h"
#include "shape/infer/inference.h"
#include "shape/report/formulas.h"
#include "shape/report/inference_text.h"
#include "shape/report/json_writer.h"
#include "shape/symbolic/dim.h"

// The reports that docs/cost.md describes.
namespace tshape {

// The parts in which to show a total, since a factored sum hides how they grow.
std::vector<Dim> TermsOf(Dim sum);

// With `options.all`, it lists every operator.
void WriteText(const Inference& inference, const Cost& cost, std::ostream& out,
               const TextOptions& options = {});
void WriteJson(const Inference& inference, const Cost& cost, std::ostream& out);
void WriteCsv(const Inference& inference, const Cost& cost, std::ostream& out);

// The JSON's own fields, into an object that is open.
void WriteCostFields(const Cost& cost, JsonWriter& json, Formulas& formulas);

}  // namespace tshape

#endif  // SHAPE_REPORT_COST_H_
