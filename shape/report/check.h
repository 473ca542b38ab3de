#ifndef SHAPE_REPORT_CHECK_H_
#define SHAPE_REPORT_CHECK_H_

#include <ostream>

#include "shape/analysis/model_check.h"

namespace tshape {

// Each writes one line.
void WriteText(const ModelCheck& check, std::ostream& out, bool color);
void WriteJson(const ModelCheck& check, std::ostream& out);
void WriteText(const CheckTally& tally, std::ostream& out);

}  // namespace tshape

#endif  // SHAPE_REPORT_CHECK_H_
