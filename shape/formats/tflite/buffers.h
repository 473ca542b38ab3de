#ifndef SHAPE_FORMATS_TFLITE_BUFFERS_H_
#define SHAPE_FORMATS_TFLITE_BUFFERS_H_

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/core/stable_list.h"
#include "shape/files/source_file.h"
#include "shape/formats/tflite/table.h"
#include "shape/graph/constant.h"

namespace tshape::tflite {

// The fields of a table that holds bytes: either in a vector or, if the offset
// is above 1, behind the flatbuffer.
struct PayloadSlots {
  Slot vector;
  Slot offset;
  Slot size;
};

absl::StatusOr<Extent> FindPayload(const Flatbuffer& flatbuffer,
                                   const Table& table, PayloadSlots slots);

// The large buffers of a model that is not yet verified.
Bulk FindWeights(const BulkSearch& search);

// Gives constants their bytes.
//
// A buffer's table stands beside its bytes, so to look at each takes a read
// from every part of the file. In a file that is read in parts, a table is
// therefore read only when its bytes are, if it has just the room for them.
class Buffers {
 public:
  // `file` is the one that `flatbuffer` reads in parts, or null.
  Buffers(Flatbuffer& flatbuffer, const Table& model,
          std::shared_ptr<const SourceFile> file);

  // Whether a buffer has at least `least_bytes`. It looks only where that is
  // quick, and so may miss one.
  bool HasOneOf(size_t least_bytes);

  absl::StatusOr<Extent> Find(uint32_t index);
  // The same for a tensor that needs `shape` elements of `bits` each. It may be
  // only where they are likely to be.
  absl::StatusOr<Extent> Find(uint32_t index, absl::Span<const int64_t> shape,
                              int bits);

  // Whether the bytes of `constant`, which may be null, rest on such a guess.
  // An empty buffer can look full if other tables lie beside its own.
  bool MayBeGuessed(const Constant* constant) const;
  // Gives `constant` the first `length` bytes of what Find() gave for `index`.
  void Lend(uint32_t index, Extent buffer, size_t length, Constant& constant);

 private:
  struct Unread {
    uint32_t index;
    size_t length;
    std::function<std::optional<absl::string_view>()> fetch;
  };

  std::optional<absl::string_view> Fetch(const Unread& unread);

  Flatbuffer& flatbuffer_;
  const TableList tables_;
  const std::shared_ptr<const SourceFile> file_;
  StableList<Unread> unread_;
  // Guards `flatbuffer_` once the graph has been read.
  std::mutex mutex_;
};

}  // namespace tshape::tflite

#endif  // SHAPE_FORMATS_TFLITE_BUFFERS_H_
