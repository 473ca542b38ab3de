#ifndef SHAPE_FORMATS_TFLITE_PREPENDER_H_
#define SHAPE_FORMATS_TFLITE_PREPENDER_H_

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "flatbuffers/reflection.h"
#include "shape/core/hash_table.h"
#include "shape/formats/tflite/newer_fields.h"

namespace tshape::tflite {

// The bytes that go in front of a model to make another of it. Offsets only
// point forward, so new tables may refer to all that the old file holds, which
// need neither be understood nor changed.
class Prepender {
 public:
  // Counted from the start of the old file, so negative for what is new.
  using Position = int64_t;
  // By the generated VT_ constants: a scalar's bits or an object's position.
  // Nothing removes the field.
  class Fields {
   public:
    using Field = std::pair<flatbuffers::voffset_t, std::optional<int64_t>>;

    Fields() = default;
    Fields(std::initializer_list<Field> fields) : fields_(fields) {}

    bool empty() const { return fields_.empty(); }
    const Field* Find(flatbuffers::voffset_t slot) const {
      for (const Field& field : fields_) {
        if (field.first == slot) return &field;
      }
      return nullptr;
    }
    std::optional<int64_t>& operator[](flatbuffers::voffset_t slot) {
      for (Field& field : fields_) {
        if (field.first == slot) return field.second;
      }
      return fields_.emplace_back(slot, std::nullopt).second;
    }

   private:
    absl::InlinedVector<Field, 8> fields_;
  };

  // `file` is a verified model.
  explicit Prepender(absl::string_view file)
      : file_(file), newer_fields_(file) {}

  Position Old(const void* object) const {
    return static_cast<const char*>(object) - file_.data();
  }

  Position String(absl::string_view text);
  Position Data(absl::string_view bytes);
  Position Integers(absl::Span<const int64_t> values, int width);
  Position Tables(absl::Span<const Position> tables);
  // A table with `fields` and all the other fields of `old`, which may be null.
  Position Table(const reflection::Object& type, const void* old,
                 const Fields& fields);

  // The bytes, whose size is a multiple of `alignment`, or the first failure.
  absl::StatusOr<std::string> Finish(Position root, int alignment) &&;

 private:
  // What the schema says of a field.
  struct Column {
    int id;
    flatbuffers::voffset_t slot;
    int width;
    bool is_offset;
  };

  // With the widest first, all are aligned if the first is.
  const std::vector<Column>& ColumnsOf(const reflection::Object& type);
  // Pads so that `size` bytes more start at `phase` modulo `alignment`, and
  // returns where that is.
  Position Align(int64_t size, int alignment, int64_t phase = 0);
  Position Prepend(absl::string_view bytes);
  Position Vector(absl::string_view elements, int64_t count, int alignment);
  // Makes room for `size` bytes in front, which are zeros.
  char* Grow(int64_t size);
  void StoreOffset(Position at, Position target, char* destination);
  Position CopyNewerFields(const TableLayout& old,
                           const reflection::Object& type);

  absl::string_view file_;
  NewerFields newer_fields_;
  // Its last `size_` bytes are written, and the others are zeros.
  std::string room_;
  int64_t size_ = 0;
  HashMap<const reflection::Object*, std::vector<Column>> columns_;
  HashMap<std::string, Position> vtables_;
  absl::Status status_;
};

}  // namespace tshape::tflite

#endif  // SHAPE_FORMATS_TFLITE_PREPENDER_H_
