#ifndef SHAPE_REPORT_VALID_SIZES_H_
#define SHAPE_REPORT_VALID_SIZES_H_

#include "shape/analysis/ordinary.h"
#include "shape/infer/inference.h"
#include "shape/report/formulas.h"
#include "shape/report/page.h"

// The sections that tell a person which sizes a model takes. The inference has
// no error.
namespace tshape {

// The ordinary sizes, a line for each symbol. Returns whether the exact
// constraints may admit others.
bool WriteValidSizes(const Inference& inference, const OrdinarySizes& ordinary,
                     bool all, Page& page, Formulas& formulas);

// The nodes that may need more, and why.
void WriteGaps(const Inference& inference, bool all, Page& page);

}  // namespace tshape

#endif  // SHAPE_REPORT_VALID_SIZES_H_
