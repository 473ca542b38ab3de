#ifndef SHAPE_FORMATS_TENSORFLOW_STRUCTURED_VALUE_H_
#define SHAPE_FORMATS_TENSORFLOW_STRUCTURED_VALUE_H_

#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "shape/graph/signature_listing.h"
#include "shape/schema/tf_object_graph.upb.h"

namespace tshape::tensorflow {

// A Python value that a SavedModel keeps. Null is None.
absl::StatusOr<ListedValue> ReadStructuredValue(
    const tf_StructuredValue* value);

// Those of a list or a tuple; else none.
absl::Span<const tf_StructuredValue* const> ItemsOf(
    const tf_StructuredValue* value);

}  // namespace tshape::tensorflow

#endif  // SHAPE_FORMATS_TENSORFLOW_STRUCTURED_VALUE_H_
