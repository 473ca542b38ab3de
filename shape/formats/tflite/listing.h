#ifndef SHAPE_FORMATS_TFLITE_LISTING_H_
#define SHAPE_FORMATS_TFLITE_LISTING_H_

#include "absl/status/statusor.h"
#include "shape/formats/tflite/file.h"
#include "shape/graph/signature_listing.h"

namespace tshape::tflite {

// The signatures of `file`, with the shapes that it declares for them.
absl::StatusOr<SignatureListing> List(const File& file);

}  // namespace tshape::tflite

#endif  // SHAPE_FORMATS_TFLITE_LISTING_H_
