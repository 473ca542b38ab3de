#ifndef SHAPE_CORE_NEAR_NAMES_H_
#define SHAPE_CORE_NEAR_NAMES_H_

#include <vector>

#include "absl/strings/string_view.h"
#include "absl/types/span.h"

namespace tshape {

// The few of `names` that a user who typed `typed` may have meant, best first.
std::vector<absl::string_view> NearNames(
    absl::string_view typed, absl::Span<const absl::string_view> names);

}  // namespace tshape

#endif  // SHAPE_CORE_NEAR_NAMES_H_
