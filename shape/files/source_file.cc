#include "shape/files/source_file.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <new>
#include <string>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "shape/core/status_macros.h"

namespace tshape {
namespace {

// Up to these sizes, to copy costs no more than to map.
constexpr size_t kLeastMappedBytes = 256 << 10;
constexpr size_t kLeastBulkBytes = 32 << 10;
// Each part takes two of the 65,530 mappings that Linux allows a process.
constexpr size_t kMostBulkParts = 8192;

// Enough for a format's mark, or for the name and the op of a first node.
constexpr size_t kStartBytes = 512;

// Up to this size, a file may as well be resident whole, in fewer faults.
constexpr size_t kSmallFileBytes = 16 << 20;

absl::Status Changed() {
  return absl::DataLossError(
      "the file has changed since it was opened; load it again");
}

absl::Status CannotMap() {
  if (errno == ENOMEM) throw std::bad_alloc();
  return absl::ErrnoToStatus(errno, "cannot map");
}

bool IsSameVersion(const struct stat& a, const struct stat& b) {
  return a.st_dev == b.st_dev && a.st_ino == b.st_ino &&
         a.st_size == b.st_size && a.st_mtim.tv_sec == b.st_mtim.tv_sec &&
         a.st_mtim.tv_nsec == b.st_mtim.tv_nsec;
}

// Returns how many bytes there were, of those from `start` to `end`.
absl::StatusOr<size_t> ReadRange(int descriptor, size_t start, size_t end,
                                 char* to) {
  size_t done = 0;
  while (start + done < end) {
    const ssize_t count = pread(descriptor, to + done, end - start - done,
                                static_cast<off_t>(start + done));
    if (count == 0) break;
    if (count < 0 && errno != EINTR)
      return absl::ErrnoToStatus(errno, "cannot read");
    if (count > 0) done += count;
  }
  return done;
}

absl::Status ReadWhole(int descriptor, size_t start, size_t end, char* to) {
  TSHAPE_ASSIGN_OR_RETURN(const size_t count,
                          ReadRange(descriptor, start, end, to));
  return count < end - start ? Changed() : absl::OkStatus();
}

// Puts anonymous pages at `pages`, with the file's bytes from `start` to `end`.
absl::Status CopyOver(char* pages, int descriptor, size_t start, size_t end) {
  if (mmap(pages, end - start, PROT_READ | PROT_WRITE,
           MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED | MAP_POPULATE, -1,
           0) == MAP_FAILED) {
    return CannotMap();
  }
  return ReadWhole(descriptor, start, end, pages);
}

// Likewise, but another thread that reads a constant there never sees zeros.
absl::Status CopyOverAtOnce(char* pages, int descriptor, size_t start,
                            size_t end) {
  const size_t size = end - start;
  void* const copy = mmap(nullptr, size, PROT_READ | PROT_WRITE,
                          MAP_PRIVATE | MAP_ANONYMOUS | MAP_POPULATE, -1, 0);
  if (copy == MAP_FAILED) return CannotMap();
  absl::Cleanup unmap = [&] { munmap(copy, size); };
  TSHAPE_RETURN_IF_ERROR(
      ReadWhole(descriptor, start, end, static_cast<char*>(copy)));
  if (mremap(copy, size, size, MREMAP_MAYMOVE | MREMAP_FIXED, pages) ==
      MAP_FAILED) {
    return CannotMap();
  }
  std::move(unmap).Cancel();
  return absl::OkStatus();
}

}  // namespace

Bulk AllIsBulk(const BulkSearch& search) { return {search.bytes}; }

absl::StatusOr<std::shared_ptr<const SourceFile>> SourceFile::Open(
    int descriptor, const struct stat& status, FindBulk find_bulk,
    IsReadInParts is_read_in_parts) {
  auto file = std::make_shared<SourceFile>(status);
  const size_t size = status.st_size;
  Bulk bulk;
  if (find_bulk != nullptr && size >= kLeastMappedBytes) {
    TSHAPE_RETURN_IF_ERROR(file->Map(descriptor));
    if (is_read_in_parts != nullptr) {
      char start[kStartBytes];
      TSHAPE_ASSIGN_OR_RETURN(const size_t count,
                              ReadRange(descriptor, 0, kStartBytes, start));
      if (is_read_in_parts({start, count})) {
        file->find_bulk_later_ = find_bulk;
        return file;
      }
    }
    TSHAPE_ASSIGN_OR_RETURN(bulk, file->Search(find_bulk));
  }
  TSHAPE_RETURN_IF_ERROR(bulk.empty() ? file->CopyAll(descriptor)
                                      : file->CopyAllBut(std::move(bulk)));
  TSHAPE_RETURN_IF_ERROR(file->CheckVersion(descriptor));
  return file;
}

SourceFile::~SourceFile() { Unmap(); }

absl::StatusOr<Bulk> SourceFile::Search(FindBulk find_bulk) const {
  return Read([&]() -> absl::StatusOr<Bulk> {
    return find_bulk(
        {bytes_, descriptor_,
         std::max(kLeastBulkBytes, bytes_.size() / kMostBulkParts)});
  });
}

absl::Status SourceFile::Settle() const {
  const std::scoped_lock lock(settling_);
  if (is_settled()) return absl::OkStatus();
  TSHAPE_RETURN_IF_ERROR(CheckBulk());
  TSHAPE_ASSIGN_OR_RETURN(Bulk bulk, Search(find_bulk_later_));
  // Each range is replaced whole, so after a lack of memory this can be tried
  // again.
  const absl::Status copied = CopyAllBut(std::move(bulk));
  TSHAPE_RETURN_IF_ERROR(CheckBulk());
  TSHAPE_RETURN_IF_ERROR(copied);
  find_bulk_later_ = nullptr;
  return absl::OkStatus();
}

absl::Status SourceFile::CheckBulk() const {
  if (mapping_ == nullptr) return absl::OkStatus();
  // What was copied meanwhile stays wrong, even if the file is put back.
  if (!CheckVersion(descriptor_).ok()) has_faulted_ = true;
  if (has_faulted_) return Changed();
  if (!is_corrupt_) return absl::OkStatus();
  return absl::DataLossError(
      "a constant in the model's file is corrupt; `tshape check` says more");
}

bool SourceFile::IsAt(const std::string& path) const {
  struct stat now;
  return stat(path.c_str(), &now) == 0 && IsSameVersion(now, opened_);
}

// On a fault, Linux maps the whole of a cached block of the file, of up to 2
// MB, unless that straddles two page tables. Reading the few bytes between
// weights would make most of them resident, so a large file starts on an odd
// page.
absl::Status SourceFile::Map(int descriptor) {
  const size_t size = opened_.st_size;
  const size_t slack = size > kSmallFileBytes ? getpagesize() : 0;
  void* range =
      mmap(nullptr, size + slack, PROT_READ, MAP_PRIVATE, descriptor, 0);
  if (range == MAP_FAILED) return CannotMap();
  mapping_ = static_cast<char*>(range);
  mapping_bytes_ = size + slack;
  char* start = mapping_ + (slack & ~reinterpret_cast<uintptr_t>(range));
  if (start != range && mmap(start, size, PROT_READ, MAP_PRIVATE | MAP_FIXED,
                             descriptor, 0) == MAP_FAILED) {
    return CannotMap();
  }
  bytes_ = {start, size};
  descriptor_ = fcntl(descriptor, F_DUPFD_CLOEXEC, 0);
  return descriptor_ < 0 ? absl::ErrnoToStatus(errno, "cannot open")
                         : absl::OkStatus();
}

void SourceFile::Unmap() {
  if (mapping_ != nullptr)
    munmap(std::exchange(mapping_, nullptr), mapping_bytes_);
  if (descriptor_ >= 0) close(std::exchange(descriptor_, -1));
}

// Anonymous pages replace the file's. A private mapping's own copy of a page
// would not do, since truncation discards that too.
absl::Status SourceFile::CopyAllBut(Bulk bulk) const {
  const size_t page = getpagesize();
  std::ranges::sort(bulk, {}, &absl::string_view::data);
  bulk.push_back(bytes_.substr(bytes_.size()));
  size_t settled = 0;
  for (const absl::string_view part : bulk) {
    const size_t start = part.data() - bytes_.data();
    if (start > settled) {
      const size_t from = settled / page * page;
      const size_t to =
          std::min((start + page - 1) / page * page, bytes_.size());
      char* const pages = mapping_ + (bytes_.data() - mapping_) + from;
      TSHAPE_RETURN_IF_ERROR(
          is_settled() ? CopyOver(pages, descriptor_, from, to)
                       : CopyOverAtOnce(pages, descriptor_, from, to));
    }
    settled = std::max(settled, start + part.size());
  }
  return absl::OkStatus();
}

absl::Status SourceFile::CopyAll(int descriptor) {
  Unmap();
  copy_ = std::make_unique_for_overwrite<char[]>(opened_.st_size);
  // A file in /sys has fewer bytes than it says.
  TSHAPE_ASSIGN_OR_RETURN(
      const size_t count,
      ReadRange(descriptor, 0, opened_.st_size, copy_.get()));
  bytes_ = {copy_.get(), count};
  return absl::OkStatus();
}

absl::Status SourceFile::CheckVersion(int descriptor) const {
  struct stat now;
  return fstat(descriptor, &now) == 0 && IsSameVersion(now, opened_)
             ? absl::OkStatus()
             : Changed();
}

}  // namespace tshape
