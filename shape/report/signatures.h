#ifndef SHAPE_REPORT_SIGNATURES_H_
#define SHAPE_REPORT_SIGNATURES_H_

#include <ostream>

#include "shape/graph/signature_listing.h"

namespace tshape {

void WriteText(const SignatureListing& listing, std::ostream& out, bool color);
void WriteJson(const SignatureListing& listing, std::ostream& out);

}  // namespace tshape

#endif  // SHAPE_REPORT_SIGNATURES_H_
