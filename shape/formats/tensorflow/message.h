#ifndef SHAPE_FORMATS_TENSORFLOW_MESSAGE_H_
#define SHAPE_FORMATS_TENSORFLOW_MESSAGE_H_

#include <cstddef>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/core/invalid.h"
#include "shape/core/limits.h"
#include "upb/base/string_view.h"
#include "upb/mem/arena.h"
#include "upb/wire/decode.h"

// upb's C interface in this project's terms.
namespace tshape::tensorflow {

inline absl::string_view View(upb_StringView text) {
  return {text.data, text.size};
}

inline upb_StringView UpbView(absl::string_view text) {
  return upb_StringView_FromDataAndSize(text.data(), text.size());
}

// A repeated field of `message`, which may be null.
template <typename Message, typename T>
absl::Span<const T> Repeated(const Message* message,
                             const T* (*field)(const Message*, size_t*)) {
  if (message == nullptr) return {};
  size_t size = 0;
  const T* data = field(message, &size);
  return absl::MakeConstSpan(data, size);
}

inline absl::Status Malformed(absl::string_view what) {
  return Invalid("malformed ", what, ": the file is truncated or corrupt");
}

// Owns decoded messages. A small one costs no heap allocation.
class MessageArena {
 public:
  MessageArena() = default;
  MessageArena(const MessageArena&) = delete;
  MessageArena& operator=(const MessageArena&) = delete;
  ~MessageArena() { upb_Arena_Free(arena_); }

  // Takes a generated `_parse_ex`. The message's strings are views of `bytes`,
  // and so outlive the arena. Null if `bytes` are malformed.
  template <typename Message>
  Message* Parse(absl::string_view bytes,
                 Message* (*parse)(const char*, size_t,
                                   const upb_ExtensionRegistry*, int,
                                   upb_Arena*)) {
    return parse(bytes.empty() ? "" : bytes.data(), bytes.size(), nullptr,
                 kUpb_DecodeOption_AliasString |
                     upb_DecodeOptions_MaxDepth(limits::kNesting),
                 arena_);
  }

  upb_Arena* get() { return arena_; }

 private:
  alignas(std::max_align_t) char first_block_[4096];
  upb_Arena* arena_ =
      upb_Arena_Init(first_block_, sizeof(first_block_), &upb_alloc_global);
};

}  // namespace tshape::tensorflow

#endif  // SHAPE_FORMATS_TENSORFLOW_MESSAGE_H_
