#ifndef SHAPE_NOTATION_TFLITE_SHAPE_H_
#define SHAPE_NOTATION_TFLITE_SHAPE_H_

#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/core/tensor_shape.h"

namespace tshape {

// The three fields of a TFLite tensor that give its shape.
struct TfLiteShape {
  // As the converter writes them. An error if a size does not fit int32.
  static absl::StatusOr<TfLiteShape> From(const PartialShape& shape);

  // The fields in braces, as flatc's JSON or Python's get_input_details() has
  // them. A tensor's other fields are passed over.
  static absl::StatusOr<TfLiteShape> Parse(absl::string_view text);

  // An empty shape is a scalar only with `has_rank`.
  absl::StatusOr<PartialShape> ToPartialShape() const;

  // {"shape": [1, 3], "shape_signature": [-1, 3], "has_rank": true}
  std::string ToJson() const;

  // Has 1 for an unknown size.
  std::vector<int32_t> shape;
  // Has -1 for it, and is empty if there is none.
  std::vector<int32_t> shape_signature;
  bool has_rank = false;
};

// The runtime sizes a tensor by `shape` alone, and tools that patch it forget
// the signature, which therefore only says which sizes are dynamic. This makes
// those of `sizes` unknown. A signature of another length says nothing.
void MarkDynamicSizes(absl::Span<const int32_t> signature,
                      absl::Span<int64_t> sizes);

}  // namespace tshape

#endif  // SHAPE_NOTATION_TFLITE_SHAPE_H_
