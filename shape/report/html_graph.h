#ifndef SHAPE_REPORT_HTML_GRAPH_H_
#define SHAPE_REPORT_HTML_GRAPH_H_

#include "shape/infer/inference.h"
#include "shape/infer/registry.h"
#include "shape/report/formulas.h"
#include "shape/report/json_writer.h"
#include "shape/report/tensor_filter.h"

namespace tshape {

// Writes the tables that html/model.js reads: the nodes and tensors, the traces
// of their sizes, and what they take in memory and in work. A row is an array,
// and refers to a row of another table by its position.
void WriteGraphFields(const Inference& inference, const Registry& registry,
                      const TensorFilter& filter, JsonWriter& json,
                      Formulas& formulas);

}  // namespace tshape

#endif  // SHAPE_REPORT_HTML_GRAPH_H_
