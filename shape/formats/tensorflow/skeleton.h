#ifndef SHAPE_FORMATS_TENSORFLOW_SKELETON_H_
#define SHAPE_FORMATS_TENSORFLOW_SKELETON_H_

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <optional>
#include <vector>

#include "absl/strings/string_view.h"
#include "shape/core/wire.h"

namespace tshape::tensorflow {

// A copy of a binary GraphDef without its weights. It is a GraphDef itself: the
// elements of each large constant are replaced by a few bytes of
// `tensor_content`, a stub, and the lengths around them are corrected.
//
// A frozen graph has its nodes in thin strips between the weights. To gather
// them is several times quicker than to give each strip pages of its own.
class Skeleton {
 public:
  // `mapping` is of the file of `descriptor`, and no longer than protobuf
  // allows. What is malformed is copied as it is, for the reader to refuse.
  // So is a field of a tensor that is shorter than `least_weight_bytes`.
  // Nothing if the file cannot be read.
  static std::optional<Skeleton> Of(absl::string_view mapping, int descriptor,
                                    size_t least_weight_bytes);

  absl::string_view bytes() const { return {bytes_.get(), size_}; }
  // Without any, it is all of the file.
  bool has_stubs() const { return !stubs_.empty(); }
  // All of the file, where the weights are.
  absl::string_view file_bytes() const { return file_bytes_; }

  // Takes a field of a TensorProto. For a stub, gives the field that it
  // replaced, whose payload is in the file's mapping.
  WireField Restore(const WireField& field) const;

 private:
  class Builder;

  // The payload of a stub is its index among these.
  struct Stub {
    // Of that payload, in the skeleton.
    uint32_t offset;
    // These describe the field in the file.
    uint32_t number;
    uint32_t start;
    uint32_t size;
  };

  struct Free {
    void operator()(char* block) const { std::free(block); }
  };

  absl::string_view file_bytes_;
  std::unique_ptr<char, Free> bytes_;
  size_t size_ = 0;
  std::vector<Stub> stubs_;
};

}  // namespace tshape::tensorflow

#endif  // SHAPE_FORMATS_TENSORFLOW_SKELETON_H_
