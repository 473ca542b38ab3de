#ifndef FUZZ_FLATBUFFER_H_
#define FUZZ_FLATBUFFER_H_

#include <optional>
#include <string>

#include "absl/strings/string_view.h"

namespace tshape::fuzz {

// The TFLite file that a converter would write for a sketch, with the shapes
// that inference gives. Nothing if `text` is no sketch.
std::optional<std::string> BuildFlatbuffer(absl::string_view text);

}  // namespace tshape::fuzz

#endif  // FUZZ_FLATBUFFER_H_
