#ifndef SHAPE_FORMATS_TENSORFLOW_DETECT_H_
#define SHAPE_FORMATS_TENSORFLOW_DETECT_H_

#include <cstdint>
#include <optional>

#include "absl/strings/string_view.h"

namespace tshape::tensorflow {

enum class Container : uint8_t { kGraphDef, kMetaGraph, kSavedModel };

struct FileKind {
  Container container;
  bool is_text;
};

// Looks at the structure of the first fields only, so that a truncated file is
// still known for what it is.
std::optional<FileKind> Detect(absl::string_view bytes);

}  // namespace tshape::tensorflow

#endif  // SHAPE_FORMATS_TENSORFLOW_DETECT_H_
