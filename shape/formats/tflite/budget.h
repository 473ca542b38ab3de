#ifndef SHAPE_FORMATS_TFLITE_BUDGET_H_
#define SHAPE_FORMATS_TFLITE_BUDGET_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "absl/status/status.h"
#include "shape/core/limits.h"

namespace tshape::tflite {

// A flatbuffer may refer to one vector any number of times, so a small file can
// describe a huge model. This keeps the work of reading linear in its size.
class Budget {
 public:
  explicit Budget(size_t file_bytes)
      : remaining_(
            std::min<int64_t>(limits::kFlatbufferAllowance +
                                  file_bytes * limits::kFlatbufferExpansion,
                              limits::kFlatbufferElements)) {}

  // Once this has failed, it always does.
  bool Spend(size_t elements) {
    if (remaining_ >= 0) remaining_ -= static_cast<int64_t>(elements);
    return remaining_ >= 0;
  }

  absl::Status status() const {
    if (remaining_ >= 0) return absl::OkStatus();
    return absl::ResourceExhaustedError(
        "the TFLite model shares its tables and vectors so often that it "
        "describes far more than its size can hold");
  }

 private:
  int64_t remaining_;
};

}  // namespace tshape::tflite

#endif  // SHAPE_FORMATS_TFLITE_BUDGET_H_
