#ifndef SHAPE_CORE_BYTE_ORDER_MARK_H_
#define SHAPE_CORE_BYTE_ORDER_MARK_H_

#include "absl/strings/string_view.h"
#include "absl/strings/strip.h"

namespace tshape {

// Some editors start UTF-8 text with one.
inline absl::string_view WithoutByteOrderMark(absl::string_view text) {
  return absl::StripPrefix(text, "\xEF\xBB\xBF");
}

}  // namespace tshape

#endif  // SHAPE_CORE_BYTE_ORDER_MARK_H_
