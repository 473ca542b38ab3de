#ifndef SHAPE_CORE_TENSOR_SPEC_H_
#define SHAPE_CORE_TENSOR_SPEC_H_

#include <cstdint>
#include <string>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "shape/core/data_type.h"
#include "shape/core/tensor_shape.h"

namespace tshape {

// How elements of fewer than 8 bits are stored.
enum class Packing : uint8_t {
  // As TensorFlow does.
  kWholeBytes,
  // As TFLite does: with no gaps, rounded up once for the whole tensor.
  kPacked,
};

// What is known of a tensor. By default, nothing.
struct TensorSpec {
  // An error unless the shape is fully defined and the type has a fixed size.
  absl::StatusOr<int64_t> ByteSize(
      Packing packing = Packing::kWholeBytes) const;

  // An error unless some tensor of this spec takes exactly `bytes`.
  absl::Status CheckBuffer(int64_t bytes,
                           Packing packing = Packing::kWholeBytes) const;

  // Whether some tensor has both specs.
  bool IsCompatibleWith(const TensorSpec& other) const;

  // "float32[?,3]".
  std::string DebugString() const;

  friend bool operator==(const TensorSpec&, const TensorSpec&) = default;

  template <typename Hash>
  friend Hash AbslHashValue(Hash hash, const TensorSpec& spec) {
    return Hash::combine(std::move(hash), spec.dtype, spec.shape);
  }

  DataType dtype = DataType::kUnknown;
  PartialShape shape;
};

}  // namespace tshape

#endif  // SHAPE_CORE_TENSOR_SPEC_H_
