#ifndef SHAPE_NOTATION_TF_PROTO_H_
#define SHAPE_NOTATION_TF_PROTO_H_

#include <cstddef>
#include <cstdint>
#include <string>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/core/limits.h"
#include "shape/core/tensor_shape.h"

// TensorFlow's TensorShapeProto. An empty message is a scalar.
namespace tshape {

absl::StatusOr<PartialShape> ParseTensorShapeProto(absl::string_view bytes);
std::string ToTensorShapeProto(const PartialShape& shape);

// The text format. What is read may be inside a field, as in `shape { ... }`.
absl::StatusOr<PartialShape> ParseTensorShapePbtxt(absl::string_view text);
std::string ToTensorShapePbtxt(const PartialShape& shape);
bool LooksLikeTensorShapePbtxt(absl::string_view text);

// For readers of models, which keep sizes in storage of their own and leave
// their product unchecked.
class ShapeProtoReader {
 public:
  absl::Status ReadPartial(absl::string_view bytes);
  // A tensor's own shape, where TensorFlow ignores `unknown_rank`.
  absl::Status ReadFull(absl::string_view bytes) { return Read(bytes, 0); }

  bool has_rank() const { return has_rank_; }
  absl::Span<const int64_t> sizes() const { return {sizes_, rank_}; }

 private:
  absl::Status Read(absl::string_view bytes, int64_t least);

  bool has_rank_ = true;
  size_t rank_ = 0;
  int64_t sizes_[limits::kRank];
};

}  // namespace tshape

#endif  // SHAPE_NOTATION_TF_PROTO_H_
