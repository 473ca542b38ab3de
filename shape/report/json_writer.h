#ifndef SHAPE_REPORT_JSON_WRITER_H_
#define SHAPE_REPORT_JSON_WRITER_H_

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <new>
#include <ostream>
#include <string>

#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "rapidjson/encodings.h"
#include "rapidjson/stringbuffer.h"
#include "rapidjson/writer.h"
#include "shape/core/data_type.h"

namespace tshape {

// RapidJSON's own allocator gives null when memory runs out, and RapidJSON
// writes through that.
struct JsonAllocator {
  static void* Realloc(void* old, size_t, size_t size) {
    void* block = std::realloc(old, size);
    if (block == nullptr) throw std::bad_alloc();
    return block;
  }
  static void Free(void* block) { std::free(block); }
};

using JsonBuffer =
    rapidjson::GenericStringBuffer<rapidjson::UTF8<>, JsonAllocator>;

// Streams one JSON object as a line of ASCII, whatever bytes its strings hold.
class JsonWriter : public rapidjson::Writer<JsonBuffer, rapidjson::UTF8<>,
                                            rapidjson::ASCII<>, JsonAllocator> {
 public:
  explicit JsonWriter(std::ostream& out) : out_(out) { Reset(buffer_); }

  // A string that needs no escapes. Most do not, and copying is several times
  // quicker than RapidJSON's loop over characters.
  void Plain(absl::string_view text) {
    Prefix(rapidjson::kStringType);
    char* quoted = buffer_.Push(text.size() + 2);
    quoted[0] = quoted[text.size() + 1] = '"';
    text.copy(quoted + 1, text.size());
  }

  JsonWriter& Field(absl::string_view plain_key) {
    Plain(plain_key);
    return *this;
  }

  // What is not UTF-8 is written as Printable() writes it.
  void Text(absl::string_view text);
  // Likewise, and names that differ stay different.
  void Name(absl::string_view name);
  // Null if it is empty.
  void OptionalText(absl::string_view text);
  void OptionalName(absl::string_view name);
  // Null if it is unknown.
  void Type(DataType dtype);
  // With null for a negative one.
  void Sizes(absl::Span<const int64_t> sizes);

  template <typename Fields>
  void Object(Fields write_fields) {
    StartObject();
    write_fields();
    EndObject();
    Drain();
  }

  // Adds fields to an object that has some already. If `text` is empty, writes
  // them and keeps their text there; otherwise repeats that text.
  template <typename Fields>
  void RepeatedFields(std::string& text, Fields write_fields) {
    if (!text.empty()) {
      text.copy(buffer_.Push(text.size()), text.size());
      return;
    }
    const size_t start = buffer_.GetSize();
    write_fields();
    text.assign(buffer_.GetString() + start, buffer_.GetSize() - start);
  }

  // An array whose items mean different things.
  template <typename Cells>
  void Row(Cells write_cells) {
    StartArray();
    write_cells();
    EndArray();
    Drain();
  }

  template <typename Range, typename Item>
  void Array(const Range& items, Item write_item) {
    StartArray();
    for (const auto& item : items) write_item(item);
    EndArray();
  }

  template <typename Range, typename Fields>
  void Objects(const Range& items, Fields write_fields) {
    Array(items,
          [&](const auto& item) { Object([&] { write_fields(item); }); });
  }

  template <typename Range>
  void Names(const Range& names) {
    Array(names, [this](absl::string_view name) { Name(name); });
  }

 private:
  // Passes the buffer on, once it is large or the document is complete.
  void Drain();

  JsonBuffer buffer_;
  std::ostream& out_;
};

}  // namespace tshape

#endif  // SHAPE_REPORT_JSON_WRITER_H_
