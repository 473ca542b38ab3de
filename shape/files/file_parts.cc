#include "shape/files/file_parts.h"

#include <sys/types.h>
#include <unistd.h>

#include <algorithm>
#include <cstddef>
#include <memory>
#include <utility>

#include "absl/strings/string_view.h"

namespace tshape {
namespace {

constexpr size_t kAlignment = 16;
// A longer part is better left in the mapping.
constexpr size_t kMostBytesOfPart = 16 << 20;

}  // namespace

absl::string_view FileParts::Find(size_t offset, size_t length) {
  if (offset >= bytes_.size() || length > bytes_.size() - offset) return {};
  Part part = {0, bytes_};
  if (descriptor_ != kNoDescriptor) {
    const size_t block = size_t{1} << block_bits_;
    part.offset = offset / block * block;
    // Blocks overlap, so that what starts in one mostly ends in it too.
    size_t end = std::min(part.offset + block + block / 16, bytes_.size());
    if (offset + length > end) {
      part.offset = offset / kAlignment * kAlignment;
      end = offset + length;
      if (!copies_.contains({part.offset, end - part.offset})) {
        if (length > std::min(allowance_, kMostBytesOfPart)) return {};
        allowance_ -= length;
      }
    }
    part.bytes = Copy(part.offset, end - part.offset);
    if (part.bytes.empty()) return {};
  }
  recent_[(offset >> block_bits_) % recent_.size()] = part;
  return part.bytes.substr(offset - part.offset);
}

absl::string_view FileParts::Copy(size_t offset, size_t length) {
  std::unique_ptr<char[]>& copy = copies_[{offset, length}];
  if (copy == nullptr) {
    auto bytes = std::make_unique_for_overwrite<char[]>(length);
    if (pread(descriptor_, bytes.get(), length, static_cast<off_t>(offset)) !=
        static_cast<ssize_t>(length)) {
      return {};
    }
    copy = std::move(bytes);
  }
  return {copy.get(), length};
}

}  // namespace tshape
