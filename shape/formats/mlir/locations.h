#ifndef SHAPE_FORMATS_MLIR_LOCATIONS_H_
#define SHAPE_FORMATS_MLIR_LOCATIONS_H_

#include <cstddef>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "shape/formats/mlir/syntax.h"

namespace tshape::mlir {

// Every operation may share one location, which may be long or lead to itself.
inline constexpr size_t kLongestLocation = 1024;
inline constexpr int kMostLocationSteps = 12;

// A final colon marks an operator's type, which stands around the name.
inline bool IsOperatorType(absl::string_view name) {
  return name.ends_with(':');
}

// The name that a location gives, as it is written: `jit(f)/add` for
// `"jit(f)/add"(#loc7)`. Empty for one that is only a place in a file.
absl::string_view NameInLocation(absl::string_view location,
                                 const Module& module);

// An error that starts with the place of `position` in the module's file.
absl::Status ErrorIn(const Module& module, const char* position,
                     absl::string_view message);

}  // namespace tshape::mlir

#endif  // SHAPE_FORMATS_MLIR_LOCATIONS_H_
