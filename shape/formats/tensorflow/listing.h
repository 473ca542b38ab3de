#ifndef SHAPE_FORMATS_TENSORFLOW_LISTING_H_
#define SHAPE_FORMATS_TENSORFLOW_LISTING_H_

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "shape/graph/signature_listing.h"

namespace tshape::tensorflow {

// Takes what Read() takes, and decodes no graph. A GraphDef has one tag set,
// with nothing in it.
absl::StatusOr<SignatureListing> ListSignatures(absl::string_view bytes);

}  // namespace tshape::tensorflow

#endif  // SHAPE_FORMATS_TENSORFLOW_LISTING_H_
