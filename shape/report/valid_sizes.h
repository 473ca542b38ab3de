#ifndef SHAPE_REPORT_VALID_SIZES_H_
#define SHAPE_REPORT_VALID_SIZES_H_

#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "shape/analysis/ordinary.h"
#include "shape/infer/inference.h"
#include "shape/report/formulas.h"
#include "shape/report/page.h"

// The sections that tell a person which sizes a model takes. The inference has
// no error.
namespace tshape {

struct ValidSizesLine {
  // "h", or "h, w" for a condition on both.
  std::string symbols;
  // "4, 8, 12, ...", or a condition.
  std::string values;
  // Those that need it, as findings name them. An empty one is an assumption.
  std::vector<std::string> nodes;
};

// The ordinary sizes, a line for each symbol.
std::vector<ValidSizesLine> ListValidSizes(const Inference& inference,
                                           const OrdinarySizes& ordinary,
                                           Formulas& formulas);

absl::string_view ValidSizesTitle(const Inference& inference);

// Writes those lines. Returns whether the exact
// constraints may admit others.
bool WriteValidSizes(const Inference& inference, const OrdinarySizes& ordinary,
                     bool all, Page& page, Formulas& formulas);

// The nodes that may need more, and why.
void WriteGaps(const Inference& inference, bool all, Page& page);

}  // namespace tshape

#endif  // SHAPE_REPORT_VALID_SIZES_H_
