#ifndef SHAPE_CORE_INVALID_H_
#define SHAPE_CORE_INVALID_H_

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"

namespace tshape {

// The error for bad input, from the parts of its message.
template <typename... Parts>
absl::Status Invalid(const Parts&... parts) {
  return absl::InvalidArgumentError(absl::StrCat(parts...));
}

}  // namespace tshape

#endif  // SHAPE_CORE_INVALID_H_
