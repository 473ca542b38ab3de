#ifndef SHAPE_REPORT_JSON_WRITER_H_
#define SHAPE_REPORT_JSON_WRITER_H_

#include <ostream>

#include "absl/strings/string_view.h"
#include "rapidjson/encodings.h"
#include "rapidjson/stringbuffer.h"
#include "rapidjson/writer.h"
#include "shape/core/data_type.h"

namespace tshape {

// Streams one JSON document as a line of ASCII, whatever bytes its strings
// hold.
class JsonWriter
    : public rapidjson::Writer<rapidjson::StringBuffer, rapidjson::UTF8<>,
                               rapidjson::ASCII<>> {
 public:
  explicit JsonWriter(std::ostream& out) : out_(out) { Reset(buffer_); }

  JsonWriter& Field(absl::string_view key) {
    Key(key.data(), key.size());
    return *this;
  }

  // What is not UTF-8 gets C's escapes.
  void Text(absl::string_view text);
  // Likewise, and names that differ stay different.
  void Name(absl::string_view name);
  void Type(DataType dtype);

  template <typename Fields>
  void Object(Fields write_fields) {
    StartObject();
    write_fields();
    EndObject();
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

 private:
  // Passes the buffer on, once it is large or the document is complete.
  void Drain();

  rapidjson::StringBuffer buffer_;
  std::ostream& out_;
};

}  // namespace tshape

#endif  // SHAPE_REPORT_JSON_WRITER_H_
